# shellcheck shell=bash
# Completion of alea-cli for Bash. The program itself knows what may come next.

_alea_cli() {
  local line=${COMP_LINE:0:COMP_POINT} words word

  COMPREPLY=()
  words=$("$1" __complete "$line" 2>/dev/null) || compopt -o default 2>/dev/null

  while IFS= read -r word; do
    [ -n "$word" ] || continue
    # Bash replaces only what follows the sign in --option=value.
    [[ $word != --*=* || $COMP_WORDBREAKS != *=* ]] || word=${word#*=}
    # Inside a quote that is still open, a word needs no escapes.
    [[ $line == *[\"\']"$2" && ${COMP_WORDS[COMP_CWORD]} == [\"\']* ]] || printf -v word %q "$word"
    COMPREPLY+=("$word")
  done <<<"$words"
}

complete -F _alea_cli alea-cli
