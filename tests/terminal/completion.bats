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
	if [[ $("$program" --version) != 'GNU bash, version 3.'* ]]; then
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
