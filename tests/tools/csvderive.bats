#!/usr/bin/env bats

load ../common

# computes INPUT EXPRESSION CELLS [OPTIONS]: the column's cells, parted by spaces.
computes() { gives "$1" "csvderive --keep= ${4-} 'x=$2' | sed 1d | paste -sd ' ' -" "$3"; }

# stops INPUT COMMAND PATTERN: exit 2 with that message, whatever rows came first.
stops() { attempt "$1" "$2" && [[ $status == 2 ]] && said "$3"; }

@test "exact decimals, empty cells, and the output's decimal mark" {
	gives 'a,b\n0.1,0.2\n1,0\n,1\n' 'csvderive s=a+b q=s/b' 'a,b,s,q\n0.1,0.2,0.3,1.5\n1,0,1,\n,1,,'
	gives 'a,b\n1,2\n' 'csvderive b=a*5 c=@2' 'a,b,c\n1,5,5'
	gives 'a;b\n1,5;3\n' "csvderive 'a=round(-a*b/2,1)'" 'a;b\n-2,3;3'
}

@test "nesting has a limit" {
	nested() { printf 'x=%s1%s' "$(printf '(%.0s' $(seq "$1"))" "$(printf ')%.0s' $(seq "$1"))"; }
	gives 'a\n1\n' "csvderive '$(nested 100)'" 'a,x\n1,1'
	fails 'a\n1\n' "csvderive '$(nested 101)'" 2 'more than 100 deep'
}

@test "a mistake in an expression is told before any row, with what to write" {
	while IFS='|' read -r expression advice; do
		fails 'd,a,w\n2025-01-01,1,x\n' "csvderive $(printf %q "$expression")" 2 "$advice"
	done <<-'E'
		a+1|write NAME=EXPRESSION
		x=|expected a number, a column or \( at the end
		x=a+|expected a number, a column or \( at the end
		x=a a|expected an operator before "a"
		x=(a|expected \) at the end
		x=max(a,1|expected \) at the end
		x={a|expected } at the end
		x="a|expected " at the end
		x=a=>1|write =, !=, <= or >=
		x=a**2|write \^
		x=a%2|write mod
		x=a>0 & a<2|write and
		x=w=='x|expected ' at the end
		x=0<a<2|write a<b and b<c
		x=d=="01/02/2025"|day first or month first
		x=year("soon")|not a date
		x=round()|write round\(x\[,digits\]\)
		x=date(1,2,3,4)|or date\(y,m,d\)
		x=upper(w)*2|num\(\)
		x=3d|added to a date
		x=movsum(a,0)|1 to 10000000 rows
		x=movsum(a,2.5)|1 to 10000000 rows
		x=movsum(a,10000001)|1 to 10000000 rows
		x=movsum(a,a)|the same for every row
		x=movsum(a,3d)|needs -t
		x=movsum(a,3m)|min, h, d, w, mo or y
		x=prev(a,-1)|1 to 10000000 rows
		x=prev(a,7d)|needs -t
		x=asof(a,7)|must be a duration
		x=asof(a,-7d)|must be a duration
		x=ewma(a,1.5)|above 0 and up to 1
		x=period(d,"fortnight")|quarter, year
		x=b+1|no column "b"
	E
	fails 'a\n1\n' 'csvderive --sorted x=a' 2 'with -t'
}

@test "a value that does not suit is told with its line" {
	local table='d,a,w\n2025-01-01,1,5\n2025-01-02,2,five\n'
	stops "$table" 'csvderive x=w+1' ':3: column w: "five"'
	stops "$table" "csvderive 'x=w>3'" ':3: .*"five", which is not a number'
	stops "$table" "csvderive 'x=d==2025'" ':2: .*use year\(\)'
	stops "$table" 'csvderive x=d+d' ':2: .*adds two dates'
	stops "$table" "csvderive 'x=cumsum(d)'" ':2: x has the date'
	stops "$table" "csvderive 'x=date(2025,a,30)'" ':3: .*30 for a day'
	stops "$table" "csvderive 'x=substr(w,a-1)'" ':2: .*0 for a place'
	stops "$table" "csvderive 'x=d+9000y'" 'outside the years'
	stops 'a\n1e200\n1e200\n' "csvderive 'x=cumprod(a/1)'" ':3: x passes 1e308'
	printed 'a,x\n1e200,1e+200\n"weir: incomplete output, csvderive failed'
}

@test "operators bind as in arithmetic" {
	gives 'a\n2\n' "csvderive --keep= b=-a^2 c=a^3^2 d=a^-1 'e=1+a*3>6 and not a<2 or 0' 'f=not 0 and 0'" \
		'b,c,d,e,f\n-4,512,0.5,1,0'
	computes 'a\n1\n' '1/3*3==1 and 0.1+0.2==0.3' 1
}

@test "two columns compare as they do for csvfilter --compare" {
	local table='n,a,b\n1,10,9\n2,b,a\n3,B,a\n4,1.0,1\n5,2025-01-31,31 Jan 2025\n6, é,e\xcc\x81\n7,a10,a9\n8,7,x\n'
	while read -r sign rows; do
		gives "$table" "csvderive --quiet 'x=a${sign}b' | csvfilter x=1 | csvselect n | sed 1d | paste -sd ' ' -" "$rows"
		gives "$table" "csvfilter --quiet --compare 'a${sign/==/=}b' | csvselect n | sed 1d | paste -sd ' ' -" "$rows"
	done <<-'E'
		< 3 7 8
		== 4 5 6
		> 1 2
		!= 1 2 3 7 8
	E
	gives "$table" "csvfilter --quiet -i --compare 'a>b' | csvselect n" 'n\n1\n2\n3'
	computes 'w\nNA\nfoo\n7\n' 'w=="NA"' '1 0 0'
	computes 'w\nfoo\n7.0\n' 'w==7' '0 1'
	computes 'w\nfoo\n10\n' 'w>"9"' '1 1'
	computes 'd\n2025-01-30\n2025-02-01\n' 'd>20250131' '0 1'
}

@test "the branch not taken cannot fail, but a history sees every row" {
	local table='k,v\nn,1\nt,none?\nn,2\n'
	computes "$table" 'if(k=="n",v*2,v)' '2 none? 4'
	computes "$table" 'if(row()==2,0,v*2)' '2 0 4'
	computes "$table" 'coalesce(k,v*2)' 'n t n'
	computes 'v\n1\n2\n3\n' 'if(v==3,cumsum(v),0)' '0 0 6'
	stops "$table" "csvderive 'x=if(row()==1,0,v*2)'" ':3: x has the text "none\?"'
}

# shellcheck disable=SC2016 # the dollars are money
@test "a cell that is passed on is a number, a date or its text, and text functions keep its spelling" {
	local table='v\n007\n$5.50\n3 Mar 2025\n"a,""b"""\nNA\n'
	computes "$table" v '7 5.5 2025-03-03 "a,""b""" ""'
	computes "$table" 'concat(v,"!")' '007! $5.50! 3 Mar 2025! "a,""b""!" NA!'
	computes 'v\nΟΔΟΣ Éa\n' 'concat(lower(v),upper(v))' 'οδος éaΟΔΟΣ ÉA'
	gives 'a;b\n1,5;x\n' "csvderive --keep= 'x=concat(b,a*3)' y=a/4" 'x;y\nx4,5;0,375'
}

@test "a percentage or a code that a function passes on keeps its spelling, and still counts" {
	gives 'r,id\n0.4%%,007\n,\n' "csvderive 'r=coalesce(r,0)' 'id=ffill(id)' 'x=r*2+id'" 'r,id,x\n0.4%%,007,7.8\n0,007,7'
}

@test "one side can decide and or or, and times of day compare as times" {
	gives 'a,b\n1,\n0,\n' "csvderive --keep= 'x=a or b' 'y=a and b'" 'x,y\n1,\n,0'
	computes 'a,b\n9:30,10:15\n1:00 PM,9:00\n' 'a>b' '0 1'
	computes 'a\n9:30\n10:15\n' 'a>"9:45"' '0 1'
	computes 't\n2025-04-02 23:59\n' 'period(t,"day")<="2025-04-02"' 1
}

@test "prev doubts a time that repeats, unless there are groups" {
	local table='d,k,v\n2025-01-01,a,1\n2025-01-02,a,2\n2025-01-01,b,3\n'
	doubts "$table" "csvderive -t d 'x=prev(v)'" 'repeats.*-g'
	computes "$table" 'prev(v)' '"" "" 1' '-t d -g k'
	computes "$table" 'prev(v)' '"" 1 3' '-t d --ties=input'
	computes "$table" 'cumsum(v)' '1 4 6' '-t d'
}

@test "dates go by the zone's clock" {
	local table='t\n2025-03-29T23:30:00Z\n' zone=--zone=Europe/Berlin
	[[ -e /usr/share/zoneinfo/Europe/Berlin ]] || skip "no tz database"
	computes "$table" 'hour(t)*100+day(t)' 30 $zone
	computes "$table" 't+1d' 2025-03-31T00:30:00+02:00 $zone
	computes "$table" 't+24h' 2025-03-31T01:30:00+02:00 $zone
	computes 'a,b\n2025-03-29,2025-03-31\n' b-a 2 $zone
	computes "$table" today 2025-03-30 "$zone --now=2025-03-29T23:30:00Z"
}

@test "a column's name beats a function's, a keyword's and a duration's, but not a number" {
	gives 'today,not,7d,day\n1,2,3,4\n' 'csvderive --keep= x=today+not+7d+day' 'x\n10'
	doubts '2023,2024,k\n1,2,a\n' 'csvderive x=2023+2024' '\{2023\} is a column'
	gives '2023,2,k\n1.234,2,a\n' "csvderive --keep= 'x=round({2023},2)+2023.0'" 'x\n2024.23'
}

@test "falling dates are doubted when rows are taken as they come" {
	local table='d,v\n2025-01-03,4\n2025-01-02,2\n2025-01-01,1\n'
	doubts "$table" "csvderive 'x=prev(v)'" '--input-order'
	computes "$table" 'prev(v)' '"" 4 2' --input-order
	computes "$table" 'prev(v)' '"" 1 2' '-t d'
	computes "$table" 'v/total(v)*7' '4 2 1'
}

@test "-t needs every time, and --sorted needs them in order within each group" {
	local table='d,k\n2025-01-02,a\n2025-01-01,b\n2025-01-03,a\n'
	computes "$table" 'row()' '1 1 2' '-t d --sorted -g k'
	stops "$table" "csvderive -t d --sorted 'x=row()'" ':3: '
	stops 'd,k\n2025-01-02,a\n,b\n' "csvderive -t d 'x=row()'" ':3: .*no time'
	computes 'd,t,v\n2025-01-01,10:00,1\n2025-01-01,9:30,2\n' 'cumsum(v)' '2 3' '-t d,t'
}

@test "a bad row that is skipped leaves no trace in a history" {
	warns 'v\n1\nx\n2\n' "csvderive --skip-bad 's=cumsum(v)' 'n=row()' 't=total(v)'" 'v,s,n,t\n1,1,1,3\n2,3,2,3' 'skipp'
}

@test "a large value that has left a window leaves no rounding behind" {
	computes 'v\n1e300\n1\n2\n3\n' 'movsum(v/1,2)' '"" 1e+300 3 5'
	computes 'v\n1000000000000001\n1000000000000002\n1000000000000003\n' 'movsd(v,3)' '"" "" 1'
}

@test "--keep may replace a column, and a table with no rows keeps its header" {
	gives 'a,b,c\n1,2,3\n' 'csvderive --keep=c,a a=b*2 b=a+1' 'c,a,b\n3,4,5'
	gives 'd,v\n' "csvderive -t d 'x=total(v)'" 'd,v,x'
}

@test "histories take memory by the window, and held rows spill" {
	needs_memory_limit
	{ echo t,v && seq -f %.0f,2 1500000; } >long.csv
	[[ $(within 60 csvderive 'x=movsum(v,3)+prev(v,2)' long.csv | tail -n 1) == 1500000,2,8 ]]
	[[ $(within 60 csvderive 'x=movsum(v,10000000)' <<<$'v\n1' | tail -n 1) == 1, ]]
	[[ $(within 60 csvderive --memory=1M -t t 'x=total(v)-t' long.csv | tail -n 1) == 1500000,2,1500000 ]]
}

@test "a live pipe gets each row as it comes" {
	local options
	for options in '' '-t d --sorted'; do
		rm -f rows out
		mkfifo rows
		# shellcheck disable=SC2086 # the options are words
		csvderive -g k $options 'x=cumsum(v)' <rows >out 3>&- &
		exec 7>rows
		printf 'd,k,v\n2025-01-01,a,1\n' >&7
		eventually grep -q 'a,1,1$' out
		echo 2025-01-02,a,2 >&7
		eventually grep -q 'a,2,3$' out
		exec 7>&-
		wait $!
	done
}

@test "every function is in the manual, in the model and in the fuzzer's words" {
	WEIR_COMPLETE=1 csvderive 'csvderive x=' '' | sed -n 's/^x=\([a-z]*\)(.*/\1/p' >names
	(($(wc -l <names) > 40))
	while read -r name; do
		echo "$name"
		grep -Eq "^\.It .*(Fn|Cm|,) $name\\b" "$ROOT/man/weir-expr.7"
		grep -Eq "[\"']${name}[(\"']" "$ROOT"/tests/differential/{functions,csvderive}.py
		grep -q "^\"${name}[(\"]" "$ROOT/tests/fuzz/words.dict"
	done <names
}

@test "a calendar window gets rows back when its start moves backwards" {
	last='| tail -n 1'
	gives 't,v\n2025-02-28 12:00,100\n2025-03-28 18:00,1\n2025-03-29 09:00,3\n' \
		"csvderive -t t --keep= 's=movsum(v,1mo)' 'm=round(movmean(v,1mo))' 'd=round(movsd(v,1mo))' $last" 104,35,57
	gives 't,v\n2025-01-30 00:00+09:00,100\n2025-03-01 00:00+09:00,1\n' "csvderive -t t --keep= 'w=movsum(v,1mo)' $last" 1
	gives 't,v\n2024-10-26 02:30+02,100\n2024-10-27 02:45+02,1\n2024-10-27 02:15+01,1\n' \
		"csvderive --zone=Europe/Berlin -t t --keep= 'w=movsum(v,1d)' $last" 102
}

@test "a signed code keeps its zeros when it is passed on" {
	gives 'id\n-007\n+01\n-0.5\n' 'csvderive --keep= "p=prev(id)" "f=first(id)"' 'p,f\n,-007\n-007,-007\n+01,-007'
	gives 'id\n-007\n' 'csvagg first:id' -007
}

@test "long whole numbers are passed on and compared exactly" {
	a=89014103211118510720 b=89014103211118510721 c=89014103211118510722
	gives "id\n$a\n$b\n$c\n$c\n" 'csvderive --keep= "new=id!=prev(id)" "up=id>first(id)"' 'new,up\n,0\n1,1\n1,1\n0,1'
	gives "id\n$a\n$b\n$c\n" "csvderive --keep= 'x=id==$b' 'y=id>\"$b\"' z=id" "x,y,z\n0,0,$a\n1,0,$b\n0,1,$c"
	gives "id\n$b\n" 'csvderive --keep= "x=id>5" "y=first(id)>5/3" "z=first(id)/1e19>8.9"' 'x,y,z\n1,1,1'
}

@test "-t leaves out a row of empty cells" {
	gives 'd,x\n2025-01-02,2\n,\n2025-01-01,1\n' 'csvderive -t d --keep= "c=cumsum(x)"' 'c\n1\n3'
	gives 'd,x\n,\n' 'csvderive -t d --sorted "c=cumsum(x)"' 'd,x,c'
	fails 'd,x\n,2\n' 'csvderive -t d "c=cumsum(x)"' 2 'no time'
}

@test "an exact result past 1e308 is a bad row too" {
	for formula in 'v*v' 'w+w' '-w-w' 'cumprod(v)' 'cumsum(w)' 'movsum(w,2)'; do
		fails 'v,w\n1e200,1e308\n1e200,1e308\n' "csvderive 'x=$formula' >/dev/null" 2 'passes 1e308'
	done
	gives 'v\n1e150\n' 'csvderive --keep= "x=v*v==1e300"' 'x\n1'
}

@test "ffill and first share one copy of a long text among the rows" {
	needs_memory_limit
	awk 'BEGIN { printf "k,s\n1,"; for (i = 0; i < 20000; i++) printf "a"; print ""; for (i = 0; i < 100000; i++) print "1," }' >t.csv
	[[ $(within 40 csvderive --keep= 'x=missing(ffill(s))+missing(first(s))' t.csv | uniq -c | xargs) == '1 x 100001 0' ]]
}

@test "the rows before a fatal doubt do not depend on the size of reads" {
	awk 'BEGIN {
		print "t,epoch,falling,short,g,v"
		for (i = 1; i <= 300; i++)
			printf "%d,%d%s,%d-01-01,%02d.%02d.%02d,%s,1\n", i - (i == 50), 1700000000 + i, (i > 60 ? "000" : ""),
				2400 - i, 21, i / 28 + 1, i % 28 + 1, (i == 70 ? "NORTH" : "North")
	}' >t.csv
	while read -r rows arguments; do
		for size in 1 100 1000 100000; do
			run -2 eval "WEIR_READ_SIZE=$size csvderive --strict $arguments t.csv >out"
			echo "$arguments, $size: $(wc -l <out)"
			(($(wc -l <out) == rows + 1))
		done
	done <<-'E'
		49 -t t --sorted 'x=prev(v)'
		60 -t epoch --sorted 'x=cumsum(v)'
		69 -g g --input-order 'x=cumsum(v)'
		199 'x=cumsum(v)'
		199 'x=year(short)'
	E
}

@test "a time that repeats is a doubt under running extremes and windows of rows" {
	two='d,t,c\n2024-01-01,A,100\n2024-01-02,A,101\n2024-01-01,B,10\n2024-01-02,B,11\n'
	for call in 'cummax(c)' 'cummin(c)' 'movmean(c,2)' 'movsd(c,2)'; do
		doubts "$two" "csvderive -t d 'x=$call'" ' -g'
		gives "$two" "csvderive -t d -g t 'x=$call' >/dev/null" ''
	done
	gives "$two" 'csvderive -t d --keep= "x=cumsum(c)" "y=movsum(c,1d)" | tail -n 1' 222,112
}

@test "the spellings of SQL and awk mean what the usual ones do" {
	computes 'a\n1\n2\n' 'a=1' '1 0'
	computes 'a\n1\n2\n' 'a<>1' '0 1'
	computes 'a\n1\n2\n3\n' 'a>1&&a<3||a=1' '1 1 0'
	computes 'a\n1\n2\n' '!a>1' '1 0'
	computes 'a\n1\n2\n' 'a-lag(a)+0*coalesce(lag(a,1),0)' '"" 1'
	gives 'a\nx\n' "csvderive --keep= \"b=concat('it''s ', '\\\"', a)\"" 'b\n"it'"'"'s ""x"'
}

@test "in compares with each item as = does" {
	computes 'a\n1.0\nx\n007\n3\n""\n' 'a in (1, "x", 1+1)' '1 1 0 0 ""'
	computes 'a\n1\n2\n3\n' 'a*2 not in (2, 6)' '0 1 0'
	computes 'a\n1\n2\n2\n' 'if(a>1, a+0 in (7, prev(a)), 5)' '5 0 1'
	fails 'a\n1\n' "csvderive 'x=a in 1,2'" 2 'expected a list such as \(1, 2\) before "1,2"'
	fails 'a\n1\n' "csvderive 'x=a in (Oslo)'" 2 'no column.*Oslo.*put it in quotes'
}

@test "~ matches a regular expression" {
	computes 'a\nab\n b\n007\n""\n' 'a ~ "^(b|00)"' '0 1 1 ""'
	computes 'a\nЁж\ne\xcc\x81\n' 'upper(a) !~ "^É$"' '1 0'
	fails 'a\n1\n' "csvderive 'x=a~a'" 2 'regular expression in quotes'
	fails 'a\n1\n' "csvderive 'x=a~\"(\"'" 2 'cannot use the regular expression'
}

@test "a date needs no quotes, and then spans its day in a comparison" {
	local times='t\n2025-01-30 23:59\n2025-01-31T23:30-05:00\n2025-02-01\n'
	computes "$times" 't<=2025-01-31' '1 1 0'
	computes "$times" '2025-01-31=t' '0 1 0'
	computes "$times" 't>2025-01-30+1d' '0 0 1'
	computes "$times" 't in (2025-01-30, 2025-02-01)' '1 0 1'
	computes 't\n2025-02-03\n' 't-2025-01-31' 3
	computes 't\nsoon\n' 't=2025-01-31' 0
	fails 't\nsoon\n' "csvderive 'x=t<2025-01-31' >/dev/null" 2 'soon.* not a date'
	fails "$times" "csvderive 'x=t<2025-02-30'" 2 'there is no day 2025-02-30'
	fails "$times" "csvderive 'x=t<2025-02-03T10:00'" 2 'has a time in quotes'
	doubts '2025-01-31\n5\n' "csvderive --skip=0 'x=2025-01-31'" 'taken as a date, though'
}

@test "seconds reads a length of time, and workdays counts Mondays to Fridays" {
	computes 't\n0:30\n26:00:00\n00:04:30.25\nNA\n' 'seconds(t)' '1800 93600 270.25 ""'
	fails 't\n90\n' "csvderive 'x=seconds(t)' >/dev/null" 2 '"90" where h:mm or h:mm:ss is needed'
	# Counted on a calendar. The third pair runs backwards.
	computes 'a,b\n2025-03-07,2025-03-10\n2025-03-08,2025-03-09\n2025-03-14,2025-03-03\n1969-12-26,1970-01-06\n' \
		'workdays(a,b)' '1 0 -9 7'
}

@test "an unknown function gets one suggestion" {
	fails 'a\n1\n' "csvderive 'x=rond(a)'" 2 'no function "rond"; did you mean round\?'
	fails 'a\n1\n' "csvderive 'x=LN(a)'" 2 'did you mean log\?'
	fails 'a\n1\n' "csvderive 'x=sum(a)'" 2 'sum\(\) is for csvagg'
	fails 'a\n1\n' "csvderive 'x=quartile(a)'" 2 'weir-expr\(7\) lists them'
}

@test "prev by a duration needs that very time, and asof takes the latest value by then" {
	local days='d,x\n2025-02-27,a\n2025-02-28,\n2025-03-06,c\n2025-03-07,d\n2025-03-08,e\n2025-03-27,f\n2025-04-07,g\n'
	gives "$days" "csvderive -t d --keep= 'p=prev(x,7d)' 'a=asof(x,7d)' 'm=prev(x,1mo)' | paste -sd ' ' -" \
		'p,a,m ,, ,, a,a, ,a, ,a, ,e,a ,f,d'
	# A month before 29 March 09:00 is earlier than a month before 28 March 18:00.
	gives 't,x\n2025-02-28 08:00,1\n2025-02-28 12:00,2\n2025-03-28 18:00,3\n2025-03-29 09:00,4\n' \
		"csvderive -t t --keep= 'a=asof(x,1mo)' | tail -n 2" '2\n1'
	doubts 'd,x\n2025-01-01,1\n2025-01-01,2\n' "csvderive -t d 'p=asof(x,1d)'" 'repeats'
}

@test "diff and returns go back over a blank" {
	computes 'x\n100\nNA\n100.01\n0\n5\n' 'returns(x)' '"" "" 0.0001 -1 ""'
	computes 'x\n100\nNA\n100.01\n' 'diff(x)' '"" "" 0.01'
	computes 'x\n2025-02-27\n2025-03-02\n' 'diff(x)' '"" 3'
}

@test "movdrawdown takes only falls that lie within its window" {
	computes 'x\n100\n80\n60\n90\n\n81\n' 'movdrawdown(x,3)' '"" "" 40 25 0 10'
	computes 'x\n100.01\n100\n' 'movdrawdown(x,2)' '"" 0.00999900009999'
	stops 'x\n1\n-1\n' "csvderive 'w=movdrawdown(x,2)'" 'stdin:3: w has a negative level'
}

@test "dividing a difference of dates by 3600 is a doubt, since it is in days" {
	times='a,b\n2024-03-01 08:00,2024-03-01 14:00\n'
	doubts "$times" "csvderive 'h=(b-a)/3600'" 'in days, not seconds.*multiply by 24'
	doubts "$times" "csvagg 'mean((b-a)/60)'" 'divided by 60'
	doubts "$times" "csvfilter '(b-a)/3600>5'" 'in days'
	gives "$times" "csvderive --keep= 'h=(b-a)*24' 'x=round((b-a)/(1*3600))'" 'h,x\n6,0'
	gives 'a,b\n2024-01-01,2024-03-01\n' "csvderive --keep= 'n=(b-a)/60'" 'n\n1'
	gives 'a,b\n1709280000,1709301600\n' "csvderive --keep= 'h=(b-a)/3600'" 'h\n6'
}
