# gatemux's hook for fish, read after the user's configuration.
#
# Nothing can cancel a line once fish has taken it, so every way to the `execute` input function is
# led through __gatemux_execute. In fish 3, input functions only run after a binding has returned.
# So where some must come first, gatemux is asked to press a private key that takes the line up again.

set -g __gatemux_requests (string split : -- $GATEMUX_HOOK)[1]
set -g __gatemux_replies (string split : -- $GATEMUX_HOOK)[2]
set -g __gatemux_asked 0
set -e GATEMUX_HOOK
# `gatemux doctor` keeps its trial out of the user's history.
if set -q GATEMUX_HISTFILE
    set -g fish_private_mode 1
end

function __gatemux_send
    test -p $__gatemux_requests
    and builtin printf '%s\0' "{$argv[1]" P$fish_pid $argv[2..] '}' >>$__gatemux_requests
end

function __gatemux_describe
    set -l __gatemux_told
    for __gatemux_name in (string replace -rf '^v' '' -- $argv)
        set -q $__gatemux_name; or continue
        # A list is several words, which one value cannot say, unless it is a search path.
        not set -q $__gatemux_name"[2]"; or string match -q '*PATH' $__gatemux_name
        and set -a __gatemux_told "v$__gatemux_name=$$__gatemux_name"
    end
    for __gatemux_name in (string replace -rf '^c' '' -- $argv)
        functions -q -- $__gatemux_name; or continue
        # fish's own ls, cd and grep do what their names say.
        set -l __gatemux_file (functions --details -- $__gatemux_name | string replace embedded: "$__fish_data_dir/")
        contains -- $__gatemux_file "$__fish_data_dir"/{functions/$__gatemux_name,config}.fish (status filename)
        or set -a __gatemux_told f$__gatemux_name=(functions --no-details -- $__gatemux_name | string collect)
    end
    __gatemux_send told $__gatemux_told
end

# Succeeds on a yes. A server that is gone reads as the end of the pipe.
function __gatemux_ask
    set __gatemux_asked (math $__gatemux_asked + 1)
    __gatemux_send $argv[1] I$__gatemux_asked D$PWD $argv[2..]; or return 1
    while builtin read -la -d ' ' __gatemux_reply
        test "$__gatemux_reply[1]" = $__gatemux_asked; or continue
        switch $__gatemux_reply[2]
            case yes
                return 0
            case describe
                __gatemux_describe $__gatemux_reply[3..]
            case no
                return 1
        end
    end <$__gatemux_replies
    return 1
end

function __gatemux_resume
    if string match -q '3.*' $version
        __gatemux_ask again
    else
        __gatemux_again
    end
end

function __gatemux_execute
    if set -q __gatemux_dropping
        set -a __gatemux_dropping (builtin commandline)
        builtin commandline --replace ''
    else if set -q __gatemux_running
        builtin commandline -f execute # a command's own `read`
    else if builtin commandline --paging-mode
        # Enter takes the pager's selection if there is one, and runs the line if not. Closing the
        # pager undoes a selection, which tells the two apart.
        set -g __gatemux_selected (builtin commandline --cursor) (builtin commandline | string collect)
        builtin commandline -f cancel
        __gatemux_resume
    else if abbr --list | string length -q
        builtin commandline -f expand-abbr
        __gatemux_resume
    else
        __gatemux_decide
    end
end

function __gatemux_again
    set -l selected $__gatemux_selected
    set -l text (builtin commandline | string collect)
    set -e __gatemux_selected
    if set -q __gatemux_dropping
        __gatemux_execute
        string length -q -- $__gatemux_dropping; and __gatemux_send dropped
        set -e __gatemux_dropping
        # A transient prompt has already shrunk for the line that did not run.
        builtin commandline -f repaint
        __gatemux_ready
    else if not set -q selected[1]
        __gatemux_decide
    else if test "$selected[2]" = "$text"
        __gatemux_execute
    else
        builtin commandline --replace -- $selected[2]
        builtin commandline --cursor $selected[1]
        __gatemux_send more
    end
end

function __gatemux_decide
    if not builtin commandline --is-valid
        __gatemux_send more
        builtin commandline -f execute
    else if __gatemux_ask line L(builtin commandline | string collect)
        builtin commandline -f execute
    else
        builtin commandline -f cancel-commandline
        # fish may have read on past the line. All that comes before the private key is dropped.
        __gatemux_ask again; and set -g __gatemux_dropping
    end
end

function commandline
    if not contains -- execute $argv; or not string match -qr -- '^(-f|--function)$' $argv
        builtin commandline $argv
        return
    end
    set -l first (string match -rv -- '^(-f|--function|--|execute|repaint)$' $argv)
    if not set -q first[1]
        __gatemux_execute
    else if set -q __gatemux_running
        builtin commandline $argv
    else
        builtin commandline -f $first expand-abbr
        __gatemux_resume
    end
end

# Stands in for a binding that lists `execute` among other steps.
function __gatemux_steps
    set -l inputs
    for step in $argv
        if contains -- $step (bind --function-names)
            set -a inputs $step
        else
            eval $step
        end
    end
    commandline -f $inputs
end

function __gatemux_install
    for line in (bind | string match -r -- '^bind .* execute(?: .*)?$')
        builtin printf '%s\n' $line | builtin read -lat words
        set -l key 2
        while string match -qr -- '^(--preset|-k|-M|-m)$' $words[$key]
            contains -- $words[$key] -M -m; and set key (math $key + 1)
            set key (math $key + 1)
        end
        set -l steps $words[(math $key + 1)..]
        if test "$steps" = execute
            bind $words[2..$key] __gatemux_execute
        else if contains -- execute $steps
            bind $words[2..$key] "__gatemux_steps "(string escape -- $steps | string join ' ')';'
        end
    end
    for mode in (bind --list-modes)
        bind --preset -M $mode \e\[24\;8~ __gatemux_again
    end
end

function __gatemux_ready
    for __gatemux_name in @IMPLICIT@
        set -q $__gatemux_name; and set -a argv "v$__gatemux_name=$$__gatemux_name"
    end
    __gatemux_send prompt D$PWD N(set --names | string collect) $argv
end

function __gatemux_preexec --on-event fish_preexec
    set -g __gatemux_running
    builtin printf '\e]133;C\a'
end

function __gatemux_postexec --on-event fish_postexec
    set -g __gatemux_status S$status
    builtin printf '\e]133;D\a'
end

function __gatemux_prompt --on-event fish_prompt
    set -e __gatemux_running
    __gatemux_install
    builtin printf '\e]133;A\a'
    __gatemux_ready $__gatemux_status
    set -e __gatemux_status
end
