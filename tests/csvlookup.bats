#!/usr/bin/env bats

load common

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
