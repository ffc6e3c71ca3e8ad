# fish completion for weir. The tools work out the offers; see src/cli/complete.c.

# fish hides what follows the cursor from a completion, but not from a key
# binding. So ask the terminal for its status, and bind its answer. A terminal
# that does not answer is not asked again.
function __weir_ask_for_line
    set -g __weir_asked
    bind --mode $fish_bind_mode \e\[0n __weir_save_line
    printf '\e[5n' >/dev/tty
end

function __weir_save_line
    set --erase __weir_asked
    bind --erase --mode $fish_bind_mode \e\[0n
    set -l line (commandline | string collect)
    set -l rest (string sub --start (math (commandline --cursor) + 1) -- "$line" | string collect)
    set -g __weir_after "$rest"
    commandline --function complete
end

function __weir_complete
    set -l before (commandline --cut-at-cursor | string collect)
    set -l after $__weir_after
    set --erase __weir_after
    set -l tool (commandline --current-process --tokenize)[1]
    set tool (string replace --regex '^~/' "$HOME/" -- $tool)
    command --query $tool; or return

    set -l answer (WEIR_COMPLETE=1 $tool "$before" "$after" </dev/null 2>/dev/null)
    if string match --quiet '*alone*' "$answer[1]"; and status is-interactive
        and not set --query after[1]; and not set --query __weir_asked
        __weir_ask_for_line
    else if set --query answer[2]
        printf '%s\n' $answer[2..]
    else if not set --query answer[1]; or string match --quiet '*files*' $answer[1]
        # A command that has no completions gets fish's own file names.
        complete --do-complete "__weir_files "(commandline --current-token --cut-at-cursor)
    end
end

for tool in csvagg csvderive csvfilter csvlookup csvmelt csvorder csvselect csvshow cvmax drawdown mape
    complete --command $tool --erase
    complete --command $tool --no-files --arguments '(__weir_complete)'
end
