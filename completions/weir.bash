# bash completion for weir. The tools work out the offers; see src/cli/complete/complete.c.

_weir() {
	# bash 3 counts COMP_POINT in bytes.
	((BASH_VERSINFO[0] > 3)) || local LC_ALL=C
	local before=${COMP_LINE:0:COMP_POINT} answer flags offer

	answer=$(WEIR_COMPLETE=1 WEIR_LAST_FILE=${_weir_last_file-} "${1/#\~\//$HOME/}" \
		"$before" "${COMP_LINE:COMP_POINT}" "$2" </dev/null 2>/dev/null)
	COMPREPLY=()
	{
		IFS= read -r flags
		while IFS= read -r offer; do COMPREPLY[${#COMPREPLY[@]}]=$offer; done
	} <<<"${answer:-files}"
	[[ $flags != *$'\t'* ]] || _weir_last_file=${flags#*$'\t'}
	flags=${flags%%$'\t'*}

	if ! type compopt >/dev/null 2>&1; then
		[[ ${#COMPREPLY[@]} != 1 || $flags == *open* || ${before%"$2"} == *[\'\"] ]] ||
			COMPREPLY[0]+=' '
	elif ((${#COMPREPLY[@]} > 0)); then
		[[ $flags != *open* ]] || compopt -o nospace
	elif [[ $flags == *files* ]]; then
		compopt -o default
	fi
}

# bash 3 has no compopt, so its options are set once and for all.
# shellcheck disable=SC2046
complete $(type compopt >/dev/null 2>&1 || echo -o default -o nospace) -F _weir \
	csvagg csvderive csvfilter csvlookup csvmelt csvorder csvplot csvselect csvshow cvmax drawdown mape
