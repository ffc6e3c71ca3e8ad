#!/usr/bin/env bats

load common

# keeps CELLS CONDITION KEPT: both lists have a space between cells.
keeps() {
	gives "v|end\n${1// /|\\n}|\n" "csvfilter $2 | sed '1d; s/|//' | paste -sd ' '" "$3"
}

@test "the value decides the type of =" {
	keeps '5 5.0 05 x 6' v=5 '5 5.0 05'
	keeps '7 007' v=007 007
	keeps '5 5.0' v===5 5
	keeps 'NA x null' v= 'NA null'
	keeps '2025-03-31T23:59 1.03.2025 2025-04-01' v=2025-03 '2025-03-31T23:59 1.03.2025'
}

@test "numbers compare exactly, and a missing one never matches an ordering" {
	keeps '9007199254740992 9007199254740993 NA' "'v>9007199254740992'" 9007199254740993
	keeps '0.1 0.10000000000000000000001' "'v<=0.1'" 0.1
}

@test "a day takes in its times as they are written" {
	keeps '2025-03-31T23:30-05:00 2025-04-01T00:30+02:00' "'v<=2025-03-31'" 2025-03-31T23:30-05:00
}

@test "text matches composed or not, and in any locale" {
	keeps 'e\xcc\x81 e é' v=é 'e\xcc\x81 é'
	keeps 'ЁЖ ёж еж' '-i v=ёж' 'ЁЖ ёж'
	export LC_ALL=C
	keeps 'яд ab я' "'v~^[а-я].$'" яд
}

@test "--any, -v, -c, -m, --in and --compare" {
	keeps '1 2 3' '--any v=1 v=3' '1 3'
	keeps '1 2 NA' "-v 'v>1'" '1 NA'
	keeps '1 2 x' "-m 2 'v>0'" '1 2'
	printf 'b\r\nc\r\n' >names
	keeps 'a b c' --in=v=names 'b c'
	gives 'a,b\n9,10\n10,9\n' "csvfilter -c --compare='a<b'" 1
}

@test "a cell is bad only while its row is undecided" {
	gives 'k,v\na,1\nb,x\n' "csvfilter -c k=a 'v>0'" 1
	fails 'k,v\na,1\nb,x\n' "csvfilter -c 'v>0' k=a" 2 'stdin:3: column v'
}

@test "--fail-if-any is silent unless a row matches" {
	gives 'v\n1\n' 'csvfilter --fail-if-any v=2' ''
	attempt 'v\n1\n' 'csvfilter --fail-if-any v=1'
	[[ $status == 1 ]] && printed 'v\n1'
}

@test "common slips are usage errors that show the right form" {
	fails 'a,b\n' "csvfilter 'a=1 and b=2'" 2 "'a=1' 'b=2'"
	fails 'a,b\n' 'csvfilter a' 2 "'a>=VALUE'"
	fails 'a,b\n' "csvfilter 'a>x'" 2 'double quotes'
	fails 'a,b\n' "csvfilter 'a~('" 2 'regular expression'
}

@test "a slip that matches nothing earns a hint, unless the value is literal" {
	warns 'n\n7\n' "csvfilter -c 'n=>5'" 0 'write >= or <='
	warns 'n\n1000\n' 'csvfilter -c n=1,000' 0 'as in 1234.5'
	gives 'n\n7\n' "csvfilter -c 'n===>5'" 0
	gives 'n\n>5\n' "csvfilter -c 'n=>5'" 1
	fails 'a,b\n' "csvfilter 'a>1,000'" 2 'as in 1234.5'
	fails 'a,b\n' "csvfilter 'a>b'" 2 --compare
}

@test "dropping the cells that settle 1.234 is a doubt, unless no row is written" {
	doubts 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter k=b' ':num'
	doubts 'k\tv\nc\t0,5\na\t1.500\n' "csvfilter 'v>1000'" ':num'
	gives 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter -c k=b' 1
	gives 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter k!=c' 'k,v\na,"1,5"\nb,"1,250"'
}

@test "-m 0 reads no row" {
	gives 'v\nx\n' "csvfilter -m 0 'v>1'" v
	gives 'v\nx\n' "csvfilter -c -m 0 'v>1'" 0
	gives 'v\nx\n' "csvfilter --fail-if-any -m 0 'v>1'" ''
}
