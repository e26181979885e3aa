# gatemux's hook for zsh, read as .zshenv. It gives ZDOTDIR back, so zsh goes on to the user's files.
#
# preexec sees the whole line after history expansion, and an interrupt there keeps it from running.

typeset -g __gatemux_requests="${GATEMUX_HOOK%%:*}" __gatemux_replies="${GATEMUX_HOOK#*:}"
typeset -gi __gatemux_asked=0
builtin unset ZDOTDIR
[[ -z "${GATEMUX_WAS+set}" ]] || builtin export ZDOTDIR="$GATEMUX_WAS"
builtin unset GATEMUX_HOOK GATEMUX_WAS

__gatemux_send() {
  builtin emulate -L zsh
  [[ -p $__gatemux_requests ]] &&
    builtin print -rN -- "{$1" "P$$" "${@[2,-1]}" '}' >>$__gatemux_requests
}

# Locals are prefixed, or they would hide the variables that are being described.
__gatemux_describe() {
  builtin emulate -L zsh
  local __gatemux_item __gatemux_name
  local -a __gatemux_told
  for __gatemux_item in ${(s: :)1}; do
    __gatemux_name=${__gatemux_item[2,-1]}
    if [[ $__gatemux_item == v* ]]; then
      [[ ${parameters[$__gatemux_name]} == (scalar|integer|float)* && ${(P)__gatemux_name} != *$'\0'* ]] &&
        __gatemux_told+="v$__gatemux_name=${(P)__gatemux_name}"
      continue
    fi
    (( ${+aliases[$__gatemux_name]} )) && __gatemux_told+="a$__gatemux_name=${aliases[$__gatemux_name]}"
    [[ -n ${functions[$__gatemux_name]} && ${functions[$__gatemux_name]} != 'builtin autoload '* ]] &&
      __gatemux_told+="f$__gatemux_name=${functions[$__gatemux_name]}"
  done
  __gatemux_send told $__gatemux_told
}

# Succeeds if the line may run. A server that is gone reads as the end of the pipe.
__gatemux_ask() {
  builtin emulate -L zsh
  local __gatemux_id=$((++__gatemux_asked)) __gatemux_to __gatemux_word __gatemux_rest
  __gatemux_send line "I$__gatemux_id" "D$PWD" "${@//$'\0'/ }" || return 1
  while IFS=' ' builtin read -r __gatemux_to __gatemux_word __gatemux_rest; do
    [[ $__gatemux_to == $__gatemux_id ]] || continue
    case $__gatemux_word in
      yes) return 0 ;;
      describe) __gatemux_describe $__gatemux_rest ;;
      wait) ;;
      *) return 1 ;;
    esac
  done <$__gatemux_replies
  return 1
}

__gatemux_preexec() {
  local __gatemux_comments="${options[interactivecomments]}"
  builtin emulate -L zsh
  local __gatemux_line=$1
  local -a __gatemux_words __gatemux_global __gatemux_notes
  __gatemux_words=(${(z)1}) __gatemux_global=(${(k)galiases})
  # Where the typed text would mislead, the text that zsh has parsed is judged.
  if [[ -z $1 || -n ${__gatemux_words:*__gatemux_global} || ( $1 == *'#'* && $__gatemux_comments == off ) ]]; then
    __gatemux_line=$3
  fi
  builtin sched +0 __gatemux_precmd
  # fc and r run a line without preexec. What fc edits can be asked about; the rest is opaque.
  __gatemux_words=(${(z)3})
  if [[ ";${(j: :)__gatemux_words} " == *[\;\&\|\(\{](| )(|builtin |noglob )(r|fc(| [^\;\&\|]*) -(s|e*))' '* ]]; then
    __gatemux_notes=(R)
  elif (( ${__gatemux_words[(Ie)fc]} && ! ${+__gatemux_editor} )); then
    typeset -g __gatemux_editor=$FCEDIT FCEDIT=__gatemux_edit
  fi
  if __gatemux_ask "L$__gatemux_line" $__gatemux_notes; then
    builtin print -n '\e]133;C\a' >>$TTY
  else
    builtin trap - INT
    builtin kill -INT $$
  fi
}

__gatemux_edit() {
  builtin emulate -L zsh
  builtin eval "${__gatemux_editor:-${EDITOR:-vi}} ${(q)1}" && __gatemux_ask "L$(<$1)"
}

# Each line also schedules this for the next prompt, in case the line empties the hook arrays. Run
# as a hook, it cancels that spare call, which would change $? and $_.
__gatemux_precmd() {
  local __gatemux_status="$?"
  builtin emulate -L zsh
  if (( ${+__gatemux_editor} )); then
    FCEDIT=$__gatemux_editor
    [[ -n $FCEDIT ]] || builtin unset FCEDIT
    builtin unset __gatemux_editor
  fi
  # `gatemux doctor` keeps its trial out of the user's history.
  [[ -z $GATEMUX_HISTFILE || ${(t)HISTFILE} == *readonly* ]] || HISTFILE=$GATEMUX_HISTFILE
  local __gatemux_spare=${zsh_scheduled_events[(I)*__gatemux_precmd*]}
  (( ! __gatemux_spare )) || builtin sched -$__gatemux_spare
  preexec_functions=(__gatemux_preexec ${preexec_functions:#__gatemux_preexec})
  # Last, to see the variables that direnv and its kind have set.
  precmd_functions=(${precmd_functions:#__gatemux_precmd} __gatemux_precmd)
  builtin print -n "\e]133;D;$__gatemux_status\a\e]133;A\a" >>$TTY
  local __gatemux_name
  local -a __gatemux_told
  for __gatemux_name in @IMPLICIT@; do
    (( ! ${(P)+__gatemux_name} )) || __gatemux_told+="v$__gatemux_name=${(P)__gatemux_name}"
  done
  __gatemux_send prompt "S$__gatemux_status" "D$PWD" "N${(kF)parameters}" $__gatemux_told
  return 0
}

if builtin zmodload zsh/sched zsh/parameter; then
  builtin sched +0 __gatemux_precmd
else
  __gatemux_send prompt W
fi
[[ ! -r "${ZDOTDIR:-$HOME}/.zshenv" ]] || builtin source "${ZDOTDIR:-$HOME}/.zshenv"
