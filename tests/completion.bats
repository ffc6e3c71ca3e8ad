#!/usr/bin/env bats
# Presses Tab in real shells, and runs the line that results.
# shellcheck disable=SC2016 # the $ and ` are for the shells under test

load common
load terminal

start_shell() {
	command -v "$1" >/dev/null || skip "$1 is not installed"
	printf '%s\n' 'when,unit price,$(touch ran),`touch ran`,Цена,it'\''s!,"net, EUR"' \
		2025-01-31,1,2,3,4,5,6 2025-02-01,7,8,9,10,11,12 >odd.csv
	cp "$DATA"/{players,export}.csv .
	local scripts=$ROOT/completions
	case $1 in
	bash)
		echo "PS1='ready> '; . '$scripts/weir.bash'" >rc
		open_terminal "HOME='$PWD' bash --rcfile rc"
		;;
	zsh)
		echo "PS1='ready> '; fpath=('$scripts' \$fpath); bindkey -e; autoload compinit; compinit -u" >.zshrc
		open_terminal "HOME='$PWD' zsh -d"
		;;
	fish)
		echo "function fish_prompt; echo 'ready> '; end; set fish_autosuggestion_enabled 0; source '$scripts/weir.fish'" >rc
		mkdir -p .local/share/fish/generated_completions
		open_terminal "HOME='$PWD' fish -C 'source rc'"
		;;
	esac
	eventually shows 'ready>'
}

# tab BEFORE AFTER SEEN: presses Tab between the two, and waits to see that.
tab() {
	type_in "$1$2"
	if [[ -n $2 ]]; then press -N "${#2}" Left; fi
	press Tab
	eventually shows "$3"
}

# yields OUTPUT [MORE]: types more at the cursor, and runs the line.
yields() {
	rm -f out
	type_in "${2-}"
	press C-e
	type_in ' -o out; clear'
	press Enter
	await out
	run cat out
	printed "$1"
	eventually cleared
}

cleared() { ! shows clear; }

completes_options_and_values() {
	tab 'mape -a 2 -f 3 players.csv --metr' '' '--metric='
	tab 'sk' '' '=skipped'
	yields 6
	tab 'csvagg count odd.csv -g when:mo' '' 'when:month'
	yields 'when,count\n2025-01,1\n2025-02,1'
	tab 'csvorder --top=1 2:de' ' players.csv' '2:desc'
	yields 'player,actual_moves,predicted_moves\nBoris,71,54'
	tab 'csvagg count,dis' ' players.csv' 'distinct:'
	tab 'pl' '' 'distinct:player'
	yields 'count,player_distinct\n24,5'
	tab 'csvagg count pla' '' 'players.csv'
	yields 24
}

completes_columns() {
	tab 'csvselect un' ' odd.csv' 'price'
	yields 'unit price\n1\n7'
	tab 'drawdown <export.csv --column=Sa' '' 'Saldo'
	yields 30.00
	tab 'csvfilter player=Anna ~/players.csv | csvorder 2 | mape -f 3 -a ac' '' 'actual_moves'
	yields 13.23
	tab "csvfilter -c <players.csv 'pred" '' 'predicted_moves'
	yields 3 ">=54'"
}

# With an argument, the shell is one that leaves a quote open after completing.
quotes_odd_names() {
	local single=${1:+\'} double=${1:+\"}
	tab 'csvselect \$' ' odd.csv' 'ran'
	yields '$(touch ran)\n2\n8'
	tab 'csvselect <odd.csv '\''`' '' 'ran'
	yields '`touch ran`\n3\n9' "$single"
	tab "csvselect <odd.csv 'unit p" '' 'price'
	yields 'unit price\n1\n7' "$single"
	tab 'csvselect Ц' ' odd.csv' 'Цена'
	yields 'Цена\n4\n10'
	tab 'csvselect <odd.csv "it' '' '!'
	yields "it's!\n5\n11" "$double"
	tab 'csvselect 2,\"n' ' odd.csv' 'EUR'
	yields 'unit price,"net, EUR"\n1,6\n7,12'
	[[ ! -e ran ]]
}

lists_choices() {
	type_in 'cat players.csv | mape -a '
	press Tab
	until shows predicted_moves; do
		((++tries < 60))
		sleep 1
		shows predicted_moves || press Tab
	done
	shows actual_moves
}

@test "bash completes options, values and files" { start_shell bash; completes_options_and_values; }
@test "zsh completes options, values and files" { start_shell zsh; completes_options_and_values; }
@test "fish completes options, values and files" { start_shell fish; completes_options_and_values; }

@test "bash finds columns in an operand, a redirect and an earlier stage" { start_shell bash; completes_columns; }
@test "zsh finds columns in an operand, a redirect and an earlier stage" { start_shell zsh; completes_columns; }
@test "fish finds columns in an operand, a redirect and an earlier stage" { start_shell fish; completes_columns; }

@test "bash quotes odd names, and runs none" { start_shell bash; quotes_odd_names; }
@test "zsh quotes odd names, and runs none" { start_shell zsh; quotes_odd_names open; }
@test "fish quotes odd names, and runs none" { start_shell fish; quotes_odd_names; }

@test "bash lists an earlier stage's columns" { start_shell bash; lists_choices; }
@test "zsh lists an earlier stage's columns" { start_shell zsh; lists_choices; }
@test "fish lists an earlier stage's columns" { start_shell fish; lists_choices; }

# offered TOOL BEFORE AFTER: the offers, on one line.
offered() { WEIR_COMPLETE=1 timeout 60 "$@" | sed 1d | paste -sd ' '; }

@test "a FIFO, a device and stdin are never read" {
	mkfifo fifo
	exec 7<>fifo
	echo a,b >&7
	echo c,d >table.csv
	[[ $(offered mape 'mape -a ' ' fifo /dev/zero /dev/tty - table.csv' <&7) == 'c d' ]]
	read -r -t 60 line <&7
	[[ $line == a,b ]]
}

@test "nothing on the line is run, and an output or another command's file gives no columns" {
	echo a,b >in.csv
	echo x,y >other.csv
	[[ $(offered mape 'cat other.csv; csvfilter "a=$(touch ran)" b=$(touch ran) in.csv 2>other.csv | mape -o other.csv -a ' ' >other.csv; cat other.csv') == 'a b' ]]
	[[ ! -e ran && $(cat other.csv) == x,y ]]
}

@test "the options on the line say how to read the header" {
	printf '\xd6\xe5\xed\xe0:n\n1:2\n' >in.csv
	[[ $(offered csvselect 'csvselect --encoding CP1251 -d: ' ' in.csv') == 'Цена n' ]]
}

@test "titles above the header are not offered" {
	printf 'Account,123\nPeriod,May\n\nDate,Text,Balance\n2025-05-01,x,1\n' >in.csv
	[[ $(offered drawdown 'drawdown in.csv -c ' '') == 'Date Text Balance' ]]
}

@test "expressions and comparisons complete their columns" {
	echo 'Adj Close,qty,quota' >in.csv
	[[ $(offered csvderive "csvderive 'x=2*{A" "' in.csv") == 'x=2*{Adj Close}+ '* ]]
	[[ $(offered csvderive "csvderive 'x=abs(q" ' in.csv') == 'x=abs(qty x=abs(quota' ]]
	[[ $(offered csvfilter "csvfilter '--compare=qty<=qu" "' in.csv") == '--compare=qty<=quota' ]]
}
