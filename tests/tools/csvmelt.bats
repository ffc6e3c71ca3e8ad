#!/usr/bin/env bats

load ../common

WIDE='sku,jan,note,feb\nA,5,"x,y",\nB,NA,z,"2"\n'

@test "the other columns, then a name and a value, in the list's order" {
	gives "$WIDE" 'csvmelt feb,jan' 'sku,note,name,value\nA,"x,y",feb,\nA,"x,y",jan,5\nB,z,feb,2\nB,z,jan,NA'
	gives 'a\n1\n' 'csvmelt a' 'name,value\na,1'
	gives 'a,b\n' 'csvmelt b' 'a,name,value'
	gives '7,8,9\n' 'csvmelt --no-header 2-' '7,2,8\n7,3,9'
	gives 'k,1999,2000,2001\nx,1,2,3\n' 'csvmelt 1999-2000' 'k,2001,name,value\nx,3,1999,1\nx,3,2000,2'
}

@test "--into, --number, --drop-missing and new names" {
	gives "$WIDE" 'csvmelt jan,feb --drop-missing --number --into=t,qty' 'sku,note,t,qty\nA,"x,y",1,5\nB,z,2,2'
	gives 'k;a;b\nx;-1;0\n' 'csvmelt --drop-missing --na=-1 2025-01=a,2025-02=b' 'k;name;value\nx;2025-02;0'
}

@test "a clash of names is an error" {
	fails 'Name,a\nx,1\n' 'csvmelt a' 2 'two columns named "name".*--into'
	fails 'k,a\nx,1\n' 'csvmelt --into=v,V a' 2 'two columns named "V"'
	fails 'k,a\nx,1\n' 'csvmelt --into=v a' 2 'two names'
	gives 'k,value\nx,1\n' 'csvmelt value' 'k,name,value\nx,value,1'
}

@test "a column that would follow another's decimal mark is a doubt" {
	doubts 'k,a,b\nx,"0,5",1.250\ny,1,0.5\n' 'csvmelt a,b' 'column b: "1.250"'
}

@test "a column of totals among the melted ones is a doubt" {
	local sheet='sku,jan,feb,Total\nA,5,6,11\n'
	doubts "$sheet" 'csvmelt 2-' 'column Total .*--no-totals'
	gives "$sheet" 'csvmelt 2-3 | csvagg sum:value' 11
	gives "$sheet" 'csvmelt --no-totals 2- | csvagg sum:value' 22
	gives 'k,Total cost,Total sales,n\nA,1,2,3\n' 'csvmelt 2- | csvagg count' 3
}
