#!/bin/bash
# Tab completion for assay, to be sourced by bash. It never runs assay, since a checkout's ./assay
# would start a build; test_completion.py compares these lists with the program's own.

_assay_commands() {
    echo check debug grade merge review serve new verify handout export import doctor
}

# Prints a command's options, each with =KIND if it takes a value.
_assay_options() {
    local marks='-o=folder --output=folder --overrides=file --replace-marks --individual --scale-part'
    case $1 in
        '') echo --version ;;
        check) echo --only=text --format=format --min-score=text --watch --for=reader --metadata=file --time-limit=text --draft=file ;;
        debug) echo -o=folder --output=folder ;;
        grade) echo "$marks" --roster=file --column=text --groups=file --add --at-due-time --only=text --shard=text ;;
        merge) echo "$marks" --newer ;;
        review) echo --as=text --no-browser ;;
        serve) echo --roster=file --groups=file --individual --listen=text --url=text --only=text --results=folder --upload-mb=text --storage-mb=text ;;
        new) echo --from=example ;;
        verify) echo --mutants --save-bugs ;;
        handout) echo --only=text --language=language ;;
        export) echo -o=file --output=file --only=text --minutes=text --memory-mb=text ;;
        import) echo -o=folder --output=folder --starter=folder ;;
    esac
    echo -h --help --rubric=file -j=text --jobs=text --cxx=compiler --sandbox=layer \
        --cache-dir=folder --cache-limit=text --memory-cap=text --no-shortcuts
}

# Usage: _assay_argument_kind COMMAND POSITION
_assay_argument_kind() {
    case $1:$2 in
        :*) echo command ;;
        check:1 | debug:2 | grade:1) echo file ;;
        merge:* | review:1 | serve:1 | new:1 | handout:1 | import:1) echo folder ;;
        debug:1) echo text ;;
        export:1) echo platform ;;
        *) echo option ;;
    esac
}

# Usage: _assay_value_kind COMMAND OPTION   Prints nothing for an option that takes no value.
_assay_value_kind() {
    local option
    for option in $(_assay_options "$1"); do
        if [[ $option == "$2"=* ]]; then echo "${option#*=}"; fi
    done
}

# Usage: _assay_offer COMMAND KIND PREFIX   Paths are left to Readline, which knows how to quote them.
_assay_offer() {
    local choices='' choice
    case $2 in
        file) compopt -o default ;;
        folder) compopt -o dirnames ;;
        command) choices=$(_assay_commands) ;;
        option) choices=$(_assay_options "$1") ;;
        compiler) choices='g++ clang++' && compopt -o default ;;
        example) choices='starter linked-list container project suite program junit python shell five-problems' ;;
        format) choices='text json junit gradescope github' ;;
        language) choices='cpp java c other' ;;
        layer) choices='auto bubblewrap landlock uid none' ;;
        platform) choices=gradescope ;;
        reader) choices='student instructor' ;;
    esac
    for choice in $choices; do
        if [[ ${choice%=*} == "$3"* ]]; then COMPREPLY+=("${choice%=*}"); fi
    done
}

# Sets `words` to the arguments up to the cursor. Bash splits them at = and : too, which this undoes.
_assay_split_line() {
    local line=${COMP_LINE:0:COMP_POINT} piece blanks
    line=${line#*"${COMP_WORDS[0]}"}
    for piece in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        blanks=${line%%[![:space:]]*}
        line=${line#"$blanks"}
        if [[ $blanks || ${#words[@]} = 0 ]]; then words+=(''); fi
        words[-1]+=${line:0:${#piece}}
        line=${line:${#piece}}
    done
}

_assay() {
    local IFS=$' \t\n' words=() word command='' position=1 kind=''
    COMPREPLY=()
    _assay_split_line
    for word in "${words[@]:0:${#words[@]}-1}"; do
        if [[ $kind ]]; then
            kind=
        elif [[ $word == -* ]]; then
            kind=$(_assay_value_kind "$command" "$word")
        elif [[ $command ]]; then
            position=$((position + 1))
        else
            command=$word
        fi
    done
    if [[ -z $kind ]]; then
        case ${words[-1]} in
            --*=*) kind=$(_assay_value_kind "$command" "${words[-1]%%=*}") ;;
            -*) kind=option ;;
            *) kind=$(_assay_argument_kind "$command" "$position") ;;
        esac
    fi
    _assay_offer "$command" "$kind" "$2"
}

complete -F _assay assay
