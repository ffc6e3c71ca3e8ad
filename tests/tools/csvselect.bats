#!/usr/bin/env bats

load ../common

TABLE='id,Unit Price,2024,m1,m2\n1,2,3,4,5\n'

@test "names, positions, ranges, globs and renames" {
	gives "$TABLE" 'csvselect "m*,cost=unit_price,2024,@1,4-"' 'm1,m2,cost,2024,id,m1,m2\n4,5,2,3,1,4,5'
	gives "$TABLE" 'csvselect -x 2-4' 'id,m2\n1,5'
	gives '"a,b",c\n1,2\n' "csvselect 'c,\"a,b\"'" 'c,"a,b"\n2,1'
}

@test "-l needs only the header" {
	gives 'a;b c\n"open' 'csvselect -l' 'position,name\n1,a\n2,b c'
}

@test "a name that fits no column or two is an error" {
	fails "$TABLE" 'csvselect unit-prize' 2 'did you mean "Unit Price"'
	fails 'a,A \n1,2\n' 'csvselect " a"' 2 'column 1 and column 2'
	fails "$TABLE" 'csvselect id:number' 2 ':num :date'
}
