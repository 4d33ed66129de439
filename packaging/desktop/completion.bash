# Completes commands and options from the program's own help, and anything else as a file.
_raystage() {
    local word=${COMP_WORDS[COMP_CWORD]} words=
    if [[ $word == -* ]]; then
        local command=()
        ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != *[./]* ]] && command=("${COMP_WORDS[1]}")
        words=$("$1" "${command[@]}" --help 2>/dev/null | sed -nE 's/^ {2,11}(-[a-z], +)?(--[a-z-]+).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        words=$("$1" --help 2>/dev/null | sed -nE '/^SUBCOMMANDS/,$ s/^  ([a-z][a-z-]*) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _raystage raystage
