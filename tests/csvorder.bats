#!/usr/bin/env bats
# bats file_tags=threads

load common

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
