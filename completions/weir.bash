# bash completion for weir. The tools work out the offers; see src/cli/complete.c.

# bash shows a completion function one stage of a pipeline, but shows a key
# binding the whole line. So ask the terminal for its status, and let its answer
# press two keys: one that saves the line, and Tab again. A terminal that does
# not answer is not asked again.
_weir_ask_for_line() {
	_weir_state=asked
	bind -x '"\e[0;1n": _weir_save_line'
	bind '"\e[0n": "\e[0;1n\t"'
	printf '\e[5n' >/dev/tty
}

_weir_save_line() {
	_weir_line=("${READLINE_LINE:0:READLINE_POINT}" "${READLINE_LINE:READLINE_POINT}")
	_weir_state=saved
	bind '"\e[0n": redraw-current-line'
}

_weir() {
	local line=("${COMP_LINE:0:COMP_POINT}" "${COMP_LINE:COMP_POINT}") answer

	# A second Tab (63) lists the offers for the line that the first one saw.
	if [[ ${_weir_state-} == saved || (${_weir_state-} == used && $COMP_TYPE == 63) ]]; then
		line=("${_weir_line[@]}")
		_weir_state=used
	elif [[ ${_weir_state-} != asked ]]; then
		_weir_state=
	fi

	mapfile -t answer < <(WEIR_COMPLETE=1 "${1/#\~\//$HOME/}" "${line[@]}" "$2" \
		</dev/null 2>/dev/null)
	COMPREPLY=("${answer[@]:1}")
	if [[ ${answer[0]-} == *alone* && -z $_weir_state && ${TERM:-dumb} != dumb ]]; then
		_weir_ask_for_line
		COMPREPLY=("$2")
		compopt -o nospace
	elif ((${#COMPREPLY[@]} > 0)); then
		[[ ${answer[0]} != *open* ]] || compopt -o nospace
	elif [[ ${answer[0]-files} == *files* ]]; then
		compopt -o default
	fi
}

complete -F _weir csvagg csvderive csvfilter csvlookup csvmelt csvorder csvselect csvshow cvmax drawdown mape
