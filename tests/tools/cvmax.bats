#!/usr/bin/env bats

load ../common

TABLE='g,v\nb,1\nb,3\na,0.1\na,0.3\nc,4\nc,6\nd,5\n'

@test "equal CVs tie, and the first name wins" {
	gives "$TABLE" cvmax a
	gives "$TABLE" 'cvmax --value' 50.00
}

@test "the table, and the options that narrow it" {
	gives "$TABLE" 'cvmax --top=3' 'g,rows,mean,psd,cv\na,2,0.2,0.1,50.00\nb,2,2,1,50.00\nc,2,5,1,20.00'
	gives "$TABLE" 'cvmax --min' d
	gives "$TABLE" 'cvmax --min --min-rows=2' c
	gives "$TABLE" 'cvmax --min --sample --value' 28.28
}

@test "a mean that is not positive has no CV" {
	warns 'g,v\na,-1\na,1\nb,2\n' cvmax b 'left out 1 group .*"a"'
	fails 'g,v\na,0\n' cvmax 3 'no figure'
}

@test "one name is a plain line, and several are CSV" {
	gives 'g,h,v\n"a,b",c,1\n' 'cvmax -g g -c v' a,b
	gives 'g,h,v\n"a,b",c,1\n' 'cvmax -g g,h -c v' '"a,b",c'
}

@test "values too far apart for exact sums still give their CV" {
	gives 'g,v\na,1000000.0000000001\na,1000002.0000000001\na,0.00000000000000000001\n' 'cvmax --value' 70.71
}
