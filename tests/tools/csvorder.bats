#!/usr/bin/env bats
# bats file_tags=threads

load ../common

@test "stable, with missing cells last both ways" {
	gives 'k,n\n,1\n9,2\n10,3\n9.0,4\n' 'csvorder k:desc' 'k,n\n10,3\n9,2\n9.0,4\n,1'
	fails 'k,n\n1,1\nx,2\n' 'csvorder k' 2 'stdin:3: .*:text'
}

@test "hundreds of runs merge under ulimit -n 64, and leave nothing" {
	mkdir tmp
	awk 'BEGIN { print "k,pad"; for (i = 0; i < 50000; i++) print i * 7919 % 50000 ",x" }' >big.csv
	(ulimit -n 64 && TMPDIR=tmp csvorder --memory=8K k big.csv) | cut -d, -f1 | sed 1d | cmp - <(seq 0 49999)
	[[ -z $(ls -A tmp) ]]
}

@test "a doubt where a first cell makes text of numbers or dates" {
	doubts 'k,v\na,?\nb,900\nc,1000\n' 'csvorder v:desc --top=1' 'stdin:2: column v: "\?".*:num'
	doubts 'd\nsoon\n02.01.2025\nNA\nNA\n01.02.2025\n' 'csvorder d' 'sort as text'
	warns 'v\n9 kr\n10 kr\n' 'csvorder v' 'v\n10 kr\n9 kr' 'sort as text'
	doubts 'd\n2016 Jan\n2015 Feb\n' 'csvorder d' 'sort as text'
	fails 'v\n?\n2\n1\n' 'csvorder --strict v | csvagg count' 2 'sort as text'
	gives 'v\n9 kr\n10 kr\n' 'csvorder v:num' 'v\n9 kr\n10 kr'
	gives 'v\n?\n9\n10\n' 'csvorder v:text' 'v\n10\n9\n?'
	gives 'v\nx\n9\n' 'csvorder v' 'v\n9\nx'
	{ echo v && seq -f x%.0f 100 && seq 900; } >late.csv
	gives '' 'csvorder --top=1 v late.csv' 'v\n1'
}

@test "--top prunes as it goes: ties stay in order, and nothing spills" {
	awk 'BEGIN { print "k,n"; for (i = 0; i < 60000; i++) print int((60000 - i) / 300) + i % 3 "," i }' >big.csv
	for top in 1 150 2500; do
		TMPDIR=absent csvorder --memory=1M --top=$top k big.csv | sed 1d >got
		sed 1d big.csv | sort -s -t, -k1,1n | sed -n "1,${top}p" | cmp - got
	done
	TMPDIR=absent run -2 csvorder --memory=1M k big.csv
}

@test "threads share the sort of many rows, and ties stay in order" {
	awk 'BEGIN { for (i = 0; i < 200000; i++) printf "%s%x,%d\n", i % 3 ? "a/long/shared/start/" : "", 30000 * rand(), i }' >rows
	LC_ALL=C sort -s -t , -k 1,1 rows >wanted
	for threads in 1 2 5; do
		WEIR_CPUS=5 csvorder -j "$threads" --no-header 1:text rows | cmp - wanted
	done
}

@test "-r turns every key round, but not missing cells or ties" {
	gives 'k,v,w\na,1,1\nb,,1\nc,3,2\nd,3,1\ne,3,1\n' "csvorder -r v,w:desc | csvselect k | paste -sd ' ' -" 'k d e c a b'
}

@test "-g with --top keeps the first rows of each group, in the order of the keys" {
	gives 'k,m,e\na,x,3\nb,x,1\na,y,2\nb,y,1\na,z,9\n' 'csvorder -g k --top=2 e' 'k,m,e\nb,x,1\nb,y,1\na,y,2\na,x,3'
	gives 'k,e\nOslo,2\nOSLO,1\n' 'csvorder -g k -i --top=1 e' 'k,e\nOSLO,1'
	doubts 'k,e\nOslo,2\nOSLO,1\n' 'csvorder -g k --top=1 e' 'differs from "Oslo" only in letter case'
	fails 'k,e\n' 'csvorder -g k e' 2 'needs --top'
}

@test "-g with --top holds only the rows that it may write" {
	needs_memory_limit
	{ echo k,v && seq -f a,%.0f 1000000 && echo b,5; } >long.csv
	[[ $(TMPDIR=/nowhere within 30 csvorder -g k --top=1 v:desc long.csv) == $'k,v\na,1000000\nb,5' ]]
}
