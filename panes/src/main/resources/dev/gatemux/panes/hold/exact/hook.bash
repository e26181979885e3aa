# gatemux's hook for bash, read in place of the usual start-up files, which it then reads itself.
#
# Enter is a macro of two private keys. The first asks gatemux about the line and binds the second,
# to accept it or not. A line that arrives any other way meets the backstop in PS0, which forks.

__gatemux_requests=${GATEMUX_HOOK%%:*} __gatemux_replies=${GATEMUX_HOOK#*:}
__gatemux_asked=0 __gatemux_lines='' __gatemux_running=0 __gatemux_next=''
# 0: the line has not been asked about. 1: it may run. 2: bash wants more of it.
__gatemux_state=0
__gatemux_approved=([1]='') __gatemux_nothing=()
__gatemux_ps0='${__gatemux_nothing[__gatemux_running=1]-}'
__gatemux_ps0+='${__gatemux_approved[__gatemux_state]-$(__gatemux_backstop)}\e]133;C\a'
__gatemux_ps2='${__gatemux_nothing[__gatemux_running=0,__gatemux_state=2]-}'
# The hook's commands run with their output redirected, which hides them from `set -x`.
__gatemux_late='{ __gatemux_prompt; } &>/dev/null'

__gatemux_send() {
  [[ -p $__gatemux_requests ]] && builtin printf '%s\0' "{$1" "P$$" "${@:2}" '}' >>"$__gatemux_requests"
}

# Locals are prefixed, or they would hide the variables that are being described.
__gatemux_describe() {
  local __gatemux_item __gatemux_name __gatemux_told=() __gatemux_functions=() IFS=' '
  for __gatemux_item in $1; do
    __gatemux_name=${__gatemux_item:1}
    if [[ $__gatemux_item == v* ]]; then
      [[ -v $__gatemux_name && ${!__gatemux_name@a} != *[aA]* ]] &&
        __gatemux_told+=("v$__gatemux_name=${!__gatemux_name}")
      continue
    fi
    [[ ${BASH_ALIASES[$__gatemux_name]+set} ]] &&
      __gatemux_told+=("a$__gatemux_name=${BASH_ALIASES[$__gatemux_name]}")
    builtin declare -F -- "$__gatemux_name" && [[ $__gatemux_name != fc ]] &&
      __gatemux_functions+=("$__gatemux_name")
  done >/dev/null
  {
    if ((${#__gatemux_functions[@]})); then
      builtin printf '%s\0' '{told' "P$$" "${__gatemux_told[@]}"
      for __gatemux_name in "${__gatemux_functions[@]}"; do
        builtin printf 'f%s=' "$__gatemux_name"
        builtin declare -f -- "$__gatemux_name"
        builtin printf '\0'
      done
      builtin printf '}\0'
    else
      builtin printf '%s\0' '{told' "P$$" "${__gatemux_told[@]}" '}'
    fi
  } >>"$__gatemux_requests"
}

# Returns 0 if the line may run, 2 if it is unfinished, and 1 otherwise. A server that is gone
# reads as the end of the pipe.
__gatemux_ask() {
  local __gatemux_id=$BASHPID.$((++__gatemux_asked)) __gatemux_to __gatemux_word __gatemux_rest
  __gatemux_send line "I$__gatemux_id" "D$PWD" "$@" || return 1
  # A long time-out overrides TMOUT, at three calls a byte. A status above 128 is a signal.
  while IFS=' ' builtin read -r ${TMOUT:+-t9999999} __gatemux_to __gatemux_word __gatemux_rest ||
    (($? > 128)); do
    [[ $__gatemux_to == "$__gatemux_id" ]] || continue
    case $__gatemux_word in
      yes) return 0 ;;
      more) return 2 ;;
      describe) __gatemux_describe "$__gatemux_rest" ;;
      wait) __gatemux_peek ;;
      *) return 1 ;;
    esac
  done <"$__gatemux_replies"
  return 1
}

# Readline takes the line off the screen while a key's function runs. This draws it again.
__gatemux_draw() {
  local prompt=${PS1@P}
  ((__gatemux_state != 2)) || prompt=${PS2@P}
  builtin printf '\r\e[K%s%s' "${prompt##*$'\n'}" "${1//[^[:print:]$'\n']/ }"
}

__gatemux_peek() {
  [[ ${__gatemux_drawn+editing} ]] || return
  __gatemux_drawn=1
  builtin printf '\e[?7l'
  # What does not fit piles up in the last cell, which the space then clears.
  __gatemux_draw "${READLINE_LINE%%$'\n'*} "
  builtin printf '\b\e[?7h'
} >/dev/tty

__gatemux_then() {
  [[ $1 != "$__gatemux_next" ]] || return 0
  __gatemux_next='' # in case Ctrl-C falls between the keymaps
  builtin bind -m emacs "\"\\e[9002~\": $1"
  builtin bind -m vi-insert "\"\\e[9002~\": $1"
  builtin bind -m vi-command "\"\\e[9002~\": ${2-$1}"
  __gatemux_next=$1
}

# Runs in a subshell. `history -p` drops the last entry, taking it for itself, so that is put back.
__gatemux_expand() {
  local HISTTIMEFORMAT='' HISTCONTROL='' HISTIGNORE='' last
  last=$(builtin history 1)
  builtin history -p x >/dev/null
  [[ $(builtin history 1) == "$last" ]] || builtin history -s -- "${last#*[0-9][ *] }"
  builtin history -p -- "$READLINE_LINE" && builtin printf .
}

__gatemux_enter() {
  local - __gatemux_drawn='' __gatemux_text=$READLINE_LINE __gatemux_verdict=2
  builtin set +eu -f
  if ((__gatemux_running)) && [[ ${PROMPT_COMMAND[*]} == *__gatemux_prompt* ]]; then
    __gatemux_then "$1" # a command's own `read -e`
    return
  fi
  ((__gatemux_state == 2)) || __gatemux_lines='' __gatemux_expands=''
  if [[ -o histexpand && -o history && $__gatemux_text == *[\!^]* ]]; then
    __gatemux_text=$(__gatemux_expand) &&
      __gatemux_text=${__gatemux_text%?.} || __gatemux_text=$READLINE_LINE __gatemux_expands=1
    [[ $__gatemux_text == "$READLINE_LINE" ]] || __gatemux_expands=1
  fi
  __gatemux_lines+=${__gatemux_lines:+$'\n'}$__gatemux_text
  # Only the backstop sees for certain what history expansion has made of a line.
  if [[ $__gatemux_lines == *[^[:space:]]* ]] &&
    { [[ ! $__gatemux_expands ]] || ! builtin shopt -q promptvars; }; then
    __gatemux_ask "L$__gatemux_lines" U
    __gatemux_verdict=$?
  fi
  if ((__gatemux_verdict == 1)); then
    __gatemux_refuse >/dev/tty
    return 0
  fi
  [[ ! $__gatemux_drawn ]] || builtin printf '\r\e[K' >/dev/tty
  __gatemux_state=$((__gatemux_verdict == 0))
  __gatemux_then "$1"
}

__gatemux_refuse() {
  __gatemux_then redraw-current-line vi-insertion-mode
  __gatemux_draw "$READLINE_LINE"
  READLINE_LINE='' READLINE_POINT=0
  if ((__gatemux_state == 2)); then
    __gatemux_interrupt # the only way to make bash forget the earlier lines
  else
    builtin printf '\n\e]133;A\a'
    __gatemux_ready
  fi
}

__gatemux_interrupt() {
  __gatemux_int_trap=$(builtin trap -p INT)
  builtin trap - INT
  builtin kill -INT $$
}

# Runs in a subshell, after the line has been parsed and before any of it is executed.
__gatemux_backstop() {
  builtin trap '' INT
  builtin set +eu -f
  local __gatemux_entry=
  if builtin shopt -q cmdhist || [[ $__gatemux_lines != *$'\n'* ]]; then
    __gatemux_entry=$(HISTTIMEFORMAT='' builtin history 1)
  fi
  __gatemux_ask "L$__gatemux_lines" "H$HISTCMD" "E$__gatemux_entry" || builtin kill -URG $$
} >/dev/null 2>&1

__gatemux_edit() {
  builtin eval "$__gatemux_editor \"\$1\"" || return
  local -
  builtin set +eu -f
  __gatemux_ask "L$(<"$1")"
}

# fc runs what it has edited without a prompt, and Ctrl-X Ctrl-E calls it.
__gatemux_fc() {
  local OPTIND=1 __gatemux_option __gatemux_editor=${FCEDIT:-${EDITOR:-vi}} __gatemux_order=()
  while [[ ${!OPTIND-} != -[0-9]* ]] && builtin getopts :e:lnrs __gatemux_option; do
    case $__gatemux_option in
      e) __gatemux_editor=$OPTARG ;;
      s) __gatemux_editor=- ;;
      r) __gatemux_order=(-r) ;;
      n) ;;
      *) builtin fc "$@"; return ;;
    esac
  done
  if [[ $__gatemux_editor == - ]]; then
    (builtin set +eu -f; __gatemux_ask "Lfc $*" R) && builtin fc "$@"
  else
    builtin fc -e __gatemux_edit "${__gatemux_order[@]}" "${@:OPTIND}"
  fi
  local __gatemux_status=$?
  # After Ctrl-X Ctrl-E, readline goes on with no new prompt.
  ((__gatemux_running)) || __gatemux_ready "S$__gatemux_status"
  return "$__gatemux_status"
}

# bash parses a key's command in the state that an unfinished line has left, where `{` may be no
# keyword. After a newline it always is.
__gatemux_bind() {
  builtin bind -m "$1" -x "\"\\e[$2~\": "$'\n'"{ __gatemux_enter $3 \"\$_\"; } &>/dev/null"
}

# Puts back whatever an rc file has replaced.
__gatemux_install() {
  local keymap
  for keymap in emacs vi-insert vi-command; do
    builtin bind -m "$keymap" '"\C-m": "\e[9000~\e[9002~"' '"\C-j": "\e[9000~\e[9002~"'
  done
  __gatemux_then accept-line
  builtin trap '{ __gatemux_interrupt; } &>/dev/null' URG
  [[ ${PROMPT_COMMAND[*]} == *__gatemux_prompt* ]] || PROMPT_COMMAND[9000]=$__gatemux_late
  PS0=${PS0//"$__gatemux_ps0"/} PS2=${PS2//"$__gatemux_ps2"/}
  if builtin shopt -q promptvars; then
    PS0=$__gatemux_ps0$PS0 PS2=$__gatemux_ps2$PS2
    builtin export -n PS0 PS2
  fi
}

__gatemux_ready() {
  __gatemux_state=0 __gatemux_running=0 __gatemux_lines=''
  [[ -p $__gatemux_requests ]] || return 0
  local __gatemux_name __gatemux_told=("$@")
  # Without these the backstop or the keys are missing, and gatemux watches instead.
  builtin shopt -q promptvars && [[ -o emacs || -o vi ]] || __gatemux_told+=(W)
  for __gatemux_name in @IMPLICIT@; do
    [[ ! -v $__gatemux_name ]] || __gatemux_told+=("v$__gatemux_name=${!__gatemux_name}")
  done
  {
    builtin printf '%s\0' '{prompt' "P$$" "D$PWD" "H$HISTCMD" "${__gatemux_told[@]}"
    # bash writes a line at a time, but the one other list, ${!A@} and so on, costs more.
    builtin printf N
    builtin compgen -v
    builtin printf '\0}\0'
  } >>"$__gatemux_requests"
}

# Prompts that time commands, and preexec hooks, take the first command that their DEBUG trap sees
# for the user's. So the trap is made to pass over the hook's. `case` leaves it $? and $_.
__gatemux_hide() {
  local guard='case ${FUNCNAME[*]-}$BASH_COMMAND in *__gatemux_*) ;; *) ' shown end=' ;; esac'
  # The write fails only if there is a trap to show, so a shell without one is spared the fork.
  builtin trap -p DEBUG >&- && return
  shown=$({ builtin trap -p DEBUG >&3; } 3>&1 >/dev/null)
  builtin eval "builtin set -- $shown"
  # It stays one line where it can, for the tools that read a trap to chain it to their own.
  [[ $3 != *[\#$'\n']* ]] || end=$'\n'$end
  [[ ! $3 || $3 == "$guard"* ]] || builtin trap -- "$guard$3$end" DEBUG
}

__gatemux_prompt() {
  local __gatemux_status=$? -
  builtin set +eu
  __gatemux_hide
  if [[ $__gatemux_int_trap ]]; then
    builtin eval "$__gatemux_int_trap"
    __gatemux_int_trap=
  fi
  __gatemux_install
  builtin printf '\e]133;D;%s\a\e]133;A\a' "$__gatemux_status" >/dev/tty
  __gatemux_ready "S$__gatemux_status"
}

# Only a traced function sees the DEBUG trap.
builtin declare -ft __gatemux_hide __gatemux_prompt

__gatemux_start() {
  # `gatemux doctor` keeps its trial out of the user's history.
  [[ ! ${GATEMUX_HISTFILE-} ]] || builtin declare -g HISTFILE="$GATEMUX_HISTFILE"
  # Before 5.1 PROMPT_COMMAND is one string, which any rc file may replace. An audit policy may have
  # made it read-only. ble.sh reads lines without readline.
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501)) || [[ ${BLE_VERSION-} ]] ||
    [[ ${PROMPT_COMMAND[*]+${PROMPT_COMMAND@a}} == *r* ]]; then
    __gatemux_send prompt W
    return 0
  fi
  local keymap
  for keymap in emacs vi-insert vi-command; do
    __gatemux_bind "$keymap" 9000 accept-line
  done
  __gatemux_bind emacs 9001 operate-and-get-next
  [[ $(builtin bind -m emacs -q operate-and-get-next) != *'"\C-o"'* ]] ||
    builtin bind -m emacs '"\C-o": "\e[9001~\e[9002~"'
  function fc { __gatemux_fc "$@"; }
  builtin export -nf fc
  PROMPT_COMMAND[9000]=$__gatemux_late
}

builtin unset GATEMUX_HOOK
if builtin shopt -q login_shell; then
  # A login shell reads no --rcfile, so it was started in POSIX mode with this file as ENV.
  builtin set +o posix
  builtin shopt -u inherit_errexit 2>/dev/null
  builtin unset ENV
  [[ ! ${GATEMUX_WAS+set} ]] || builtin export ENV=$GATEMUX_WAS
  builtin unset GATEMUX_WAS
  [[ $HISTFILE != ~/.sh_history ]] || HISTFILE=~/.bash_history
  [[ ! -r /etc/profile ]] || builtin source /etc/profile
  if [[ -r ~/.bash_profile ]]; then
    builtin source ~/.bash_profile
  elif [[ -r ~/.bash_login ]]; then
    builtin source ~/.bash_login
  elif [[ -r ~/.profile ]]; then
    builtin source ~/.profile
  fi
elif [[ -r ~/.bashrc ]]; then
  builtin source ~/.bashrc
fi
{ __gatemux_hide; __gatemux_start; } &>/dev/null
