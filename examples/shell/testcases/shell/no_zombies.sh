#!/bin/bash
# The shell's last command counts the shell's children, of which it should be the only one.
# shellcheck disable=SC2016 # for the inner script
echo 'wc -w </proc/$PPID/task/$PPID/children' >count.sh
children=$(printf 'true | true | true\nsleep 0.2\nbash count.sh\n' | ./shell)
if [ "$children" != 1 ]; then
    echo "After 'true | true | true', the shell had not waited for all of its children."
    exit 1
fi
