#!/bin/sh
# Runs once, when Gradescope builds the image.
set -eu
source_folder=$(cd "$(dirname "$0")" && pwd)
grader=$source_folder/grader

missing=
packages="@PACKAGES@"
for package in $packages; do
    case $package in
        g++) command -v g++ >/dev/null || missing="$missing $package" ;;
        *) command -v javac >/dev/null || missing="$missing $package" ;;
    esac
done
if [ -n "$missing" ]; then
    apt-get update
    # shellcheck disable=SC2086 # a list of packages
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
fi
chmod +x "$grader/bin/assay" "$grader/lib/assay/assay-jail" "$grader/assignment/prepared/checker"

# Grading the stubs builds the runners into the image, and shows that grading works in it.
for stubs in "$grader/assignment/student_template" "$grader/assignment/student_template/java"; do
    [ -d "$stubs" ] || continue
    "$grader/bin/assay" check "$stubs" --min-score 0 --rubric "$grader/assignment/rubric.yaml" \
        --cache-dir "$source_folder/cache" >/dev/null
done
