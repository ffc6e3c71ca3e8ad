#!/usr/bin/env bats

load ../common

@test "a tie rounds away from zero, and nothing prints as -0.00" {
	gives 'y,p\n200,202.01\n' mape 1.01
	gives 'y,p\n200,202.01\n' 'mape -m mpe' -1.01
	gives 'y,p\n1,1.001\n' 'mape -m me' 0.00
}

@test "zero, negative and missing actuals are left out" {
	warns 'y,p\n10,9\n0,1\n-10,-7\n,1\n' 'mape -m mape,rows,skipped' 'mape,rows,skipped\n10.00,1,3' '1 row with a negative'
	gives 'y,p\n10,9\n-10,-7\n' 'mape --abs-actual' 20.00
	fails 'y,p\n0,1\n' 'mape --fail-above=1' 3 'no figure'
}

@test "several forecasts are scored on the same rows" {
	gives 'y,a,b\n10,9,8\n10,1,\n' 'mape -a y -f a,b' 'forecast,mape\na,10.00\nb,20.00'
}

@test "groups by period, in order" {
	gives 'd,y,p\n2025-04-01,10,9\n2025-03-31,10,8\n' 'mape -g d:quarter -a y -f p -p 0' 'd,mape\n2025-Q1,20\n2025-Q2,10'
}

@test "columns are not guessed where that could be wrong" {
	fails 'forecast,actual\n1,2\n' mape 2 '-a and -f'
	fails 'Budget,Actual\n1,2\n' mape 2 '-a and -f'
	fails 'a,b,c\n1,2,3\n' mape 2 'the header has "a", "b", "c"'
}

@test "unnamed columns are refused only if their names suggest the other order" {
	for names in y_pred,y_true yhat,y y_hat,y fcst,sales SalesForecast,Sales Prognose,Ist Plan,Ist Прогноз,Факт; do
		fails "$names\n20,10\n" mape 2 '-a and -f'
	done
	for names in y_true,y_pred y,yhat x,y Ist,Prognose sold,list that,contractual y,actual_forecast; do
		gives "$names\n20,10\n" mape 50.00
	done
}

@test "squares of long floats are summed exactly" {
	gives 'y,p\n0,1000.1234567890123\n0,0.12345678901234567\n' 'mape -m rmse -p 15' 707.194083707288273
}

@test "so are the squares of numbers with large exponents" {
	gives 'y,p\n3e200,0\n3e200,0\n' 'mape -m rmse -p 0' "3$(printf %0200d 0)"
}

write_history() {
	printf 'id,t,y\na,1,10\na,2,12\na,3,16\nb,1,100\nb,2,130\nc,1,5\nc,2,5\n' >h.csv
}

@test "each row is scaled by its own series" {
	write_history
	local rows='h,y,p,id\n1,20,17,a\n2,20,26,a\n1,100,115,b\n'
	gives "$rows" 'mape -g id -a 2 -f 3 --train=h.csv -m mase,rmsse' 'id,mase,rmsse\na,1.50,1.50\nb,0.50,0.50'
	gives "$rows" 'mape -k 4 -g h -a y -f p --train=<(cat h.csv) -m mase' 'h,mase\n1,0.75\n2,2.00'
	gives 'id,y,p\nA,20,17\n' 'mape -i -k id --train=h.csv --season=2 -m mase' 0.50
	gives 'y,p\n20,17\n' 'cp in.csv a.csv; csvselect file=id,y h.csv | mape --file-column=file -k file --train=- -m mase a.csv' 1.00
	warns "${rows}1,5,6,c\n1,5,6,d\n1,5,,d\n" 'mape -k id -a y -f p --train=h.csv -m mase,mae' 'mase,mae\n1.17,5.20' 'left 2 rows out'
	fails 'id,y,p\nc,5,6\n' 'mape -k id --train=h.csv -m mase' 3 'no row has .*a scale'
	fails "$rows" 'mape -g h -a y -f p --train=h.csv -m mase' 2 'history has no column "h".*-k'
}

@test "a scaled tie rounds away from zero" {
	printf 'y\n0\n2\n' >h.csv
	gives 'y,p\n0,2.01\n' 'mape --train=h.csv -m mase,rmsse' 'mase,rmsse\n1.01,1.01'
}

@test "times that repeat in the history are a doubt, which names -k" {
	write_history
	fails 'y,p\n1,2\n' 'mape --strict --train=h.csv -t t -m mase' 2 'repeats.*-k'
	printf 'id,day,y\na,2025-01-01,1\na,2025-01-02,3\nb,2025-01-01,5\n' >days.csv
	doubts 'y,p\n1,2\n' 'mape --train=days.csv -m mase' 'days.csv:4: column day: .*repeats.*-k'
	gives 'y,p\n1,2\n' 'mape --train=days.csv --ties=input -m mase' 0.50
	gives 'id,y,p\na,1,2\n' 'mape --train=days.csv -k id -m mase' 0.50
}

@test "a long season takes no memory that the history does not fill" {
	write_history
	fails 'y,p\n1,2\n' 'mape --train=h.csv --season=1000000000000000 -m mase' 3 'no two values'
}

# bats test_tags=threads
@test "scaled metrics are the same on any number of threads" {
	awk 'BEGIN { print "id,y,p"; for (i = 0; i < 200000; i++) printf "s%d,%.17g,%.17g\n", i % 97, 50 * rand(), 50 * rand() }' >big.csv
	local command=(mape -k id -a y -f p --train=big.csv --weight=p -m 'mase,rmsse,rmse' -p 15 big.csv)
	"${command[@]}" -j 1 >one
	WEIR_CPUS=4 WEIR_READ_SIZE=30000 "${command[@]}" -j 4 | cmp - one
}

@test "weights: a missing one leaves the row out, and a negative one is bad" {
	gives 'y,p,w\n10,11,3\n10,15,1\n10,90,\n10,90,0\n' 'mape --weight=w -m mape,mae,pairs,skipped' 'mape,mae,pairs,skipped\n20.00,2.00,3,1'
	fails 'y,p,w\n10,11,-3\n' 'mape --weight=w' 2 'stdin:2: column w: "-3" is a negative weight'
	fails 'y,p,w\n10,11,0\n' 'mape --weight=w' 3 'a weight above zero'
}

@test "an interval includes its ends, and needs no forecast" {
	gives 'y,lo,hi\n12,8,12\n8,8,12\n15,8,12\n7,8,12\n9,,12\n' 'mape --interval=lo,hi -m coverage' 50.00
	gives 'y,p,lo,hi\n10,,8,12\n20,19,,\n' 'mape --interval=lo,hi -m coverage,mae' 'coverage,mae\n100.00,1.00'
	fails 'y,lo,hi\n9,8,12\n' 'mape --interval=hi,lo -m coverage' 2 'low column first'
}

@test "a metric that lacks its option, or the reverse, is a usage error" {
	while IFS='|' read -r options said; do
		fails 'y,p,lo,hi\n1,2,0,3\n' "mape -a y -f p $options" 2 "$said"
	done <<-'END'
		-m mae,rmsse|rmsse needs --train
		-m msis --train=in.csv|msis needs --interval
		-m pinball|pinball needs --quantile
		-m pinball --quantile=90|between 0 and 1
		-m pinball --quantile=0.1,0.9|2 numbers for 1 forecast
		-m coverage --interval=lo|two columns
		-m coverage --interval=lo,hi --level=0.95|a percentage
		-m mdape --weight=hi|cannot go with --weight
		-m mase --train=-|both be stdin
		-m mase --train=in.csv --sorted|need -t
		--train=in.csv|with -m
		--season=7|need --train
		--level=80|needs --interval
	END
}

@test "a long history that is out of order is read again without the file column" {
	awk 'BEGIN { print "t,v"; for (t = 1; t <= 120000; t++) print t "," (t % 2 ? 1 : 3); print "0,3" }' >h.csv
	gives 'v,p\n5,6\n' 'mape -a v -f p -m mase --train=h.csv -t t --file-column=f' 0.50
}

@test "a history that reaches a scored time raises a doubt" {
	printf 'id,ds,y\na,2025-01-01,10\na,2025-01-02,11\na,2025-01-03,\nb,2025-01-02,1\nb,2025-01-03,3\n' >h.csv
	mase='mape -a y -f p -k id --train=h.csv -m mase'
	doubts 'id,ds,y,p\nb,2025-01-03,3,5\n' "$mase -t ds" '2025-01-03.*h.csv reaches'
	gives 'id,ds,y,p\nb,2025-01-03,3,5\n' "$mase" 1.00
	gives 'id,ds,y,p\na,2025-01-03,12,15\n' "$mase -t ds" 3.00
	gives 'id,y,p\nb,3,5\n' "$mase -t ds" 1.00
	printf 'id,ds,y\na,1,10\na,2,11\n' >h.csv
	doubts 'id,ds,y,p\na,2,3,5\n' "$mase -t ds" reaches
	gives 'id,ds,y,p\na,3,3,5\n' "$mase -t ds" 2.00
}
