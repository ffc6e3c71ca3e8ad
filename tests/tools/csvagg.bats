#!/usr/bin/env bats

load ../common

@test "every function, of some values and of none" {
	gives 'g,v\na,0.1\na,0.2\na,0.6\na,0.1\nb,\n' \
		'csvagg -g g count,count:v,sum:v,mean:v,min:v,max:v,median:v,p90:v,first:v,last:v,distinct:v | sed 1d' \
		'a,4,4,1,0.25,0.1,0.6,0.15,0.48,0.1,0.1,3\nb,1,0,,,,,,,,,0'
	gives 'v\n1\n3\n' 'csvagg -p 3 s=sd:v,psd:v' 's,v_psd\n1.414,1.000'
}

@test "groups sort by value only if all are numbers" {
	gives 'g,v\n10,1\n9,1\n' 'csvagg -g g count' 'g,count\n9,1\n10,1'
	gives 'g,v\n10,1\n9,1\nx,1\n' 'csvagg -g g count' 'g,count\n10,1\n9,1\nx,1'
	fails '' 'csvagg -g g in.csv' 2 'in.csv is a file; give the aggregates first'
}

DAYS='d,area,v\n2025-03-03,N,1\n2025-03-03,N,2\n2025-03-05,N,4\n2025-03-04,S,8\n'

@test "--fill writes absent periods: 0 for counts and sums, else empty" {
	gives "$DAYS" 'csvagg -g area,d:day --fill count,sum:v,distinct:v,mean:v,last:v | sed 1d' \
		'N,2025-03-03,2,3,2,1.5,2\nN,2025-03-04,0,0,0,,\nN,2025-03-05,1,4,1,4,4\nS,2025-03-03,0,0,0,,\nS,2025-03-04,1,8,1,8,8\nS,2025-03-05,0,0,0,,'
	gives "$DAYS" 'csvagg -g d:day,area --fill=own count | sed 1d' \
		'2025-03-03,N,2\n2025-03-04,N,0\n2025-03-04,S,1\n2025-03-05,N,1'
	gives 'd,v\n2025-01-31,\n,5\n2025-03-01,1\n' 'csvagg -g d:month --fill sum:v' 'd,v_sum\n,5\n2025-01,\n2025-02,0\n2025-03,1'
}

@test "--fill's range drops what is outside, and covers all of TO" {
	gives "$DAYS" 'csvagg -g d:day --fill=2025-03-05..today --now=2025-03-06 count' 'd,count\n2025-03-05,1\n2025-03-06,0'
	gives "$DAYS" 'csvagg -g d:day --fill=..2025-03-03 count' 'd,count\n2025-03-03,2'
	gives "$DAYS" 'csvagg -g d:day --fill=2025-02..2025-03 count | csvagg count' 59
	gives "$DAYS" 'csvagg -g d:month --fill=2024..2025 count | csvagg count' 24
	gives 'd\n' 'csvagg -g d:hour --fill=2025-03-03..2025-03-03 count | csvagg count' 24
	gives 'd\n' 'csvagg --zone=Europe/Paris -g d:hour --fill=2025-03-30..2025-03-30 count | csvagg count' 23
	gives "$DAYS" 'csvagg -g area,d:day --fill=today..today --now=2025-04-01 count --fail-below=1 --only-failing; echo $?' \
		'area,d,count\nN,2025-04-01,0\nS,2025-04-01,0\n1'
	fails "$DAYS" 'csvagg -g d:day --fill=2026-01-01.. count' 3 'no period'
}

@test "--fill says what is wrong with it" {
	fails "$DAYS" 'csvagg -g area --fill count' 2 'just one column cut'
	fails "$DAYS" 'csvagg -g d:day,m=d:month --fill count' 2 'just one column cut'
	fails "$DAYS" 'csvagg -g d:day --fill=all count' 2 'own, or FROM..TO'
	fails "$DAYS" 'csvagg -g d:day --fill=soon.. count' 2 '"soon" is no date'
	fails "$DAYS" 'csvagg -g d:day --fill=03/04/2025.. count' 2 'day first or month first'
	fails "$DAYS" 'csvagg -g d:day --fill=2025-02..2025-01 count' 2 'later than'
	fails 't\n0001-01-01\n9999-01-01\n' 'csvagg -g t:1s --fill count' 2 '10 million'
}

@test "--across turns long into wide" {
	gives "$DAYS" 'csvagg -g d --across=area sum:v' 'd,N,S\n2025-03-03,3,\n2025-03-04,,8\n2025-03-05,4,'
	gives "$DAYS" 'csvagg --across=area count,t=sum:v' 'N_count,N_t,S_count,S_t\n3,7,1,8'
	gives "$DAYS" 'csvagg -g area --across=d:day count' 'area,2025-03-03,2025-03-04,2025-03-05\nN,2,0,1\nS,0,1,0'
	gives "$DAYS" 'csvfilter area=N | csvagg --across=d:day --fill sum:v' '2025-03-03,2025-03-04,2025-03-05\n3,0,4'
	gives 'k,n\nb,10\na,9\nb,"x,y"\n' 'csvagg -g k --across=n count' 'k,10,9,"x,y"\na,0,1,0\nb,1,0,1'
	gives 'k,n\nb,10\na,9\n' 'csvagg -g k --across=n count' 'k,9,10\na,1,0\nb,0,1'
	gives "$DAYS" 'csvagg -g d --across=area sum:v --fail-above=5 --only-failing; echo $?' 'd,N,S\n2025-03-04,,8\n1'
	fails "$DAYS" 'csvagg --across=1-2 count' 2 'takes one column'
	fails '' '{ echo n; seq 100001; } | csvagg --across=n count' 2 '100,000 columns'
}

@test "first and last go by -t, and doubt falling dates without it" {
	local newest_first='d,v\n2024-01-31,4\n2024-01-31,3\n2024-01-02,2\n2024-01-02,1\n2024-01-01,\n'
	gives "$newest_first" 'csvagg -t d first:v,last:v' 'v_first,v_last\n2,3'
	gives "$newest_first" 'csvagg -t d --ties=reverse first:v,last:v' 'v_first,v_last\n1,4'
	gives "$newest_first" 'csvagg --input-order last:v' 1
	gives "$newest_first" 'csvagg sum:v' 10
	doubts "$newest_first" 'csvagg last:v' 'newest row comes first.* -t'
	gives 'd,t,v\n2025-01-02,15:00,2\n2025-01-02,9:30,1\n' 'csvagg -t d,t last:v' 2
	fails 'd,v\n2025-01-01,1\n,2\n' 'csvagg -t d last:v' 2 'has no time'
}

@test "limits judge the first aggregate, and a quiet day is not above one" {
	gives 'ms\n5000\n' 'csvagg max:ms --fail-above=1000; echo $?' '5000\n1'
	gives 'ms\n5000\n' 'csvagg count,max:ms --fail-above=1000 --only-failing; echo $?' 0
	gives 'host\n' 'csvagg -g host count --fail-above=10 --only-failing; echo $?' 0
	fails 'host\n' 'csvagg -g host count --fail-below=10' 3 'no rows'
	fails "$DAYS" 'csvagg max:d --fail-above=1' 2 'is a date'
}

@test "cv, corr and slope" {
	gives 'v\n1\n3\n' 'csvagg cv:v' 50
	# Deviations: x -1,0,1 and y -2,-1,3. So sxy = 5, sxx = 2 and syy = 14.
	gives 'x,y\n1,1\n2,2\n9,\n3,6\n' 'csvagg -p 6 corr:x:y,slope:y:x' 'x_corr,y_slope\n0.944911,2.500000'
	gives 'x,y\n1,3\n2,2\n3,1\n' 'csvagg corr:x:y,slope:y:x' 'x_corr,y_slope\n-1,-1'
	gives 'x,y\n1,5\n2,5\n' 'csvagg corr:x:y,slope:y:x,slope:x:y' 'x_corr,y_slope,x_slope\n,0,'
	gives 'a:b,c:d\n1,2\n2,6\n' 'csvagg slope:c:d:a:b' 4
	gives 'x,y1,y2\n1000000000000001,1,2\n1000000000000002,2,6\n' 'csvagg "slope:y*:x"' 'y1_slope,y2_slope\n1,4'
	gives 'x,y,z\n1,1,2\n2,2,1\n' 'csvagg corr:x:y,corr:x:z' 'x_corr,x_z_corr\n1,-1'
	fails 'x,y\n1,1\n' 'csvagg corr:x' 2 'two columns'
}

@test "-i joins groups under their first spelling" {
	gives 's,n\nBacklog,1\nbacklog,2\nДа,4\nДА,8\n' 'csvagg -i -g s sum:n' 's,n_sum\nBacklog,3\nДа,12'
	doubts 's\nBacklog\nbacklog\n' 'csvagg -g s count' 'letter case.* -i'
	gives 's\nBacklog\nbacklog\n' 'csvagg -g s:text count' 's,count\nBacklog,1\nbacklog,1'
	gives 's\nMb\nMB\n' 'csvagg -g s count' 's,count\nMB,1\nMb,1'
}

@test "groups sort by --decimal's mark" {
	gives 'k;v\n1,500;1\n10,2;1\n2,250;1\n' 'csvagg --quiet --decimal=comma -g k count | sed 1d | tr -d \"' '1,500,1\n2,250,1\n10,2,1'
}

@test "groups named by dates sort by time, and keep their spelling" {
	gives 'd\n10/1/2025\nNA\n9/30/2025\n' 'csvagg -g d count' 'd,count\nNA,1\n9/30/2025,1\n10/1/2025,1'
	gives 'd\n01.10.2024\n30.09.2024\n' 'csvagg --across=d count' '30.09.2024,01.10.2024\n1,1'
	gives 'k,d\na,Jan 2025\na,Feb 2025\n' 'csvagg -g k,d count' 'k,d,count\na,Jan 2025,1\na,Feb 2025,1'
	gives 'd\n2025-01-01T01:00Z\n2025-01-01T02:00+05:00\n' 'csvagg -g d count | sed -n 2p' 2025-01-01T02:00+05:00,1
	gives 'd\n03022025\n30012025\n' 'csvagg --date-format=%d%m%Y -g d count' 'd,count\n30012025,1\n03022025,1'
	gives 'd\n10/1/2025\n9/30/2025\nsoon\n' 'csvagg -g d count | sed -n 2p' 10/1/2025,1
	gives 'd\n10/1/2025\n9/1/2025\n' 'csvagg -g d count' 'd,count\n9/1/2025,1\n10/1/2025,1'

	either='d,v\n02/01/2025,1\n01/03/2025,1\n'
	doubts "$either" 'csvagg -g d count' 'day or the month first'
	gives "$either" 'csvagg --date-order=dmy -g d count' 'd,count\n02/01/2025,1\n01/03/2025,1'
	gives "$either" 'csvagg -g d:text count' 'd,count\n01/03/2025,1\n02/01/2025,1'
	gives "${either}01/03/2025,2\n" 'cvmax -g d -c v' 01/03/2025
}

@test "a limit applies to a count of dates" {
	gives 'd\n2025-01-01\n2025-01-02\n' 'csvagg distinct:d --fail-below=2' 2
	gives 'd\n2025-01-01\n2025-01-02\n' 'csvagg count:d --fail-above=1; echo $?' '2\n1'
	fails 'd\n2025-01-01\n' 'csvagg last:d --fail-above=1' 2 'is a date'
}

@test "--fill adds no day that the zone skipped" {
	fill='csvagg --zone=Pacific/Apia -g t:day --fill count'
	gives 't\n2011-12-29T12:00\n2011-12-31T12:00\n' "$fill" 't,count\n2011-12-29,1\n2011-12-31,1'
	gives 't\n2011-12-30\n2011-12-31\n' "$fill" 't,count\n2011-12-30,1\n2011-12-31,1'
	gives 't\n2017-10-14\n2017-10-16\n' "${fill/Pacific\/Apia/America/Sao_Paulo}" 't,count\n2017-10-14,1\n2017-10-15,0\n2017-10-16,1'
}

# bats test_tags=threads
@test "many threads share a table of 200,000 groups with keys of 8 bytes" {
	awk 'BEGIN { print "k,j,v"; for (i = 0; i < 400000; i++) printf "k%07d,x,1\n", int(i / 4000) * 2000 + i % 2000 }' >t.csv
	export WEIR_CPUS=6
	[[ $(csvagg -g k count t.csv | grep -c ',2$') == 200000 ]]
	[[ $(csvagg -i -g k,j count t.csv | grep -c ',2$') == 200000 ]]
	[[ $(csvderive -g k 's=cumsum(v)' t.csv | grep -c ',2$') == 200000 ]]
	[[ $(drawdown -g k -c v --input-order --series t.csv | wc -l) -eq 400001 ]]
}

@test "groups named 1 and 1.0 raise a doubt, and :num joins them" {
	stores='store,k,x\n1.0,a,50\n10,a,1\n1,a,10\n,a,2\n2.50,a,3\n'
	doubts "$stores" 'csvagg -g store sum:x' '"1" and "1.0".*:num'
	doubts "$stores" 'csvagg -g store,k sum:x' '"1" and "1.0"'
	doubts "$stores" 'csvderive -g store "s=cumsum(x)"' '"1" and "1.0"'
	gives "$stores" 'csvagg -g store:num s=sum:x' 'store,s\n,2\n1,60\n2.5,3\n10,1'
	gives "$stores" 'csvagg -g k,store:num s=sum:x | sed -n 3p' a,1,60
	gives "$stores" 'csvagg -g store:text count | sed -n 3,4p' '1,1\n1.0,1'
	gives 'v\n1.1\n1.10\n007\n7\n2.0\n' 'csvagg -g v count | grep -c ,1' 5
	fails 'v\nx\n' 'csvagg -g v:num count' 2 'not a number'

	printf 'n,k\n"1,234",a\n1.5,a\n' >point.csv
	printf 'n,k\n"1,234",a\n"1,5",a\n' >comma.csv
	gives '' 'csvagg -g n:num count point.csv comma.csv' 'n,count\n1.234,1\n1.5,2\n1234,1'
}

ORDERS='day,shop,Unit Price,qty\n2025-03-03,a,3.20,41\n2025-03-05,b,3.40,88\n2025-03-04,a,4.50,12\n2025-03-06,c,2,\n'

@test "a call on one column is that column's aggregate, under the same heading" {
	gives "$ORDERS" "csvagg 'sum(qty), avg(Unit Price),count()' max:day 'count(*)' 'p50({qty})' in.csv" \
		'qty_sum,Unit Price_mean,count,day_max,count,qty_p50\n141,3.275,4,2025-03-06,4,41'
	gives "$ORDERS" "csvagg 'count(distinct shop),prod:qty'" 'shop_distinct,qty_prod\n3,43296'
	gives 'a,b,a_b\n5,3,100\n' "csvagg 'sum(a-b)'" 2
	gives 'x (y),b\n5,3\n' "csvagg 'sum:x (y),n (all)=count,m (all)=sum(b*2)'" 'x (y)_sum,n (all),m (all)\n5,1,6'
	gives "$ORDERS" "cp in.csv 'sum(qty)'; csvagg count 'sum(qty)' </dev/null" 4
	fails "$ORDERS" "csvagg count 'data (1).csv'" 2 'data \(1\).csv: cannot open'
}

@test "a call takes any expression of one row" {
	gives "$ORDERS" "csvagg -g shop 'sum(qty*unit_price),big=sum(qty>20),max(max(qty,50))'" \
		'shop,sum(qty*unit_price),big,"max(max(qty,50))"\na,185.2,1,50\nb,299.2,1,88\nc,,,'
	gives "$ORDERS" "csvagg \"n=sum(shop in ('a', 'x,y)'))\"" 2
	gives "$ORDERS" "csvagg 'min(day+1mo)'" 2025-04-03
	gives "$ORDERS" "csvagg -t day 'last(upper(shop))' 'first(qty*2)' 'count(qty+1)' | sed 1d" C,82,3
	gives 'a\n1234567890.1234567\n0.1\n' "csvagg 'sum(a*a)'" 1524157875323883455.27596755677489
	gives 'a\n1234567890.1234567\n0.1\n' "csvagg 'max(a*a)'" 1524157875323883455.26596755677489
	gives 'a\n1\nx\n3\n' "csvagg --skip-bad --quiet 'sum(a*2)'" 8
	fails 'a\n1\n2025-01-01\n' "csvagg 'max(a+0)'" 2 'both numbers and dates'
	fails 'a\n2025-01-01\n' "csvagg 'sum(a+0)'" 2 'date .* where a number is needed'
	doubts 'a,2023\n1,5\n' "csvagg 'sum(2023)'" '2023 is taken as a number'
}

@test "arithmetic outside the calls is done for each group" {
	gives 'k;v\na;1,500\na;2,25\n' "csvagg 'last(v)/first(v)-1'" 0.5
	gives "$ORDERS" "csvagg 'max(day)-min(day)' 'last(day)-first(day)' 'max(sum(qty),200)' | sed 1d" 3,3,200
	gives "$ORDERS" "csvagg -g shop \"class=if(sum(qty)>60,'A','B')\"" 'shop,class\na,B\nb,A\nc,B'
	gives "$ORDERS" "csvagg -g day:day --fill=2025-03-06..2025-03-07 'n=count()+prod(qty)'" 'day,n\n2025-03-06,\n2025-03-07,1'
	gives "$ORDERS" "csvagg -g day:month --across=shop 'count()*10'" 'day,a,b,c\n2025-03,20,10,10'
	gives 'v\n1.005\n' "csvagg -p 2 'sum(v)/count()'" 1.01
	gives '' "seq 0 3000 | csvagg --header=v -g v 'x=sum(v)*2' | csvagg sum:x" 9003000
	fails "$ORDERS" "csvagg 'max(day)+1' --fail-above=3" 2 'first aggregate is a date'
}

@test "a mistake in a formula is named" {
	fails "$ORDERS" "csvagg 'sum(qty)*day'" 2 'column day is outside any aggregate'
	fails "$ORDERS" "csvagg 'sum(qty-mean(qty))'" 2 'mean\(\) is inside another aggregate'
	fails "$ORDERS" "csvagg 'sum(qty-prev(qty))'" 2 'csvderive'
	fails "$ORDERS" "csvagg 'sum:qty*2'" 2 "write 'sum\\(qty\\*2\\)'"
	fails "$ORDERS" "csvagg 'summ(qty)'" 2 'did you mean sum\?'
	fails "$ORDERS" "csvagg 'sum(qty'" 2 'expected \) at the end'
	fails "$ORDERS" "csvagg 'sum(qty)),count'" 2 'expected an operator before "\)"'
	fails "$ORDERS" "csvagg 'sum(qty+)'" 2 'in "qty\+", expected a number'
	fails "$ORDERS" "csvagg 'corr(qty)'" 2 'two arguments'
	fails "$ORDERS" "csvagg 'abs(1)'" 2 'no aggregate'
}

@test "--sample makes cv divide by n - 1" {
	# The mean is 4, and the squared deviations add up to 8.
	gives 'v\n2\n4\n6\n' "csvagg --sample 'cv:v,x=cv(v+0)'" 'v_cv,x\n50,50'
}

@test "first and last keep texts of any length" {
	local long=0123456789012345678901x
	gives "k,v\na,$long\nb,${long}y\na,${long}yz\nb,short\n" 'csvagg -g k first:v,last:v | sed 1d' "a,$long,${long}yz\nb,${long}y,short"
}

# bats test_tags=threads
@test "states survive the growth of a large table, and groups that come back" {
	{ echo k,v && seq -f %.0f,1 200000 | sed 'p;p;p;p;p;p;p;p;p' && seq -f %.0f,5 1000 1000 200000; } >runs.csv
	gives '' 'csvagg -g k s=sum:v,d=distinct:v,l=last:v runs.csv | csvagg -g s,d,l count' 's,d,l,count\n10,1,1,199800\n15,2,5,200'
}

@test "--describe gives each column's type, counts, range and an example" {
	gives 'd,k,v,w,e\n31/01/2025,a,1.5,7,\n02/01/2025,a,NA,soon,\n,b,4,9,\n' 'csvagg --describe | sed 1d' \
		'd,date,2,1,2,2025-01-02,2025-01-31,,31/01/2025\nk,text,3,0,2,,,,a\nv,number,2,1,2,1.5,4,2.75,1.5\nw,text,3,0,3,,,,soon\ne,empty,0,3,0,,,,'
	gives 'k;v\na;1.234\nb;2,5\n' 'csvagg --describe -p 1 | csvfilter column=v | csvselect min,max,mean' 'min,max,mean\n2.5,1234.0,618.3'
	gives '' '(echo v; seq 10000) | csvagg --describe | csvselect distinct' 'distinct\n10000'
	gives '' '(echo v; seq 10001) | csvagg --describe | csvselect distinct,max' 'distinct,max\n,10001'
	doubts 'k,v\na,1\nb,2\nTotal,3\n' 'csvagg --describe' 'looks like a total'
	fails 'v\n1\n' 'csvagg --describe -g v' 2 'whole table'
}

@test "--describe leaves out the figures that it cannot be sure of, and goes on" {
	warns 'd\n03/04/2025\n' 'csvagg --describe | sed 1d' 'd,date,1,0,1,,,,03/04/2025' 'give --date-order'
	gives 'd\n03/04/2025\n' 'csvagg --describe --date-order=mdy | csvselect min' 'min\n2025-03-04'
	gives 'k,v\na,"1,234"\n' 'csvagg --describe --decimal=comma | csvfilter column=v | csvselect min' 'min\n1.234'
	warns 'v\n1.5\n"2,5"\n' 'csvagg --describe | sed 1d' 'v,number,2,0,2,,,,1.5' 'mixes decimal marks'
	warns 'v\n€1\n£2\n' 'csvagg --describe | sed 1d' 'v,number,2,0,2,,,,€1' 'currencies'
}
