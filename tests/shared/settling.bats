#!/usr/bin/env bats
# How a column's convention and type are settled.
# bats file_tags=threads

load ../common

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

@test "a column that cannot settle itself follows the others, if they agree" {
	gives 'n;p\n1.200;7\n900;0,25\n' 'csvagg sum:n' 2100
	gives 'n;p\n1,200;7\n900;0.25\n' 'csvagg sum:n' 2100
	gives 'n\tp\n1.200\t0,5\n900\t1\n' 'csvagg sum:n' 2100
	gives 'a,b\n02/04/2025,01/03/2025\n,28/03/2025\n' 'csvagg max:a' 2025-04-02
	gives 'n;p\n1.200;0,5\n0.5;1\n' 'csvagg sum:n' 1.7
	fails 'n;p;q\n1.200;0,5;0.5\n' 'csvagg sum:n' 2 'no cell nearby'
	printf 'n;p\n1.200;1\n' >second.csv
	fails 'n;p\n1.200;0,5\n' 'csvagg sum:n - second.csv' 2 'second.csv:2: .*no cell nearby'
}

@test "only early rows overrule the separator, and against commas it is a doubt" {
	local late="{ echo 'n;p'; yes '1,200;1' | head -n \$1; echo '0;0.5'; } | csvagg sum:n"
	gives '' "set -- 199; set +o pipefail; $late" 238800
	warns '' "set -- 200; set +o pipefail; $late" 240 'read with a decimal comma'
	warns 'n,p\n990,"0,5"\n1.050,1\n' 'csvagg sum:n' 2040 'stdin:3: .*decimal comma'
	doubts 'n,p\n"1,050","0,5"\n' 'csvagg sum:n' 'stdin:2: .*--decimal'
	doubts 'n,p\n1.050,1\n990,"0,5"\n' 'csvagg sum:n' 'stdin:2: .*other columns have a decimal comma'
	gives 'n,p\n1.050,"0,5"\n0.5,1\n' 'csvagg sum:n' 1.55
	gives 'n,p\n1.050,"0,5"\n' 'csvagg --decimal=point sum:n' 1.05
}

@test "a wide row settles each column its own way" {
	columns() { for _ in {1..10}; do printf '%s;' "$@"; done && echo; }
	{ seq -f m%.0f 41 | paste -sd ';' - && columns 1.200 1.200 NA 7 && columns 0,5 0.5 2,5 1; } >wide.csv
	gives '' "csvagg sum:1-40 wide.csv | tail -n 1" "$(columns 1200.5 1.7 2.5 8 | tr ';' , | sed 's/,$//')"
	gives '' "csvagg max:1-40 wide.csv | tail -n 1" "$(columns 1200 1.2 2.5 7 | tr ';' , | sed 's/,$//')"
	sed '2s/7;$/x;/' wide.csv >bad.csv
	fails '' 'csvagg sum:1-40 bad.csv' 2 'bad.csv:2: column m40: "x"'
}

@test "one look-ahead serves every column, and goes on from where it stopped" {
	local table='a,b\n03/04/2025,\n,05/06/2025\n13/01/2025,\n,\n,01/13/2025\n'
	for size in 0 1 5 30; do
		gives "$table" "WEIR_READ_SIZE=$size WEIR_LOOK_AHEAD=26 csvagg max:a,max:b" 'a_max,b_max\n2025-04-03,2025-05-06'
	done
	fails 'd,n\n03/04/2025,1\nEnd,1\n13/04/2025,1\n' 'csvagg --until=End max:d' 2 'no cell nearby'
}

@test "1,234 among whole numbers between semicolons raises a doubt" {
	doubts 'id;sec\na;19\nb;3,591\nc;127\n' 'csvagg sum:sec' 'decimal comma.*--decimal'
	gives 'id;sec\na;19\nb;3,591\nc;127\n' 'csvagg --decimal=point sum:sec' 3737
	gives 'id;sec\na;19\nb;3,591\nc;1,5\n' 'csvagg sum:sec' 24.091
	gives 'id;sec\na;1,001\nb;3,591\n' 'csvagg sum:sec' 4.592
	gives 'kg;sec\n1,5;19\n2,5;3,591\n' 'csvagg sum:sec' 22.591
}
