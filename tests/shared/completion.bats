#!/usr/bin/env bats
# What the tools offer when a shell asks for completions. No shell is involved here;
# tests/terminal/completion.bats presses Tab in real ones.
# shellcheck disable=SC2016 # the $ is part of the line being completed

load ../common

# offered TOOL BEFORE AFTER: prints the completions for a cursor between the two texts.
offered() { WEIR_COMPLETE=1 timeout 60 "$@" | sed 1d | paste -sd ' ' -; }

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
	touch -t 202001010000 TWO.CSV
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
		touch -t "20${i}01010000" "$i.csv"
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

@test "functions and columns are offered inside an expression, in all three tools" {
	echo 'shop,price,qty,Adj Close' >in.csv
	[[ $(offered csvfilter "csvfilter <in.csv 'shop=Old Town and pr" '') == 'shop=Old Town and price= '* ]]
	[[ $(offered csvfilter "csvfilter <in.csv 'abs(q" '') == 'abs(qty+ '* ]]
	[[ $(offered csvfilter "csvfilter <in.csv 'qty>rou" '') == 'qty>round(' ]]
	[[ $(offered csvfilter "csvfilter <in.csv -e '!mis" '') == '!missing(' ]]
	[[ -z $(offered csvfilter "csvfilter <in.csv 'shop=rou" '') ]]
	[[ -z $(offered csvfilter "csvfilter <in.csv -e 'cums" '') ]]
	[[ $(offered csvagg "csvagg <in.csv 'count,x=sum(max(qty,{A" '') == 'count,x=sum(max(qty,{Adj Close}+ '* ]]
	[[ $(offered csvagg "csvagg <in.csv 'sum(qty)/s" '') == 'sum(qty)/sum( sum(qty)/sd( sum(qty)/slope(' ]]
	[[ $(offered csvagg "csvagg <in.csv count 'sd(qty)*sq" '') == 'sd(qty)*sqrt(' ]]
	[[ $(offered csvagg "csvagg <in.csv 'sum(qty),max:q" '') == 'sum(qty),max:qty' ]]
	[[ -z $(offered csvagg 'csvagg count i' '') ]]
	[[ $(offered csvderive "csvderive <in.csv 'x=qty>1&&work" '') == 'x=qty>1&&workdays(' ]]
}
