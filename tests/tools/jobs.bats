#!/usr/bin/env bats
# The three job scripts. tests/differential/jobs.py checks their arithmetic.
# shellcheck disable=SC2016 # the $ is data

load ../common

@test "query text is data" {
	for name in 007 a=b '$(touch ran) *' "it's" Центральный 'x and player=y'; do
		printf 'player,actual_moves,predicted_moves\n7,1,9\n%s,8,6\n' "$name" >data.csv
		[[ $(printf '%s\r\n' "$name" | player-mape) == 25.00 ]]
		printf 'date,area,opened_tickets\n2025-01-02,%s,6\n2025-01-01,%s,8\n2025-01-02,7,0\n' "$name" "$name" >data.csv
		[[ $(printf '%s\r\n2025-01-01\r\n2025-01-02' "$name" | ticket-drawdown) == 25.00 ]]
	done
	[[ ! -e ran ]]
}

@test "the table is the operand, else data.csv here, else beside the script" {
	mkdir beside
	cp "$BIN/player-mape" beside
	table() { printf 'player,actual_moves,predicted_moves\nA,10,%s\n' "$1"; }
	table 9 >beside/data.csv
	gives A beside/player-mape 10.00
	table 8 >data.csv
	gives A beside/player-mape 20.00
	table 7 >other.csv
	gives A 'beside/player-mape other.csv' 30.00
}

@test "a bad query or table gives a message and no figure" {
	fails '' 'player-mape --help' 2 '^usage: '
	fails 'North\n' "ticket-drawdown '$DATA/tickets.csv'" 2 'three lines'
	fails 'board 1 2\n' "team-cvmax '$DATA/matches.csv'" 2 'move_time_sec or errors'
	fails 'Nobody\n' "player-mape '$DATA/players.csv'" 3 'no figure'
	fails 'Anna\n' 'player-mape absent.csv' 2 absent.csv
}

@test "a script answers under WEIR_STRICT, where its tools have a doubt" {
	printf 'date,area,opened_tickets\n2025-01-01,A,8\n2025-01-01,A,6\n' >data.csv
	export WEIR_STRICT=1
	fails '' 'drawdown -c 3 data.csv' 2 repeats
	gives 'A\n2025-01-01\n2025-01-01\n' ticket-drawdown 25.00
}
