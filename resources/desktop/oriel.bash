# Completes Oriel's commands, flags and choices; anything else completes as a file.
_oriel() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} flag values offered=
    ((COMP_CWORD == 1)) && offered="render save info"
    while read -r flag values; do
        [[ $word == -* ]] && offered+=" $flag"
        [[ $previous == "$flag" ]] && offered+=" $values"
    done < <("$1" --help=words)
    mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
}
complete -o default -F _oriel oriel
