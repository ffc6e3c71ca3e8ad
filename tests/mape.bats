#!/usr/bin/env bats

load common

@test "a tie rounds away from zero, and nothing prints as -0.00" {
	gives 'y,p\n200,202.01\n' mape 1.01
	gives 'y,p\n200,202.01\n' 'mape -m mpe' -1.01
	gives 'y,p\n1,1.001\n' 'mape -m me' 0.00
}

@test "zero, negative and missing actuals are left out" {
	warns 'y,p\n10,9\n0,1\n-10,-7\n,1\n' 'mape -m mape,rows,skipped' 'mape,rows,skipped\n10.00,1,3' '1 row with a negative'
	gives 'y,p\n10,9\n-10,-7\n' 'mape --abs-actual' 20.00
	fails 'y,p\n0,1\n' 'mape --fail-above=1' 3 'no figure'
}

@test "several forecasts are scored on the same rows" {
	gives 'y,a,b\n10,9,8\n10,1,\n' 'mape -a y -f a,b' 'forecast,mape\na,10.00\nb,20.00'
}

@test "groups by period, in order" {
	gives 'd,y,p\n2025-04-01,10,9\n2025-03-31,10,8\n' 'mape -g d:quarter -a y -f p -p 0' 'd,mape\n2025-Q1,20\n2025-Q2,10'
}

@test "columns are not guessed where that could be wrong" {
	fails 'forecast,actual\n1,2\n' mape 2 '-a and -f'
	fails 'Budget,Actual\n1,2\n' mape 2 '-a and -f'
	fails 'a,b,c\n1,2,3\n' mape 2 'the header has "a", "b", "c"'
}
