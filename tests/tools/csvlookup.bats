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
	fails 'd\n2025-02-03\n' 'csvlookup -k d:day=month:month rates.csv' 2 'one cut'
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
