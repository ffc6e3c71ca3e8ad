#!/usr/bin/env bats

load ../common

@test "partners, the lack of one, and clashing names" {
	printf 'id,v\n1,a\n02,b\n' >table.csv
	warns 'k,v\n1,x\n2,y\n' 'csvlookup -k k=id table.csv' 'k,v,v_2\n1,x,a\n2,y,' '1 row had no partner'
	gives 'k,v\n1,x\n2,y\n' 'csvlookup -k k=id --unmatched table.csv' 'k,v\n2,y'
	gives 'k,v\n2,y\n3,z\n' 'csvlookup -k k=id:num --inner table.csv' 'k,v,v_2\n2,y,b'
}

@test "a repeated key needs --all, and a number must keep its meaning" {
	printf 'k,v\n1,a\n1,b\n' >twice.csv
	fails 'k,n\n1,1\n' 'csvlookup -k k twice.csv' 2 'twice.csv:3: .*line 2.*--all'
	gives 'k,n\n1,1\n' 'csvlookup -k k --all twice.csv' 'k,n,v\n1,1,a\n1,1,b'
	printf 'k;v\n1;1,234\n' >german.csv
	fails 'k,n\n1,1\n' 'csvlookup -k k german.csv' 2 'another number'
	printf 'k\tv\n2\t1,5\n1\t1.250\n' >settled.tsv
	fails 'k,n\n1,1\n' 'csvlookup -k k settled.tsv' 2 'another number'
}

@test "-i joins keys in any letter case" {
	printf 'k,v\nOslo,1\nМОСКВА,2\n' >table.csv
	gives 'k\nOSLO\n oslo\nМосква\n' 'csvlookup -i -k k table.csv' 'k,v\nOSLO,1\n oslo,1\nМосква,2'
	gives 'k\nOSLO\n' 'csvlookup --unmatched -k k:text table.csv' 'k\nOSLO'
	fails 'k,v\na,1\nA,2\n' 'csvlookup -i -k k in.csv table.csv' 2 'repeats the key of line 2'
}

@test "a key may be cut to a period, on either side" {
	printf 'month,rate\n2025-01,5\n2025-02,6\n' >rates.csv
	gives 'd\n2025-02-28 23:00\n31.01.2025\n' 'csvlookup -k d:month=month rates.csv' 'd,rate\n2025-02-28 23:00,6\n31.01.2025,5'
	gives 'd\n2025-02-03\n' 'csvlookup -k d=month:month rates.csv' 'd,rate\n2025-02-03,6'
	fails 'd\n2025-02-03\n' 'csvlookup -k d:year=month rates.csv' 2 'repeats the key'
	fails 'd\n2025-02-03\n' 'csvlookup -k d:day=month:month rates.csv' 2 'only one period'
	fails 'd\n2025-02-03\n' 'csvlookup -k d:day=month:num rates.csv' 2 'one type'
}

@test "either table's decimal marks may mislead about the other's" {
	printf 'k,price\na,1.250\nb,2\n' >prices.csv
	doubts 'k,share\na,"0,5"\n' 'csvlookup -k k prices.csv' 'column price: "1.250".*other columns'
	gives 'k,share\nb,"0,5"\n' 'csvlookup -k k prices.csv' 'k,share,price\nb,"0,5",2'
	printf 'k,price\na,0.5\n' >prices.csv
	doubts 'k;n\na;1,250\n' 'csvlookup -k k prices.csv' 'column n: "1,250".*other columns'
	gives 'k,n\na,1.250\n' 'csvlookup -k k prices.csv' 'k,n,price\na,1.250,0.5'
}

@test "--all writes any number of rows in bounded memory" {
	needs_memory_limit
	{ echo g,x && seq -f a,%.0f 5000; } >table.csv
	{ echo g,n && seq -f a,%.0f 1200; } >in.csv
	within 40 csvlookup --all -k g table.csv in.csv | cksum >got
	awk 'BEGIN { print "g,n,x"; for (n = 1; n <= 1200; n++) for (x = 1; x <= 5000; x++) print "a," n "," x }' | cksum | cmp - got
}

@test "no partner at all raises a doubt if another reading of the keys would find one" {
	printf 'sku,day,n,p\nab,2025-03-04,-7,2\nab,2025-03-05,0,2\n' >f.csv
	doubts 'sku,day\nab,04.03.2025\n' 'csvlookup -k sku,day f.csv' 'would with day:date;'
	doubts 'sku,day\nAB,03/04/2025\n' 'csvlookup --inner -k sku,day f.csv' 'would with -i and day:date;'
	doubts 'n\n-7.0\n' 'csvlookup --unmatched -k n f.csv' 'would with n:num;'
	doubts 'n,day,sku\n-7.0,4 Mar 2025,Ab\n' 'csvlookup -k n:num,day:date,sku f.csv' 'would with -i;'
	doubts 'n,sku\n0.0,Ab\n' 'csvlookup -k n:num,sku f.csv' 'would with -i;'
	gives 'n\n-7.0\n' 'csvlookup --unmatched -k n:text f.csv' 'n\n-7.0'
	gives 'n\n-7.0\n0\n' 'csvlookup --unmatched -k n f.csv' 'n\n-7.0'
	gives 'sku,day\ncd,04.03.2025\n' 'csvlookup --unmatched -k sku,day f.csv' 'sku,day\ncd,04.03.2025'
}

@test "--asof takes the latest row at or before the time, within the key" {
	printf 'ccy,on,rate\nEUR,2025-03-07,8\nGBP,2025-03-03,27\nEUR,,9\nEUR,03.03.2025,5\n' >fx.csv
	local deals='day,ccy\n2025-03-09,EUR\n2025-03-02,EUR\n2025-03-03,EUR\n,EUR\n2025-03-08 12:00,GBP\n'
	warns "$deals" 'csvlookup --date-order=dmy -k ccy --asof=day=on fx.csv | csvselect rate | paste -s -' 'rate\t8\t""\t5\t""\t27' '2 rows had no'
	gives "$deals" 'csvlookup --date-order=dmy -k ccy --asof=day=on --within=2d --inner fx.csv' 'day,ccy,rate\n2025-03-09,EUR,8\n2025-03-03,EUR,5'
	gives 'on,ccy\n20250308,EUR\n' 'csvlookup --date-order=dmy -k ccy --asof=on fx.csv' 'on,ccy,rate\n20250308,EUR,8'
	fails "$deals" 'csvlookup --date-order=dmy --asof=day=on fx.csv' 2 'fx.csv:5: the row repeats the time of line 3; .* -k'
	fails "$deals" 'csvlookup -k ccy --within=2d fx.csv' 2 'needs --asof'
}

@test "--asof takes numbers too, but not numbers against dates" {
	printf 'from,price\n100,7\n0,9\n9.5,8\n' >tiers.csv
	gives 'from\n5\n10\n250\n' 'csvlookup --asof=from tiers.csv' 'from,price\n5,9\n10,8\n250,7'
	fails 'from\n2025-01-31\n' 'csvlookup --asof=from tiers.csv >/dev/null' 2 "table's times are numbers"
	printf 'd,v\n30012025,1\n01022025,2\n15022025,3\n' >packed.csv
	doubts 'd\n20022025\n' 'csvlookup --asof=d packed.csv' 'reads as dates with --date-format'
}

@test "--outer adds the table's unused rows, with their keys in the input's columns" {
	printf 'f,item\n90,"B, large"\n10,A\n7,\n' >plan.csv
	gives 'y,sku,z\n1,A,2\n3,C,4\n' 'csvlookup --outer -k sku=item plan.csv' 'y,sku,z,f\n1,A,2,10\n3,C,4,\n,"B, large",,90\n,,,7'
	gives 'y;sku\n' 'csvlookup --outer --inner -k sku=item plan.csv' 'y;sku;f\n;B, large;90\n;A;10\n;;7'
}

# bats test_tags=threads
@test "a repeated key is found in a large table, with the lines of both rows" {
	{ printf 'k,v\n0,"two\nlines"\n\n' && seq -f '%.0f,x' 150000; } >table.csv
	gives 'k\n150000\n' 'csvlookup -k k table.csv' 'k,v\n150000,x'
	printf '7,y\n5,y\n' >>table.csv
	fails 'k\n1\n' 'csvlookup -k k table.csv' 2 'table.csv:150005: column k: "7" repeats the key of line 11;'
}
