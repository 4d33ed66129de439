#compdef raystage
# Completes commands and options from the program's own help, and anything else as a file.
if [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$($words[1] ${words[2]:#(-*|*[./]*)} --help 2>/dev/null | sed -nE 's/^ {2,11}(-[a-z], +)?(--[a-z-]+).*/\2/p')"}
else
    ((CURRENT == 2)) && compadd -- ${(f)"$($words[1] --help 2>/dev/null | sed -nE '/^SUBCOMMANDS/,$ s/^  ([a-z][a-z-]*) .*/\1/p')"}
    _files
fi
