#!/usr/bin/env bats
# What the tools do only on a terminal: progress, colour, and fitting its width.
# bats file_tags=libc,threads

load ../common
load terminal

# The third read takes over a second, whatever the machine.
slow_run() {
	needs_fault_injection
	seq 0 60000 | sed 1s/0/n/ >in.csv
	open_terminal "WEIR_FAULTS=read:3:sleep=1100 $1; echo finished; cat"
	eventually grep -qs finished raw
	eventually shows finished
}

@test "a long run on a file shows progress, and erases it" {
	slow_run "'$BUILD/faulty/csvagg' max:n in.csv"
	grep -Eq 'csvagg: [0-9]+% of 1 MB' raw
	[[ $(screen | grep . | sed 's/ *$//') == $'60000\nfinished' ]]
}

@test "progress goes on while a sort is merged" {
	slow_run "WEIR_FAULTS=unspill:1:sleep=1100 '$BUILD/faulty/csvorder' --memory=200K n:desc in.csv | sed -n 2p"
	grep -Eq 'csvorder: sorting, [0-9.]+ s so far' raw
}

@test "a message clears the progress line first" {
	slow_run "WEIR_FAULTS='read:3:sleep=1100 read:9:EIO' '$BUILD/faulty/csvagg' max:n in.csv"
	grep -q '% of' raw
	[[ $(screen | grep .) == 'csvagg: in.csv:'*': cannot read: '*$'\nfinished' ]]
}

@test "there is no progress with --quiet, from a pipe, or into a file" {
	local slowly="WEIR_FAULTS=read:3:sleep=1100 '$BUILD/faulty/csvagg' max:n"
	slow_run "$slowly --quiet in.csv; cat in.csv | $slowly; $slowly in.csv 2>err"
	[[ $(grep -c 60000 raw) == 3 && $(grep -c % raw) == 0 && ! -s err ]]
}

@test "a plot fills the terminal and colours the worst episode, unless NO_COLOR" {
	printf 'v\n5\n9\n3\n9\n8\n' >in.csv
	open_terminal "drawdown --plot in.csv; echo second; NO_COLOR=1 drawdown --plot --ascii in.csv; echo finished; cat"
	eventually grep -qs finished raw
	[[ $(sed /second/q raw) == *$'\e[31m'* && $(sed 1,/second/d raw) != *$'\e'* ]]
	[[ $(sed 1,/second/d raw | tr -d '\r' | awk '{ if (length > n) n = length } END { print n }') == 100 ]]
}

@test "csvshow fits the terminal, and cuts no number" {
	printf 'note,n\n%0200dx,123456789012\n' 0 >in.csv
	open_terminal "csvshow in.csv; echo finished; cat"
	eventually shows finished
	shows "$(printf '%085d' 0)…  123456789012"
}

@test "a tool that would read the terminal says that it is waiting" {
	open_terminal "csvagg sum:v; echo finished; cat"
	eventually shows 'csvagg: waiting for CSV'
	type_in $'v\n20\n22\n'
	press C-d
	eventually shows finished
	shows 42
}
