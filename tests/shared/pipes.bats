#!/usr/bin/env bats
# Live pipes, and the failure that travels down a pipe.
# bats file_tags=libc,threads

load ../common

# live COMMAND FIRST SEEN: SEEN must come out of FIRST while the input is still open.
live() {
	rm -f out
	# shellcheck disable=SC2094,SC2059
	{ printf "$2" && eventually grep -qs -- "$3" out && touch seen; } | bash -c "$1" >out
	rm seen
}

@test "each row filter writes before it waits" {
	printf 'a,c\n1,x\n' >table.csv
	for ending in '\n' '\r\n' '\r'; do
		live 'csvselect b' "a,b${ending}1,22$ending" 22
		live 'csvfilter a=1' "a,b${ending}1,22$ending" 22
		live 'csvderive c=b*2' "a,b${ending}1,22$ending" 44
		live 'csvlookup -k a table.csv' "a,b${ending}1,22$ending" 22,x
		live 'csvmelt b' "a,b${ending}1,22$ending" 1,b,22
		live 'csvshow --json' "a,b${ending}1,22$ending" 22
	done
}

@test "a header, an aligned table and a live series come out too" {
	live 'csvfilter a=1 | csvselect b' 'a,b\n' b
	live 'csvshow' 'a,b\n1,22\n' 22
	live 'csvfilter t!= | drawdown --sorted --series' 't,v\n1,8\n2,6\n' 2,6,8,25.00
}

@test "what is pending is written before a look-ahead waits" {
	live 'csvselect d:date' 'd,n\n2025-01-31,1\n03/03/2025,2\n' 2025-03-03
	# shellcheck disable=SC2094
	{ printf 'd,n\n2025-01-31,1\n03/04/2025,2\n' && await late && echo 13/04/2025,3; } |
		csvselect d:date >late
	[[ $(cat late) == $'d\n2025-01-31\n2025-04-03\n2025-04-13' ]]
}

# shellcheck disable=SC2016 # for the inner shell
@test "-m ends an endless input, and so does a reader that leaves" {
	gives '' '(echo a,b; yes 1,2 || true) 2>/dev/null | timeout 60 csvfilter -c -m 500000 a=1' 500000
	attempt '' '(echo a,b; yes 1,2) 2>/dev/null | timeout 60 csvselect b | head -n 2; echo "${PIPESTATUS[1]}"'
	printed 'b\n2\n141'
}

BROKEN='a,b\n1,2\n3,4\nx,5\n'

@test "a tool that fails into a pipe ends with the failure line, but not into a file" {
	attempt "$BROKEN" 'csvfilter "a>0" | cat'
	printed 'a,b\n1,2\n3,4\n"weir: incomplete output, csvfilter failed'
	attempt "$BROKEN" 'csvfilter "a>0" >out; cat out'
	printed 'a,b\n1,2\n3,4'
}

@test "no summary prints a figure after an upstream failure, even with --skip-bad" {
	for last in 'drawdown' 'mape' 'cvmax' 'csvagg count' 'csvfilter -c a=1'; do
		fails "$BROKEN" "set +o pipefail; csvfilter 'a>0' | csvselect 1- | $last --skip-bad" 2 \
			"^${last%% *}: stdin:4: .*csvfilter failed"
	done
}

@test "the failure line is heeded in one column, in another dialect, and before more rows" {
	fails "$BROKEN" "csvfilter 'a>0' | csvselect b | csvagg sum:b" 2 'csvagg: .*csvfilter failed'
	fails "$BROKEN" "csvfilter -D';' 'a>0' | csvagg --pad sum:b" 2 'csvagg: .*csvfilter failed'
	fails "$BROKEN" "{ csvfilter 'a>0'; printf '\"6\",7\n'; } | csvagg --skip-bad count" 2 'csvagg: .*csvfilter failed'
}

@test "a tool that has written nothing passes the failure on too" {
	fails "$BROKEN" "set +o pipefail; csvfilter 'a>0' | csvagg -g a count | csvorder a | csvshow" 2 'csvshow: .*csvfilter failed'
	fails "$BROKEN" "csvfilter 'a>0' | csvselect b | csvfilter -c --in=b=- in.csv" 2 'stdin:4: .*csvfilter failed'
}

@test "WEIR_TIMES=1 lists the stages on stderr, and ends with the serial share" {
	warns 'v\n1\n' 'WEIR_TIMES=1 csvagg sum:v' 1 '^commit [0-9.]+ s, [0-9.]+%$'
	# shellcheck disable=SC2154 # warns sets stderr
	[[ ${stderr##*$'\n'} =~ ^serial\ [0-9]+%$ ]]
	gives 'v\n1\n' 'WEIR_TIMES=0 csvagg sum:v' 1
}
