#!/usr/bin/env bats
# csvagg, csvderive, csvorder, csvlookup and csvshow. examples.bats runs them together.

load common

@test "csvagg: every function, of some values and of none" {
	gives 'g,v\na,0.1\na,0.2\na,0.6\na,0.1\nb,\n' \
		'csvagg -g g count,count:v,sum:v,mean:v,min:v,max:v,median:v,p90:v,first:v,last:v,distinct:v | sed 1d' \
		'a,4,4,1,0.25,0.1,0.6,0.15,0.48,0.1,0.1,3\nb,1,0,,,,,,,,,0'
	gives 'v\n1\n3\n' 'csvagg -p 3 s=sd:v,psd:v' 's,v_psd\n1.414,1.000'
}

@test "csvagg: groups sort by value only if all are numbers" {
	gives 'g,v\n10,1\n9,1\n' 'csvagg -g g count' 'g,count\n9,1\n10,1'
	gives 'g,v\n10,1\n9,1\nx,1\n' 'csvagg -g g count' 'g,count\n10,1\n9,1\nx,1'
	fails '' 'csvagg -g g in.csv' 2 'unknown aggregate "in.csv"'
}

@test "csvderive: exact decimals, empty cells, and the output's decimal mark" {
	gives 'a,b\n0.1,0.2\n1,0\n,1\n' 'csvderive s=a+b q=s/b' 'a,b,s,q\n0.1,0.2,0.3,1.5\n1,0,1,\n,1,,'
	gives 'a,b\n1,2\n' 'csvderive b=a*5 c=@2' 'a,b,c\n1,5,5'
	gives 'a;b\n1,5;3\n' "csvderive 'a=round(-a*b/2,1)'" 'a;b\n-2,3;3'
}

@test "csvderive: nesting has a limit" {
	nested() { printf 'x=%s1%s' "$(printf '(%.0s' $(seq "$1"))" "$(printf ')%.0s' $(seq "$1"))"; }
	gives 'a\n1\n' "csvderive '$(nested 100)'" 'a,x\n1,1'
	fails 'a\n1\n' "csvderive '$(nested 101)'" 2 'more than 100 deep'
}

@test "csvorder: stable, with missing cells last both ways" {
	gives 'k,n\n,1\n9,2\n10,3\n9.0,4\n' 'csvorder k:desc' 'k,n\n10,3\n9,2\n9.0,4\n,1'
	fails 'k,n\n1,1\nx,2\n' 'csvorder k' 2 'stdin:3: .*:text'
}

@test "csvorder: hundreds of runs merge under ulimit -n 64, and leave nothing" {
	mkdir tmp
	awk 'BEGIN { print "k,pad"; for (i = 0; i < 50000; i++) print i * 7919 % 50000 ",x" }' >big.csv
	(ulimit -n 64 && TMPDIR=tmp csvorder --memory=8K k big.csv) | cut -d, -f1 | sed 1d | cmp - <(seq 0 49999)
	[[ -z $(ls -A tmp) ]]
}

@test "csvlookup: partners, the lack of one, and clashing names" {
	printf 'id,v\n1,a\n02,b\n' >table.csv
	warns 'k,v\n1,x\n2,y\n' 'csvlookup -k k=id table.csv' 'k,v,v_2\n1,x,a\n2,y,' '1 row had no partner'
	gives 'k,v\n1,x\n2,y\n' 'csvlookup -k k=id --unmatched table.csv' 'k,v\n2,y'
	gives 'k,v\n2,y\n3,z\n' 'csvlookup -k k=id:num --inner table.csv' 'k,v,v_2\n2,y,b'
}

@test "csvlookup: a repeated key needs --all, and a number must keep its meaning" {
	printf 'k,v\n1,a\n1,b\n' >twice.csv
	fails 'k,n\n1,1\n' 'csvlookup -k k twice.csv' 2 'twice.csv:3: .*line 2.*--all'
	gives 'k,n\n1,1\n' 'csvlookup -k k --all twice.csv' 'k,n,v\n1,1,a\n1,1,b'
	printf 'k;v\n1;1,234\n' >german.csv
	fails 'k,n\n1,1\n' 'csvlookup -k k german.csv' 2 'another number'
	printf 'k\tv\n2\t1,5\n1\t1.250\n' >settled.tsv
	fails 'k,n\n1,1\n' 'csvlookup -k k settled.tsv' 2 'another number'
}

@test "csvshow: wide characters line up, and nothing in gives nothing out" {
	gives 'name,n\n東京,1\nOslo5,22\n' csvshow 'name    n\n-----  --\n東京    1\nOslo5  22'
	gives '' csvshow ''
	warns '50.00\n' 'csvshow --json' '' 'looks like data'
}

@test "csvshow: a cell stays text in every form" {
	gives 'a\n"\033[H\r"\n' 'csvshow | sed 1,2d' '\\x1b[H\\r'
	gives 'a,b\n<b>|[x](y),1\n' 'csvshow --markdown | sed 1,2d' '| &lt;b&gt;\\|\\[x\\](y) |   1 |'
	gives 'a\n"""\n\\"\n' 'csvshow --json' '{"a":"\\"\\n\\\\"}'
	gives '=a,b\n@SUM(1),-1.5\n' "csvshow --excel -D';'" "\xef\xbb\xbf'=a;b\r\n'@SUM(1);-1,5\r"
}
