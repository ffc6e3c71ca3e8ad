# fish completion for weir. The tools work out the offers; see src/cli/complete.c.

function __weir_complete
    set -l before (commandline --cut-at-cursor | string collect)
    set -l after (commandline | string collect)
    set after (string sub --start (math (string length -- "$before") + 1) -- "$after" | string collect)
    set -l tool (commandline --current-process --tokenize)[1]
    set tool (string replace --regex '^~/' "$HOME/" -- $tool)
    command --query $tool; or return

    set -l answer (WEIR_COMPLETE=1 $tool "$before" "$after" </dev/null 2>/dev/null)
    if set --query answer[2]
        printf '%s\n' $answer[2..]
    else if not set --query answer[1]; or string match --quiet '*files*' $answer[1]
        # A command that has no completions gets fish's own file names.
        complete --do-complete "__weir_files "(commandline --current-token --cut-at-cursor)
    end
end

for tool in csvagg csvderive csvfilter csvlookup csvorder csvselect csvshow cvmax drawdown mape
    complete --command $tool --erase
    complete --command $tool --no-files --arguments '(__weir_complete)'
end
