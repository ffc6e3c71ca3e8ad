#!/usr/bin/env bats

load common

@test "rows are put in time order, and missing values left out" {
	gives 'd,v\n2025-01-03,60\n2025-01-01,80\n2025-01-02,\n' drawdown 25.00
	gives 'v\n32\n31\n' drawdown 3.12
	gives 'v\n0\n0\n' drawdown 0.00
	gives 'v\n10\n-5\n' drawdown 150.00
}

@test "what has no percentage, no time or no rows is refused" {
	fails 'v\n0\n-1\n' drawdown 2 --absolute
	gives 'v\n0\n-1\n' 'drawdown --absolute' 1.00
	fails 'a,b,v\nx,y,1\n' 'drawdown -c v' 2 '-t, or .*--input-order'
	fails 't,v\n2,1\n1,1\n' 'drawdown --sorted' 2 'stdin:3: .*goes back'
	fails 't,v\n1,\n' drawdown 3 'no figure'
}

@test "a repeated time keeps input order, and warns once" {
	warns 't,v\n1,8\n1,6\n1,7\n' drawdown 25.00 'repeats.*-g'
	[[ ${stderr?} != *$'\n'* ]]
}

@test "metrics for several columns" {
	gives 't,a,b\n1,10,\n2,7,\n3,6,\n4,10,\n' "drawdown -t t -c a,b -m ulcer,current,rows" \
		'column,ulcer,current,rows\na,25.00,0.00,4\nb,,,0'
}

@test "episodes, deepest first" {
	gives 'v\n8\n8\n6\n8\n10\n5\n5\n' 'drawdown --episodes | sed 1d' '50.00,5,10,6,5,,1,\n25.00,2,8,3,6,4,1,1'
}

@test "limits go by the figure as printed" {
	gives 'v\n100000\n74999\n' 'drawdown --fail-above=25 --only-failing' ''
	attempt 'g,v\na,4\na,1\nb,4\nc,\n' 'drawdown -g g -c v --input-order --fail-above=25 --only-failing'
	[[ $status == 1 ]] && printed 'g,drawdown\na,75.00\nc,'
}

@test "a plot keeps one-row extremes among 20,000 rows" {
	awk 'BEGIN { print "v"; for (i = 1; i <= 20000; i++) print i == 5001 ? 900 : i == 15001 ? 90 : 500 }' >long.csv
	COLUMNS=60 drawdown --plot --ascii long.csv | tee plot
	grep -Eq '^ +900 \+ {12,13}\*$' plot
	grep -Eq '^ +90 \+ {38,39}\*$' plot
	grep -q 'worst drawdown 90.00%, not recovered' plot
	grep -q 'T trough 90 at row 15001' plot
}

@test "options that make no sense together say why" {
	for options in '--plot -g a' '--episodes --series' --top=1 '--returns --absolute' --only-failing; do
		fails 'a,v\n' "drawdown $options" 2 '--.*; see drawdown --help'
	done
}

@test "a time that repeats is a doubt, and an error if strict, quiet or not" {
	doubts 't,v\n1,4\n1,3\n' drawdown 'time 1 repeats.*-g'
	fails 't,v\n1,4\n1,3\n' 'drawdown --strict --quiet' 2 repeats
	warns 't,v\n1,4\n1,3\n' 'WEIR_STRICT=0 drawdown' 25.00 repeats
}
