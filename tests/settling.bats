#!/usr/bin/env bats
# How a column's convention and type are settled.
# bats file_tags=threads

load common

@test "the look-ahead ends where it should" {
	local table='d,n\n03/04/2025,1\n2025-01-01,2\n01/13/2025,3\n'
	gives "$table" 'WEIR_LOOK_AHEAD=26 csvagg max:d' 2025-03-04
	fails "$table" 'WEIR_LOOK_AHEAD=25 csvagg max:d' 2 'stdin:2: .*no cell nearby'
	fails 'k,n\na,"1,234"\nb,7\nc,"1,5"\n' 'WEIR_LOOK_AHEAD=4 csvagg sum:n' 2 'stdin:4: .*line 2 was read with'
}

@test "a type that is learned past the look-ahead holds for every later block" {
	{ echo id,v && seq -f %.0f,NA 300000 && echo 0,x && seq -f %.0f,NA 200000; } >late.csv
	for threads in 1 2 3 4 6 8 8 8; do
		gives '' "WEIR_LOOK_AHEAD=1000 csvagg -j$threads count:v late.csv" 200001
	done
}
