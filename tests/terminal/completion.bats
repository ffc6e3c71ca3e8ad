#!/usr/bin/env bats
# Presses Tab in real shells, and runs the line that results.
# shellcheck disable=SC2016 # the $ and ` are for the shells under test

load ../common
load terminal

# WEIR_FISH4 names a fish 4, and WEIR_BASH3 a bash 3. Without the latter, bash
# stands in, less the builtins that bash 3 lacks.
start_shell() {
	local lacks=
	program=$1
	case $1 in
	fish4) program=${WEIR_FISH4:-fish4} ;;
	bash3) program=${WEIR_BASH3:-bash} lacks='enable -n mapfile readarray compopt 2>/dev/null;' ;;
	esac
	command -v "$program" >/dev/null || skip "$1 is not installed"
	printf '%s\n' 'when,unit price,$(touch ran),`touch ran`,Цена,it'\''s!,"net, EUR"' \
		2025-01-31,1,2,3,4,5,6 2025-02-01,7,8,9,10,11,12 >odd.csv
	cp "$DATA"/{players,export}.csv .
	mkdir far
	printf 'Height,width\n3,4\n' >far/boxes.txt
	local scripts=$ROOT/completions
	case $1 in
	bash*)
		echo "$lacks PS1='ready> '; . '$scripts/weir.bash'" >rc
		open_terminal "HOME='$PWD' '$program' --rcfile rc"
		;;
	zsh)
		echo "PS1='ready> '; fpath=('$scripts' \$fpath); bindkey -e; autoload compinit; compinit -u" >.zshrc
		open_terminal "HOME='$PWD' zsh -d"
		;;
	fish*)
		echo "function fish_prompt; echo 'ready> '; end; set fish_autosuggestion_enabled 0; source '$scripts/weir.fish'" >rc
		mkdir -p .local/share/fish/generated_completions
		open_terminal "HOME='$PWD' '$program' -C 'source rc'"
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
	tab 'csvfilter -c player=Anna pla' '' 'players.csv'
	yields "$(grep -c ^Anna, players.csv)"
	run grep -aE 'not found|invalid option|Unknown command' raw
	[[ $status == 1 ]]
}

completes_columns() {
	tab 'csvselect <far/boxes.txt wi' '' 'width'
	yields 'width\n4'
	tab 'csvselect un' ' odd.csv' 'price'
	yields 'unit price\n1\n7'
	tab 'drawdown <export.csv --column=Sa' '' 'Saldo'
	yields 30.00
	tab 'csvfilter player=Anna ~/players.csv | csvorder 2 | mape -f 3 -a ac' '' 'actual_moves'
	yields 13.23
	tab "csvfilter -c <players.csv 'pred" '' 'predicted_moves'
	yields 3 ">=54'"
}

remembers_the_last_file() {
	tab 'csvfilter 1=3 far/bo' '' 'boxes.txt'
	tab ' | csvselect wi' '' 'width'
	yields 'width\n4'
	tab 'cd far; csvselect He' ' boxes.txt' 'Height'
	press C-e C-u
	tab 'csvselect actu' ' players.csv | csvagg count' 'actual_moves'
	yields 24
}

matches_any_case() {
	tab 'csvselect <far/boxes.txt hEI' '' 'Height'
	yields 'Height\n3'
	tab 'csvselect <odd.csv when,це' '' 'when,Цена'
	yields 'when,Цена\n2025-01-31,4\n2025-02-01,10'
	tab 'csvselect <odd.csv UNIT\ P' '' 'price'
	yields 'unit price\n1\n7'
}

# Nothing is asked of the terminal, whose answer would land among the keys.
keeps_keys_in_order() {
	type_in $'csvagg count -o out -g player pla\t\r'
	await out
	type_in $'cat players.csv | csvselect -o next actu\t\r'
	await next
	[[ $(head -n 1 next) == actual_moves && $(cat raw) != *$'\e[5n'* ]]
}

# With an argument, the shell is one that leaves a quote open after completing.
quotes_odd_names() {
	local single=${1:+\'} double=${1:+\"}
	tab 'csvselect \$' ' odd.csv' 'ran'
	yields '$(touch ran)\n2\n8'
	# A real bash 3 calls no completion function after a backtick, even a quoted one.
	if [[ $program != "${WEIR_BASH3-}" ]]; then
		tab 'csvselect <odd.csv '\''`' '' 'ran'
		yields '`touch ran`\n3\n9' "$single"
	fi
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
@test "bash 3 completes options, values and files" { start_shell bash3; completes_options_and_values; }
@test "zsh completes options, values and files" { start_shell zsh; completes_options_and_values; }
@test "fish completes options, values and files" { start_shell fish; completes_options_and_values; }
@test "fish 4 completes options, values and files" { start_shell fish4; completes_options_and_values; }

@test "bash finds columns in an operand, a redirect and an earlier stage" { start_shell bash; completes_columns; }
@test "bash 3 finds columns in an operand, a redirect and an earlier stage" { start_shell bash3; completes_columns; }
@test "zsh finds columns in an operand, a redirect and an earlier stage" { start_shell zsh; completes_columns; }
@test "fish finds columns in an operand, a redirect and an earlier stage" { start_shell fish; completes_columns; }
@test "fish 4 finds columns in an operand, a redirect and an earlier stage" { start_shell fish4; completes_columns; }

@test "bash remembers the last file" { start_shell bash; remembers_the_last_file; }
@test "bash 3 remembers the last file" { start_shell bash3; remembers_the_last_file; }
@test "zsh remembers the last file" { start_shell zsh; remembers_the_last_file; }
@test "fish remembers the last file" { start_shell fish; remembers_the_last_file; }
@test "fish 4 remembers the last file" { start_shell fish4; remembers_the_last_file; }

@test "bash matches a column in any case" { start_shell bash; matches_any_case; }
@test "bash 3 matches a column in any case" { start_shell bash3; matches_any_case; }
@test "zsh matches a column in any case" { start_shell zsh; matches_any_case; }
@test "fish matches a column in any case" { start_shell fish; matches_any_case; }
@test "fish 4 matches a column in any case" { start_shell fish4; matches_any_case; }

@test "bash takes Enter right after Tab" { start_shell bash; keeps_keys_in_order; }
@test "bash 3 takes Enter right after Tab" { start_shell bash3; keeps_keys_in_order; }
@test "zsh takes Enter right after Tab" { start_shell zsh; keeps_keys_in_order; }
@test "fish takes Enter right after Tab" { start_shell fish; keeps_keys_in_order; }
@test "fish 4 takes Enter right after Tab" { start_shell fish4; keeps_keys_in_order; }

@test "bash quotes odd names, and runs none" { start_shell bash; quotes_odd_names; }
@test "bash 3 quotes odd names, and runs none" { start_shell bash3; quotes_odd_names; }
@test "zsh quotes odd names, and runs none" { start_shell zsh; quotes_odd_names open; }
@test "fish quotes odd names, and runs none" { start_shell fish; quotes_odd_names; }
@test "fish 4 quotes odd names, and runs none" { start_shell fish4; quotes_odd_names; }

@test "bash lists an earlier stage's columns" { start_shell bash; lists_choices; }
@test "bash 3 lists an earlier stage's columns" { start_shell bash3; lists_choices; }
@test "zsh lists an earlier stage's columns" { start_shell zsh; lists_choices; }
@test "fish lists an earlier stage's columns" { start_shell fish; lists_choices; }
@test "fish 4 lists an earlier stage's columns" { start_shell fish4; lists_choices; }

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
	printf 'sku,2024,2025\nA,x,y\n' >in.csv
	[[ $(offered drawdown 'drawdown in.csv -c ' '') == 'sku 2024 2025' ]]
}

@test "with no file on the line, columns come from the last file, and then from the folder" {
	mkdir far
	echo ab,c >far/last.txt
	echo ad,e >one.csv
	echo e,f >TWO.CSV
	echo g,h >other.txt
	printf 'PK\3\4\0\0' >bad.csv
	mkfifo fifo.csv
	touch -d 2020-01-01 TWO.CSV
	[[ $(offered mape 'mape -a ' '') == 'ad e f' ]]
	export WEIR_LAST_FILE=$PWD/far/last.txt
	[[ $(offered mape 'mape -a a' '') == ab ]]
	[[ $(offered mape 'mape -a f' '') == f ]]
	[[ -z $(offered mape 'mape other.txt -a a' '') ]]
	[[ $(WEIR_LAST_FILE=fifo.csv offered mape 'mape -a a' '') == ad ]]
}

@test "only the 16 newest tables of a folder are read" {
	for i in {10..40}; do
		echo "c$i" >"$i.csv"
		touch -d "20$i-01-01" "$i.csv"
	done
	[[ $(offered mape 'mape -a ' '') == "$(echo c{40..25})" ]]
}

@test "the file to remember is an input that the shell is completing, or is on the line" {
	last() { WEIR_COMPLETE=1 mape "$1" '' | head -n 1 | cut -s -f 2; }
	touch one.csv other.csv
	[[ $(last 'mape on') == "$(pwd -P)/one.csv" && $(last 'mape <ot') == "$(pwd -P)/other.csv" ]]
	[[ $(last 'mape one.csv -a ') == "$(pwd -P)/one.csv" ]]
	[[ -z $(last 'mape o')$(last 'mape -o on')$(last 'mape >on') ]]
}

@test "names that differ in case are all offered, and bash keeps what was typed" {
	echo Price,profit,qty >in.csv
	[[ $(offered mape 'mape in.csv -a PR' '') == 'Price profit' ]]
	[[ $(offered mape 'mape in.csv -a PR' '' PR) == 'PRice PRofit' ]]
	[[ $(offered mape 'mape in.csv -a PRI' '' PRI) == Price ]]
}

@test "expressions and comparisons complete their columns" {
	echo 'Adj Close,qty,quota' >in.csv
	[[ $(offered csvderive "csvderive 'x=2*{A" "' in.csv") == 'x=2*{Adj Close}+ '* ]]
	[[ $(offered csvderive "csvderive 'x=abs(q" ' in.csv') == 'x=abs(qty x=abs(quota' ]]
	[[ $(offered csvderive "csvderive 'x=1+movs" ' in.csv') == 'x=1+movsum( x=1+movsd(' ]]
	[[ $(offered csvderive "csvderive 'x=da" ' in.csv') == 'x=date( x=day(' ]]
	[[ $(offered csvfilter "csvfilter '--compare=qty<=qu" "' in.csv") == '--compare=qty<=quota' ]]
}

@test "conditions complete their operators and the clock" {
	echo time,ms >in.csv
	[[ $(offered csvfilter "csvfilter 'ms" "' in.csv") == *'ms<= '*'ms!~'* ]]
	[[ $(offered csvfilter "csvfilter --compare 'ms" "' in.csv") != *'~'* ]]
	[[ $(offered csvfilter "csvfilter 'time>=to" "' in.csv") == 'time>=today' ]]
	[[ -z $(offered csvfilter "csvfilter 'time=to" "' in.csv") ]]
}

@test "an aggregate completes a second column, and a name with a colon" {
	echo 'price,qty,time:utc' >in.csv
	[[ $(offered csvagg 'csvagg corr:price:q' ' in.csv') == corr:price:qty ]]
	[[ $(offered csvagg 'csvagg max:time:' ' in.csv') == max:time:utc ]]
}

@test "a group and a key complete their cuts" {
	echo time,ms >in.csv
	[[ $(offered csvagg 'csvagg -g time:5' ' count in.csv') == 'time:5s time:5min' ]]
	[[ $(offered csvlookup 'csvlookup -k time:da' ' in.csv') == 'time:day time:date' ]]
}
