# fish completion for weir. The tools work out the offers; see src/cli/complete/complete.c.

function __weir_complete
    set -l before (commandline --cut-at-cursor | string collect)
    set -l tool (commandline --current-process --tokenize)[1]
    set tool (string replace --regex '^~/' "$HOME/" -- $tool)
    command --query $tool; or return

    # fish hides what follows the cursor.
    set -l answer (WEIR_COMPLETE=1 WEIR_LAST_FILE="$__weir_last_file" $tool "$before" '' </dev/null 2>/dev/null)
    set -l heading (string split --max 1 \t -- "$answer[1]")
    if set --query heading[2]
        set -g __weir_last_file $heading[2]
    end
    if set --query answer[2]
        printf '%s\n' $answer[2..]
    else if not set --query answer[1]; or string match --quiet '*files*' $heading[1]
        # A command that has no completions gets fish's own file names.
        complete --do-complete "__weir_files "(commandline --current-token --cut-at-cursor)
    end
end

for tool in csvagg csvderive csvfilter csvlookup csvmelt csvorder csvplot csvselect csvshow cvmax drawdown mape
    complete --command $tool --erase
    complete --command $tool --no-files --arguments '(__weir_complete)'
end
