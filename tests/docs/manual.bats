#!/usr/bin/env bats
# The option tables, --help, the manual and the completions must agree.

load ../common

# Each of these lists options one a line: -x, --flag, or --valued= where it knows.
spellings() { grep -oE -- '-[A-Za-z],|--[a-z-]+=?' | tr -d , | sort -u; }

in_help() {
	"$1" --help | awk '/^Every tool also/ { rest = 1; next }
		rest { print }
		!rest && match($0, /^(  -., |      )--[a-z-]+/) { print substr($0, 1, RLENGTH) }' | spellings
}

in_manual() {
	# An item may list several options.
	awk '/^.It Fl -/ { gsub(/ , Fl -/, "\n.It Fl -") } { print }' "$@" |
		sed -E -n '/^\.Sh DIAGNOSTICS/,/^\.Sh SEE ALSO/d
		s/^\.It Fl (.) , Fl /.It Fl \1, -/
		s/^\.It Fl (., -)?(-[a-z-]+)( Ns (=))?.*/-\1\2\4/p' | spellings
}

offers() { WEIR_COMPLETE=1 "${1%% *}" "$1" '' | sed 1d | cut -f 1; }

@test "every tool has a page, and every page in section 1 a tool" {
	diff <(printf '%s.1\n' "${TOOLS[@]}") <(cd "$ROOT/man" && printf '%s\n' *.1)
}

@test "--help, the manual and the completions list the same options" {
	for tool in "${TOOLS[@]}"; do
		echo "$tool"
		in_help "$tool" >help
		grep -q -- --skip-bad help
		in_manual "$ROOT/man/$tool.1" "$ROOT"/man/weir{.7,-csv.5,-values.5} >manual
		tr -d = <manual | sort -u | diff help -
		offers "$tool -" | sort | diff manual -
	done
}

# bats test_tags=libc
@test "getopt_long takes each of those options, with a value or without as listed" {
	trap - DEBUG # bats traces every line, which costs more than these hundreds of runs
	for tool in "${TOOLS[@]}"; do
		for option in $(offers "$tool --"); do
			if [[ $option == *= ]]; then
				fails '' "$tool ${option%=}" 2 'needs a value'
			elif ! grep -qE -- "^.It Fl .*${option#-} Ns O[po] =" "$ROOT/man/$tool.1" "$ROOT"/man/weir*; then
				fails '' "$tool $option=1" 2 'takes no value'
			fi
		done
	done
}

# bats test_tags=libc
@test "an optional value that lacks its = gets advice, unless it is a file or a list" {
	fails 'v\n-1\n' 'drawdown --changes 10000' 2 'write --changes=10000'
	fails 'v\n-1\n' 'drawdown --returns percent in.csv' 2 'write --returns=percent'
	fails 'v\n-1\n' 'csvselect v --skip-bad 5%' 2 'write --skip-bad=5%'
	gives 'v\n-1\n' 'cp in.csv 2025; drawdown --changes 2025' 1.00
	gives 'v\n-1\n' 'csvselect --skip-bad 1' 'v\n-1'
}

@test "each value that is offered is accepted, and is in the manual" {
	printf 'd,n\n2025-01-01,1\n2025-01-02,2\n' >t.csv
	while IFS='|' read -r start ending page; do
		offers "$start" >words
		[[ -s words ]]
		while read -r word; do
			echo "${start% *} $word$ending"
			eval "${start% *} ${word/slope:/slope:n:}$ending" <t.csv
			value=$(grep -oE '[a-z0-9_]+:?$' <<<"$word" | tr -d :)
			grep -Eq "Cm.*\\b$value\\b" "$ROOT/man/$page"
		done <words
	done <<-'E'
		drawdown -m ||drawdown.1
		mape -a n -f n --train=t.csv --quantile=0.5 --interval=n,n -m ||mape.1
		csvagg s|n|csvagg.1
		csvagg m|n|csvagg.1
		csvagg p|n|csvagg.1
		csvagg count -g d:d||weir.7
		csvagg count -g d:m||weir.7
		csvagg count -g n:n||weir.7
		csvorder d:d||csvorder.1
		csvselect n:n||csvselect.1
		csvshow --decimal=||weir-csv.5
		csvshow --date-order=||weir-values.5
	E
}

@test "each of csvagg's functions is in the manual and in --help" {
	sed -n 's/^	{ "\([a-z0-9_]*\)".*/\1/p' "$ROOT/src/cmd/csvagg/functions.c" >names
	(($(wc -l <names) > 10))
	while read -r name; do
		echo "$name"
		grep -Eq "^\.It Cm.* $name\\b" "$ROOT/man/csvagg.1"
		csvagg --help | sed -n '/^AGGREGATES/,/^$/p' | grep -qw "${name/p90/pNN}"
	done <names
}

@test "the three completion scripts name every tool" {
	for script in "$ROOT"/completions/*; do
		for tool in "${TOOLS[@]}"; do
			grep -qw "$tool" "$script"
		done
	done
}

@test "--help opens with an example, and fits a screen" {
	for tool in "${TOOLS[@]}"; do
		"$tool" --help >help
		[[ $(head -n 1 help) == "example: "*"$tool"* ]]
		awk 'length > 80 { print; exit 1 } END { exit NR > 40 }' help
		[[ $("$tool" -V) == "$tool (weir) $(sed -n 's/^VERSION = //p' "$ROOT/Makefile")" ]]
	done
}

@test "--help-all explains every option on one line" {
	for tool in "${TOOLS[@]}"; do
		"$tool" --help-all | sed '1,/^Every tool also/d' >shared
		grep -Eq -- '^ +--pad +fill short rows' shared
		awk 'length > 80 || !/^ +-.*[^ ] +[a-z]+ [a-z]/ { print; exit 1 }' shared
	done
}

@test "weir(7) lists every doubt, with each option that its message advises" {
	grep -oE '^\.\\" DOUBT_.*' "$ROOT/man/weir.7" | cut -d ' ' -f 2 | sort >listed
	tr -d '\n' <"$ROOT/src/lib/base/doubt.c" | grep -oE 'DOUBT_[A-Z_]+\] =[^"]*"[^"]*' >remedies
	cut -d ']' -f 1 remedies | sort | diff listed -
	while IFS=']' read -r name remedy; do
		row=$(awk -v name="$name" '/^\.\\" DOUBT_|^\.El/ { inside = $2 == name } inside' "$ROOT/man/weir.7" | sed 's/Fl / -/g')
		while read -r advice; do
			echo "$name: $advice"
			[[ $row == *" $advice"* ]]
		done < <(grep -oE -- '--[a-z-]+|\B-[a-z]\b|:[a-z]+|===' <<<"$remedy")
	done <remedies
}
