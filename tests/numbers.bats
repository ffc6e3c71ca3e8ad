#!/usr/bin/env bats
# How numbers are read, computed and printed.

load common

@test "each spelling of a number or a missing value" { "$BUILD/tests/unit/spellings"; }

@test "a rare spelling is read where a number is called for" {
	gives 'k,v\na,7-\nb,₹3\nc,20 CHF\nd,"=""15"""\ne,\\N\nf,--\ng,$-\n' 'csvagg sum:v' 31
	gives 'v\n9 kr\n10 kr\n' "csvfilter 'v>9'" 'v\n10 kr'
	gives 'v\n10 kr\n9 kr\n' 'csvorder v:num' 'v\n9 kr\n10 kr'
	fails 'v\n5 kg\n' 'csvagg sum:v' 2 'not a number'
}

@test "a rare spelling is text where the type is guessed" {
	gives 'v\n5\n5 kr\n' 'csvfilter v=5' 'v\n5'
	gives 'v\n9 kr\n9 CHF\n' 'csvagg first:v,distinct:v' 'v_first,v_distinct\n9 kr,2'
	gives 'v\nx\n--\n' 'csvagg count:v' 2
	gives 'v\n9 kr\n10 kr\n' 'csvagg -g v count' 'v,count\n10 kr,1\n9 kr,1'
}
