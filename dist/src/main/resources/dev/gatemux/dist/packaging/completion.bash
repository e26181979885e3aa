# gatemux's completion for bash. The build fills in the table.
# shellcheck shell=bash

# Rows of WORD|THEN|DESCRIPTION. THEN is >PLACE, =VALUES or empty; the word * is an operand.
_gatemux_rows() {
  rows=()
  case $1 in
@TABLE@
  esac
}

_gatemux_offer() {
  local word
  for word; do
    [[ $word && $word == "$typed"* ]] && COMPREPLY+=("$word")
  done
}

_gatemux_values() {
  local -a found
  case $1 in
    @file | @folder)
      compopt -o filenames 2>/dev/null
      [[ $1 == @file ]] && found=(-f) || found=(-d)
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "${found[@]}" -- "$typed")
      ;;
    @session)
      compopt -o filenames 2>/dev/null
      mapfile -t found < <("${COMP_WORDS[0]}" "${server[@]}" ls -F '#{session_name}' 2>/dev/null)
      _gatemux_offer "${found[@]}"
      ;;
    *)
      IFS=' ' read -ra found <<<"$1"
      _gatemux_offer "${found[@]}"
      ;;
  esac
}

_gatemux() {
  local typed=${COMP_WORDS[COMP_CWORD]} place=gatemux wanted='' i word row next
  local -a rows server=()
  COMPREPLY=()
  [[ $typed == = ]] && typed=''
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    [[ $word == = ]] && continue
    if [[ $wanted ]]; then
      [[ $place == gatemux ]] && server+=("${COMP_WORDS[i - 1]}" "$word")
      wanted=''
      continue
    fi
    _gatemux_rows "$place"
    for row in "${rows[@]}"; do
      [[ ${row%%|*} == "$word" && $word != '*' ]] || continue
      next=${row#*|} next=${next%%|*}
      if [[ $next == '>'* ]]; then place=${next:1}; else wanted=$next; fi
    done
  done
  if [[ $wanted ]]; then
    _gatemux_values "${wanted:1}"
    return 0
  fi
  _gatemux_rows "$place"
  for row in "${rows[@]}"; do
    word=${row%%|*} next=${row#*|} next=${next%%|*}
    case $word in
      -*) [[ $typed == -* ]] && _gatemux_offer "$word" ;;
      '*') [[ $typed == -* ]] || _gatemux_values "${next:1}" ;;
      *) _gatemux_offer "$word" ;;
    esac
  done
  return 0
}

complete -F _gatemux gatemux
