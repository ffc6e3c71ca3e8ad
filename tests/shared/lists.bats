#!/usr/bin/env bats
# Lists of columns.

load ../common

YEARS='land,1960,1961,1962,note\nA,1,2,3,x\n'

@test "a range that cannot be positions runs between names" {
	gives "$YEARS" 'csvselect 1960-1961' '1960,1961\n1,2'
	gives "$YEARS" 'csvselect land,1962-' 'land,1962,note\nA,3,x'
	gives "$YEARS" 'csvagg sum:1961-1962' '1961_sum,1962_sum\n2,3'
	gives '2025,2024,2023\n1,2,3\n' 'csvselect 2025-2024' '2025,2024\n1,2'
	gives 'h,0,1\na,b,c\n' 'csvselect 0-1' '0,1\nb,c'
}

@test "a range that can be positions is positions" {
	gives 'id,1,2,3\na,b,c,d\n' 'csvselect --skip=0 1-2' 'id,1\na,b'
}

@test "a bad range of names says what is wrong" {
	fails "$YEARS" 'csvselect 1962-1960' 2 '"1962" comes after "1960"'
	fails "$YEARS" 'csvselect 1960-1970' 2 'no column "1970"'
	fails "$YEARS" 'csvselect 1960-3' 2 'does not run upward'
}
