#!/bin/sh
# Runs once, when Gradescope builds the image.
set -eu
source_folder=$(cd "$(dirname "$0")" && pwd)
grader=$source_folder/grader
jdk="@JDK@" # The oldest version that will do; empty if there is no Java to grade.

named="@PACKAGES@" # by the rubric
missing=
for package in $named; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>&1)" = installed ] || missing="$missing $package"
done
command -v g++ >/dev/null || missing="$missing g++"
installed=$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
[ "${installed:-0}" -lt "${jdk:-0}" ] || jdk=
if [ -n "$missing$jdk" ]; then
    apt-get update
    if [ -n "$jdk" ]; then
        # The default one may be too old: on Ubuntu 22.04 it is 11.
        version=$(apt-cache pkgnames openjdk- | sed -n 's/^openjdk-\([0-9]*\)-jdk-headless$/\1/p' |
            sort -n | awk -v least="$jdk" '$1 >= least { print; exit }')
        [ -n "$version" ] || { echo "This image has no JDK of version $jdk or later." >&2 && exit 1; }
        missing="$missing openjdk-$version-jdk-headless"
    fi
    # shellcheck disable=SC2086 # a list of packages
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
fi
chmod +x "$grader/bin/assay" "$grader/lib/assay/assay-jail"
for program in "$grader"/assignment/prepared/checker "$grader"/assignment/prepared/*.judge; do
    [ ! -f "$program" ] || chmod +x "$program"
done

# Grading the stubs builds the runners into the image, and shows that grading works in it.
for stubs in "$grader/assignment/student_template" "$grader/assignment/student_template/java"; do
    [ -d "$stubs" ] || continue
    "$grader/bin/assay" check "$stubs" --min-score 0 --format gradescope \
        --rubric "$grader/assignment/rubric.yaml" --cache-dir "$source_folder/cache" >/dev/null
done
