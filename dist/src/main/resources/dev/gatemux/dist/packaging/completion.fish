# gatemux's completion for fish. The build fills in the table.

# Rows of WORD|THEN|DESCRIPTION. THEN is >PLACE, =VALUES or empty; the word * is an operand.
function __fish_gatemux_rows
    switch $argv[1]
@TABLE@
    end
end

# Takes VALUES, the text typed so far, and the command that reaches the server.
function __fish_gatemux_values
    switch $argv[1]
        case =@file
            __fish_complete_path $argv[2]
        case =@folder
            __fish_complete_directories $argv[2]
        case =@session
            $argv[3..] ls -F '#{session_name}' 2>/dev/null
        case '*'
            string sub -s 2 -- $argv[1] | string split -n ' '
    end
end

function __fish_gatemux_offers
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l server $words[1]
    set -l place gatemux
    set -l wanted
    set -l flag
    set -l before ''
    if set -l pair (string match -r -- '^(--[^=]+)=(.*)' "$typed")
        set -a words $pair[2]
        set before $pair[2]=
        set typed $pair[3]
    end
    for word in $words[2..]
        if test -n "$wanted"
            test $place = gatemux; and set -a server $flag $word
            set wanted
            continue
        end
        test "$word" = ';'; and set place gatemux
        set flag $word
        for row in (__fish_gatemux_rows $place)
            set -l field (string split -m 2 '|' -- $row)
            contains -- $field[1] $word; and test $field[1] != '*'; or continue
            if string match -q '>*' -- $field[2]
                set place (string sub -s 2 -- $field[2])
            else
                set wanted $field[2]
            end
        end
    end
    if test -n "$wanted"
        __fish_gatemux_values $wanted "$typed" $server | string replace -r -- '^' $before
        return
    end
    for row in (__fish_gatemux_rows $place)
        set -l field (string split -m 2 '|' -- $row)
        if string match -q -- '-*' "$typed"
            string match -q -- '-*' $field[1]; and printf '%s\t%s\n' $field[1] $field[3]
        else if test $field[1] = '*'
            __fish_gatemux_values $field[2] "$typed" $server
        else if not string match -q -- '-*' $field[1]
            printf '%s\t%s\n' $field[1] $field[3]
        end
    end
end

complete -c gatemux -f -a '(__fish_gatemux_offers)'
