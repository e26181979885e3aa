#compdef gatemux
# gatemux's completion for zsh. The build fills in the table.

# Rows of WORD|THEN|DESCRIPTION. THEN is >PLACE, =VALUES or empty; the word * is an operand.
_gatemux_rows() {
  rows=()
  case $1 in
@TABLE@
  esac
}

_gatemux_values() {
  case $1 in
    @file) _files ;;
    @folder) _files -/ ;;
    @session) compadd -- ${(f)"$(${(Q)words[1]} $server ls -F '#{session_name}' 2>/dev/null)"} ;;
    *) compadd -- ${(s: :)1} ;;
  esac
}

_gatemux() {
  local place=gatemux wanted= word row next
  local -a rows server offers
  local -i i before=$compstate[nmatches] last=CURRENT-1
  local -a typed=("${(@)words[1,last]}")
  if [[ $PREFIX == --*=* ]]; then
    typed+=(${PREFIX%%=*})
    compset -P 1 '*='
  fi
  for ((i = 2; i <= $#typed; i++)); do
    word=${(Q)typed[i]}
    if [[ -n $wanted ]]; then
      [[ $place == gatemux ]] && server+=($typed[i-1] $word)
      wanted=
      continue
    fi
    [[ $word == ';' ]] && place=gatemux
    _gatemux_rows $place
    for row in $rows; do
      [[ ${row%%\|*} == "$word" && $word != '*' ]] || continue
      next=${${row#*\|}%%\|*}
      if [[ $next == '>'* ]]; then place=${next[2,-1]}; else wanted=$next; fi
    done
  done
  if [[ -n $wanted ]]; then
    _gatemux_values "${wanted[2,-1]}"
  else
    _gatemux_rows $place
    for row in $rows; do
      word=${row%%\|*} next=${${row#*\|}%%\|*}
      case $word in
        -*) [[ $PREFIX == -* ]] && offers+=("$word:${row#*\|*\|}") ;;
        '*') [[ $PREFIX == -* ]] || _gatemux_values "${next[2,-1]}" ;;
        *) offers+=("$word:${row#*\|*\|}") ;;
      esac
    done
    _describe -t commands $place offers
  fi
  (( compstate[nmatches] > before ))
}

_gatemux "$@"
