#!/usr/bin/env bats

load common

@test "exact decimals, empty cells, and the output's decimal mark" {
	gives 'a,b\n0.1,0.2\n1,0\n,1\n' 'csvderive s=a+b q=s/b' 'a,b,s,q\n0.1,0.2,0.3,1.5\n1,0,1,\n,1,,'
	gives 'a,b\n1,2\n' 'csvderive b=a*5 c=@2' 'a,b,c\n1,5,5'
	gives 'a;b\n1,5;3\n' "csvderive 'a=round(-a*b/2,1)'" 'a;b\n-2,3;3'
}

@test "nesting has a limit" {
	nested() { printf 'x=%s1%s' "$(printf '(%.0s' $(seq "$1"))" "$(printf ')%.0s' $(seq "$1"))"; }
	gives 'a\n1\n' "csvderive '$(nested 100)'" 'a,x\n1,1'
	fails 'a\n1\n' "csvderive '$(nested 101)'" 2 'more than 100 deep'
}
