#!/usr/bin/env bats

load ../common

@test "rows are put in time order, and missing values left out" {
	gives 'd,v\n2025-01-03,60\n2025-01-01,80\n2025-01-02,\n' drawdown 25.00
	gives 'v\n32\n31\n' drawdown 3.12
	gives 'v\n0\n0\n' drawdown 0.00
	gives 'v\n10\n-5\n' drawdown 150.00
	gives 't,g,v\n2,a,-5\n1,a,10\n3,a,10\n1,b,8\n2,b,6\n' 'drawdown -t t -g g | sed 1d' 'a,150.00\nb,25.00'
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
	awk 'BEGIN { print "v"; for (i = 1; i <= 20000; i++) print (i == 5001 ? 900 : i == 15001 ? 90 : 500) }' >long.csv
	COLUMNS=60 drawdown --plot --ascii long.csv | tee plot
	grep -Eq '^ +900 \+ {12,13}\*$' plot
	grep -Eq '^ +90 \+ {38,39}\*$' plot
	grep -q 'worst drawdown 90.00%, not recovered' plot
	grep -q 'T trough 90 at row 15001' plot
}

@test "options that make no sense together say why" {
	for options in '--plot -g a' '--episodes --series' '--top=1 --series' '--returns --absolute' --only-failing; do
		fails 'a,v\n' "drawdown $options" 2 '--.*; see drawdown --help'
	done
}

@test "a time that repeats is a doubt, and an error if strict, quiet or not" {
	doubts 't,v\n1,4\n1,3\n' drawdown 'time 1 repeats.*-g'
	fails 't,v\n1,4\n1,3\n' 'drawdown --strict --quiet' 2 repeats
	warns 't,v\n1,4\n1,3\n' 'WEIR_STRICT=0 drawdown' 25.00 repeats
}

@test "--changes sums gains and losses from a start, which is a peak" {
	local log='pnl\n-500\n-100\n700\n'
	gives "$log" 'drawdown --changes -m drawdown,return,longest' 'drawdown,return,longest\n600.00,100.00,2'
	gives "$log" 'drawdown --changes=10000 -m drawdown,return' 'drawdown,return\n6.00,1.00'
	gives "$log" 'drawdown --changes=-5 --absolute --series | sed 1d' '1,-505,-5,500.00\n2,-605,-5,600.00\n3,95,95,0.00'
	gives "$log" 'drawdown --changes --episodes | sed 1d' '600.00,,0,2,-600,3,2,1'
	gives "$log" 'drawdown --changes --plot --ascii | grep worst' 'worst drawdown 600.00'
	gives 'pnl\n-0.3\n0.1\n0.2\n' 'drawdown --changes -m recovery_time' 3
	fails "$log" drawdown 2 'use --changes if'
	fails "$log" 'drawdown --changes=0' 2 'add --absolute'
	fails "$log" 'drawdown --changes --returns' 2 '--returns or --changes'
}

@test "returns without a unit are doubted if they are large" {
	gives 'r\n0.5\n-0.8\n' 'drawdown --returns=percent' 0.80
	gives 'r\n0.5\n-0.8\n' 'drawdown --returns' 80.00
	gives 'r\n50%%\n-0.8\n0.9\n0.9\n0.9\n' 'drawdown --returns' 80.00
	gives 'r\n0.5\n-0.8\n0.9\n0.9\n0.9\n' 'drawdown --returns=fraction' 80.00
	doubts 'r\n0.5\n-0.8\n0.9\n0.9\n0.9\n' 'drawdown --returns' 'column r: .*80% in size.*--returns=percent'
	doubts 'close\n100\n50\n' 'drawdown --returns' --returns=
	fails 'r\n1.5\n-2\n' 'drawdown --returns' 2 'give --returns=percent'
}

@test "lengths are in days, in a number's units, or in the series' rows" {
	local series='d,v\n2024-01-01,100\n2024-01-02,60\n2024-01-05,100\n2024-01-08,90\n2024-01-20,\n'
	gives "$series" 'drawdown --now=2024-01-21T12:00 -m longest,underwater,age | sed 1d' 4,3,13.5
	gives "$series" 'drawdown -m peak_time,trough_time,recovery_time,last_time | sed 1d' 2024-01-01,2024-01-02,2024-01-05,2024-01-08
	gives 'd,v\n20250131,2\n20250201,1\n' 'drawdown -m longest' 1
	gives 't,v\n0.25,2\n10,1\n' 'drawdown -m longest -p 1' 9.8
	gives 'g,v\na,2\nb,1\nb,2\na,1\n' 'drawdown --input-order -g g -c v -m longest,peak_time | sed 1d' 'a,1,1\nb,0,'
	gives 'd,v\n2025-03-29,2\n2025-03-31,1\n' 'drawdown --zone=Europe/Paris -m longest' 2
	gives "$series" 'drawdown --now=2024-01-21 -m age --fail-above=3; echo $?' '13\n1'
}

@test "return, cagr and calmar" {
	# 1,461 days are four years, and 2^4 is 16.
	gives 'd,v\n2020-01-01,10\n2021-06-01,6\n2024-01-01,160\n' 'drawdown -m return,cagr,calmar | sed 1d' 1500.00,100.00,2.50
	gives 'r\n10%%\n10%%\n' 'drawdown --returns --per-year=1 -m return,cagr,calmar | sed 1d' 21.00,10.00,
	gives 'v\n100\n110\n121\n' 'drawdown --per-year=2 -m cagr' 21.00
	gives 'year,v\n2000,1\n2004,16\n' 'drawdown --date-format=%Y -m cagr' 100.00
	gives 'v\n5\n5\n' 'drawdown -m return' 0.00
	gives 'v\n-5\n3\n' 'drawdown -m return,last_time | sed 1d' ,2
	gives 'v\n-5\n3\n' 'drawdown --absolute -m return' 8.00
}

@test "a metric that lacks what it needs names it" {
	fails 'v\n1\n' 'drawdown -m cagr' 2 --per-year
	fails 'd,v\n2025-01-01,0.01\n' 'drawdown --returns -m calmar' 2 --per-year
	fails 'd,v\n2025-01-01,1\n' 'drawdown --changes -m cagr' 2 --changes=START
	fails 'd,v\n2025-01-01,1\n' 'drawdown --absolute -m calmar' 2 --absolute
	fails 't,v\n1740994200,1\n' 'drawdown -m age' 2 --date-format=epoch
	fails 'd,v\n2025-01-01,1\n' 'drawdown -m last_time --fail-above=1' 2 'is a time'
}

@test "a date that names the groups is the time only for want of another" {
	gives 'month,d,v\n2025-01,2025-01-09,5\n2025-01,2025-01-02,10\n' 'drawdown -g month -c v' 'month,drawdown\n2025-01,50.00'
}

@test "returns that were printed to 15 digits still reach an exact recovery" {
	gives 'p\n7\n3\n7\n3\n7\n3\n8\n' 'csvderive "r=p/prev(p)-1" | drawdown --input-order --returns=fraction -c r -m longest' 2
	gives 'r\n-0.5\n0.99999999999\n0\n0\n' 'drawdown --returns=fraction -m underwater' 3
}

@test "a file that is read twice gives the same rows twice, or an error" {
	# --verbose writes a line for each file. Those fill the pipe, which holds the tool back
	# between its two readings of a.csv, while the test changes that file.
	after() {
		awk 'BEGIN { print "t,v"; for (t = 1; t <= 150000; t++) print t ",100"; print "0,200" }' >a.csv
		cp a.csv copy.csv
		printf 't,v\n-5,100\n' >b.csv
		printf 't,v\n1,100\n2,1\n' >new.csv
		yes b.csv | head -n 3000 | xargs drawdown --verbose --ties=input a.csv 2>&1 |
			{ grep -m 1 -q 'b.csv' && eval "$1" && tail -n 1; }
	}
	[[ $(after :) == 50.00 ]]
	[[ $(after 'mv new.csv a.csv') == 50.00 ]]
	[[ $(after 'echo 200000,1 >>a.csv') == 50.00 ]]
	[[ $(after 'cat new.csv >a.csv') == *'a.csv: the file changed'* ]]
	[[ $(after 'sed s/00$/000/ copy.csv >a.csv') == *'a.csv: the file changed'* ]]
	[[ $(after 'sed /^70000,/s/100/001/ copy.csv >a.csv') == *'a.csv: the file changed'* ]]
}

@test "numbers that are packed dates raise a doubt if that changes the result" {
	days='day;v\n30012025;5,00\n03022025;4,00\n04022025;4,50\n'
	doubts "$days" drawdown 'dates with --date-format=%d%m%Y;'
	doubts "$days" 'csvagg -t day last:v' '%d%m%Y'
	doubts "$days" 'csvderive -t day "s=cumsum(v)"' '%d%m%Y'
	gives "$days" 'drawdown --date-format=%d%m%Y' 20.00
	gives "$days" 'drawdown --date-format=number' 0.00
	gives "$days" 'drawdown --input-order' 20.00
	doubts 'm;x\n11.2024;100\n12.2024;110\n01.2025;80\n' drawdown '%m\.%Y'
	doubts 'd,x\n280124,1\n290124,2\n010224,1\n020224,1\n' drawdown '%d%m%y'
	doubts 'h,x\n2024041623,2\n2024041700,1\n' 'drawdown -m longest' '%Y%m%d%H;'

	months='m,x\n202311,100\n202312,90\n202401,120\n'
	doubts "$months" 'drawdown -m longest' '%Y%m;'
	gives "$months" drawdown 10.00
	gives "$months" 'drawdown --date-format=number -m longest' 90
	gives 'm,x\n202310,100\n202311,90\n202312,120\n' 'drawdown -m longest' 2
	gives 'd,x\n231229,100\n240103,90\n240104,101\n' drawdown 10.00
	gives 'step,x\n100000,100\n150000,90\n200000,120\n' 'drawdown -m longest' 100000
	gives 'd,x\n20250131,100\n20250201,90\n' 'drawdown --date-format=number -m longest' 70
}

@test "levels with many negative values raise a doubt" {
	mixed='r\n0.02\n-0.01\n0.03\n-0.03\n'
	doubts "$mixed" drawdown '2 of its first 4 values are negative.*--returns'
	gives "$mixed" 'drawdown --levels' 200.00
	gives "$mixed" 'drawdown --absolute' 0.06
	gives 'v\n100\n-50\n20\n' drawdown 150.00
	gives "v\n-1\n-1\n$(printf '4\\n%.0s' {1..15})" '(echo v; echo 4; sed 1d) | drawdown' 125.00
	fails "$mixed" 'drawdown --levels --changes' 2 'just one'
}

@test "the dates tell how large a return is likely to be" {
	doubts 'd,r\n2024-01-31,0.2\n2024-02-29,-0.3\n2024-03-31,-0.2\n' 'drawdown --returns' '23% in size'
	gives 'd,r\n2022-12-31,0.2\n2023-12-31,-0.3\n2024-12-31,-0.2\n' 'drawdown --returns' 44.00
	gives 'd,r\n2024-01-31,0.1\n2024-02-29,-0.2\n2024-03-31,0.15\n' 'drawdown --returns' 20.00
	doubts "d,r\n$(printf '2024-01-%02d,0.15\\n' {1..20})" 'drawdown --returns' '15% in size'
	gives "d,r\n$(printf '2024-01-%02d,0.06\\n' {1..20})" 'drawdown --returns' 0.00
}

@test "a return of -99.99 percent may be a missing value" {
	doubts 'r\n2.5\n-99.99\n-3\n' 'drawdown --returns=percent' 'stdin:3.*--na'
	gives 'r\n2.5\n-99.99\n-3\n' 'drawdown --returns=percent --na=-99.99' 3.00
	gives 'r\n-99.99%%\n' 'drawdown --returns=percent' 99.99
	gives 'r\n-99.98\n' 'drawdown --returns=percent' 99.98
}

@test "--per-year must roughly agree with the dates" {
	monthly='d,r\n2024-01-31,0\n2024-02-29,0\n2024-03-31,0\n'
	doubts "$monthly" 'drawdown --returns --per-year=252 -m cagr' 'about 12 rows a year'
	doubts "$monthly" 'drawdown --returns --per-year=1 -m calmar,rows' 'about 12 rows a year'
	gives "$monthly" 'drawdown --returns --per-year=12 -m cagr' 0.00
	gives "$monthly" 'drawdown --returns --per-year=252 --input-order -c r -m cagr' 0.00
	gives "$monthly" 'drawdown --returns --per-year=252' 0.00
	gives 'd,r\n2024-01-01,0\n2024-01-02,0\n' 'drawdown --returns --per-year=12 -m cagr' 0.00
}

@test "changes with two date columns that disagree need -t" {
	trades='open,close,pnl\n2024-01-01,2024-01-09,-100\n2024-01-02,2024-01-03,150\n2024-01-04,2024-01-08,-100\n'
	doubts "$trades" 'drawdown --changes -c pnl' 'column open, but column close'
	gives "$trades" 'drawdown --changes -t close -c pnl' 200.00
	gives "$trades" 'drawdown --changes -t open -c pnl' 100.00
	gives "$trades" 'drawdown --changes --input-order -c pnl' 100.00
	doubts 'open,close,pnl\n01/02/2024,01/20/2024,-1\n01/13/2024,01/14/2024,1\n' 'drawdown --changes -c pnl' close
	gives 'open,close,pnl\n2024-01-01,2024-01-04,-100\n2024-01-03,2024-01-04,50\n' 'drawdown --changes -c pnl' 100.00
}

@test "a limit that is given twice, for several metrics, gets a plain warning" {
	prices='d,p\n2024-01-01,100\n2024-01-02,80\n'
	warns "$prices" 'drawdown --strict -m current,rows --fail-above=10 --fail-above=30' 'current,rows\n20.00,2' 'fail-above is given twice.*--fail-if-any'
	warns "$prices" 'csvagg --strict a=max:p,b=min:p --fail-below=200 --fail-below=30' 'a,b\n100,80' 'fail-below is given twice'
	gives "$prices" 'drawdown --fail-above=10 --fail-above=30' 20.00
}

@test "--top implies --episodes" {
	gives 'x\n10\n9\n20\n5\n' 'drawdown --top=1 | csvselect drawdown' 'drawdown\n75.00'
}

MONTHS='k,d,p\nb,2024-03-01,30\na,2024-02-29,88\na,2024-01-30,50\nb,2024-01-05,40\na,2024-01-31,100\na,2024-02-01,80\nb,2024-02-10,\n'

@test "--carry starts a period from the last value before it, which is not a row" {
	gives "$MONTHS" 'drawdown -g k,d:month -c p --carry -m return,drawdown,rows,ulcer,peak_time | sed 1d' \
		'a,2024-01,100.00,0.00,2,0.00,\na,2024-02,-12.00,20.00,2,16.49,2024-01-31\nb,2024-01,0.00,0.00,1,0.00,\nb,2024-02,,,0,,\nb,2024-03,-25.00,25.00,1,25.00,2024-01-05'
	gives "$MONTHS" 'drawdown -g k,d:month -c p --carry --series | grep ^a,2024-02' \
		'a,2024-02,2024-02-01,80,100,20.00\na,2024-02,2024-02-29,88,100,12.00'
	gives 'd,r\n2024-01-31,10%%\n2024-02-01,-5%%\n' 'drawdown -g d:month -c r --returns --carry -m return | sed 1d' '2024-01,10.00\n2024-02,-5.00'
	fails "$MONTHS" 'drawdown -g k -c p --carry' 2 'cut into periods'
	fails "$MONTHS" 'drawdown -g d:month -c p --carry --changes=100' 2 'cumsum'
	doubts 'k,d,p\na,2024-01-01,1\na,2024-02-01,1\na,2024-01-01,1\n' 'drawdown -g k,d:month -c p --carry' 'repeats in group "a", so'
}

@test "a return by period gets a warning unless --carry or --no-carry is given" {
	warns "$MONTHS" 'drawdown --strict -g d:month -c p -m return | grep -e -02' 2024-02,10.00 'give --carry'
	gives "$MONTHS" 'drawdown -g d:month -c p --no-carry -m return | grep -e -02' 2024-02,10.00
	gives "$MONTHS" 'drawdown -g d:day -c p -m return | grep -c .' 8
	gives "$MONTHS" 'drawdown -g d:month -c p | grep -c .' 4
}

@test "current_peak_time is the time of the latest peak" {
	gives 't,x\n1,100\n2,50\n3,120\n4,120\n5,110\n' 'drawdown -m peak_time,current_peak_time' 'peak_time,current_peak_time\n1,4'
	gives 't,x\n1,100\n2,101\n' 'drawdown -m current_peak_time' 2
}
