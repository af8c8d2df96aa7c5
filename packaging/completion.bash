# shellcheck shell=bash
# The program itself says what may come next.
_byway_add_paths() {
  compopt -o filenames 2>/dev/null
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -A "$1" -- "$2")
}

_byway() {
  local word _
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    case $word in
    :files) _byway_add_paths file "$2" ;;
    :folders) _byway_add_paths directory "$2" ;;
    *) COMPREPLY+=("$word") ;;
    esac
  done < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null)
}

complete -F _byway byway
