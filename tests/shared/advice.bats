#!/usr/bin/env bats
# A bad row's message names the likely cause, and only advice that fits it.

load ../common

# advises INPUT COMMAND OPTIONS: it fails, and its message names just those options.
# shellcheck disable=SC2154 # fails sets stderr
advises() {
	fails "$1" "$2" 2 . &&
		[[ $(grep -oE -- "--[a-z-]+(=('[^']*'|[^ ;,]+))?" <<<"$stderr" | paste -sd ' ' -) == "$3" ]]
}

@test "a stray cell or row may be skipped" {
	advises 'k,v\na,1\nb,x\nc,2\n' 'csvagg sum:v' '--na=WORD --skip-bad'
	advises 'k,v\na,1\nb\nc,2\n' 'csvagg sum:v' '--pad --skip-bad'
	advises 'k,v\na,1\nb,1,5\nc,2\n' 'csvagg sum:v' --skip-bad
}

@test "but not where that would throw the column away" {
	advises 'k,v\na,1\nb,2\n' 'csvagg sum:k' ''
	advises 'k,v\na,1,5\nb,2,5\n' 'csvagg sum:v' ''
	advises 'k,v\n2025-01-31,1\n' 'csvagg sum:k' ''
	advises 'k,v\na,1\nb,2\n' 'csvagg max:k' --date-format
	advises 'd,v\nday 1,1\nday 2,2\n' 'csvagg -g d:day count' --date-format
}

@test "a date in another spelling names its option" {
	for time in 1740994200 1740994200123 1740994200.5; do
		advises "t\n$time\n" 'csvagg -g t:day count' --date-format=epoch
	done
	advises 't\n45688\n' 'csvagg -g t:day count' --date-format=excel
	advises 't\n99-01-31\n' 'csvagg -g t:day count' --date-order=ymd
}

@test "a second header row, or a header further down" {
	advises 't,v\ns,m/s\n1,5\n' 'csvagg sum:v' '--header-rows=2 --na=WORD --skip-bad'
	advises 't,v\ns,m/s\nmin,avg\n1,5\n' 'csvagg --header-rows=2 sum:v' '--header-rows=3 --na=WORD --skip-bad'
	advises 'Report, May\nby Ann\na,b,c\n' 'csvagg count' --skip=2
	advises 'a,b\n1,2\n' 'csvselect c' ''
}

@test "a total, a footer or another table names --until, which then works" {
	advises 'k,v,w\na,1,2\nTotal: all,1\n' 'csvagg sum:v' --until=Total
	advises 'k,v\na,1\n(c) Example Ltd\n' 'csvagg sum:v' "--until='(c) Example' --pad --skip-bad"
	gives 'k,v\na,1\n(c) Example Ltd\n' "csvagg --until='(c) Example' sum:v" 1
	advises 'day,in\nx,1\nday,procs\nx,900\n' 'csvagg sum:in' --until=day
}

@test "quotes of another style" {
	advises 'k\tv\n"Fast" is a word\t1\n' 'csvagg sum:v' --quotes=none
	said '""Fast" is a word"'
	advises 'k,v\n"Ann \\"Jo\\" Lee",1\n' 'csvagg sum:v' --quotes=backslash
}

@test "--skip-bad does not skip into another table" {
	advises '# host;in\nh;1\n# host;procs\nh;900\n' 'csvagg --skip-bad sum:in' "--until='# host'"
	advises 'k,v\na,1\nyear,low,high\n1,2,3\n4,5,6\nb,2\n' 'csvagg --skip-bad sum:v' --until=year
	warns 'day,in\nx,1\nday,IN\nsome,odd,row\nx,2\n' 'csvagg --skip-bad sum:in' 3 'skipped 2'
}

@test "--skip-bad tells a bad row's span, and refuses over 100 lines" {
	lines() { echo k,v && echo '"x,1' && seq -f y,%.0f $(($1 - 2)) && echo '"w",1' && echo z,1; }
	lines 100 >t.csv
	warns '' 'csvagg --skip-bad sum:v t.csv' 1 't.csv:2: .*runs to line 101'
	lines 101 >t.csv
	fails '' 'csvagg --skip-bad sum:v t.csv' 2 't.csv:2: .*line 102'
}

@test "lines are counted right past many bad rows of two lines" {
	{ echo k,v && seq -f '"a%.0f' 3000 | awk '{ print; print "b\",x" }'; } >t.csv
	fails '' 'csvagg --skip-bad=2999 sum:v t.csv' 2 't.csv:6000: .*more bad rows'
}

@test "an error does not wait for a live pipe" {
	mkfifo feed
	exec 7<>feed
	printf 'k,v\na,x\n' >&7
	fails '' 'timeout 60 csvagg sum:v feed' 2 'is not a number'
}

@test "a missing column suggests a name that holds the word" {
	fails 'Low,Close/Last\n1,2\n' 'csvagg sum:Close' 2 'did you mean "Close/Last"'
	fails 'k,V2,V3,V4,V24\n' 'csvmelt V2-V4' 2 'a range takes positions, here 2-4'
}

@test "a time that repeats as the clocks go back is said to" {
	night='t,x\n2024-10-27 02:00,90\n2024-10-27 02:30,80\n2024-10-27 02:00,110\n2024-10-27 02:30,120\n'
	doubts "$night" 'drawdown --zone=Europe/Berlin' 'clocks went back.*--input-order$'
	fails "$night" 'drawdown --zone=Europe/Berlin --sorted' 2 'clocks went back.*--input-order'
	gives "$night" 'drawdown --zone=Europe/Berlin --input-order -c x' 11.11
	doubts "$night" 'drawdown --zone=Europe/London' 'use -g'
}

@test "a date option is named only if it reads the cells below too" {
	by_day='csvagg -g d:day count'
	fails 'd\n2024041623\n2024041700\n' "$by_day" 2 'give --date-format=%Y%m%d%H or --date-format=epoch$'
	fails 'd\n2024041623\n2024041699\n' "$by_day" 2 'give --date-format=epoch$'
	fails 'd,n\n"20250117;082940",5\n' "$by_day" 2 "give --date-format='%Y%m%d;%H%M%S'$"
	fails 'd\n22-04-15\n04-08-15\n' "$by_day" 2 'give --date-order=dmy or --date-order=ymd$'
	fails 'd\n22-04-15\n04-08-99\n' "$by_day" 2 'give --date-order=dmy$'
	fails 'd\n22-04-15\n99-99-99\n' "$by_day" 2 'its spelling with --date-format;'
	fails 'd,p\n17 janv. 2025,1\n' drawdown 2 'its spelling with --date-format;'
	fails 'd,k,p\n2023- 10- 16,a,120\n' 'drawdown -c p' 2 'column d.*; give that with --date-format, or name the time with -t$'
	fails 'id,k,p\n17,a,120\n' 'drawdown -c p' 2 '--input-order'
}

@test "--until comes first where a table ends, and --pad only for a row of data" {
	fails 'm,a,b\n1,1,2\n2,3,4\n\n Annual figures\n,a,b\n2024,4,6\n' 'csvagg sum:a' 2 'give --until=Annual; else remove it, or use --skip-bad$'
	fails 'm,a,b\n1,1,2\n\n,a,b\n2024,4,6\n' 'csvagg sum:a' 2 '; if it starts .* give --until'
	fails 'k,a,b\n-------\nx,1,2\n' 'csvagg count' 2 '; remove it, or use --skip-bad$'
	fails 'k,a,b\nx,1,2\ny,1\nz,1,2\n' 'csvagg count' 2 '; correct it, or use --pad or --skip-bad$'
	fails 'k,a\nx,1\ny,none yet\nz,1\n' 'csvagg sum:a' 2 '; correct it'
}

@test "a missing column is looked for in a header of years or dates, not in its title" {
	fails 'Data Source,Bank\n\nname,code,2014,2015\nAruba,ABW,1,2\n' 'csvselect nmae' 2 'stdin:3.*"name"'
	fails 'Cases,by day\n\nname,1/22/20,1/23/20,1/24/20\nAruba,0,1,2\n' 'csvselect nmae' 2 'stdin:3.*"name"'
}

# bats test_tags=libc
@test "another tool's option, or a file before the list, gets weir's way to say it" {
	fails 'a,b\n' 'csvselect -c a,b' 2 'unknown option -c; write the list alone: csvselect a,b;'
	fails 'a,b\n' 'csvselect -fa' 2 'csvselect a;'
	fails 'a,b\n' 'csvorder --columns=b' 2 'unknown option --columns; .*csvorder b;'
	fails 'a,b\n' "csvagg -F ';' count" 2 "write -d ';'"
	fails 'a,b\n' 'csvselect -K' 2 'write --skip=\.\.\.'
	fails 'a,b\n' 'csvselect -y' 2 'unknown option -y; see'
	for command in 'csvselect in.csv a' 'csvorder in.csv a' 'csvmelt in.csv b' 'csvagg in.csv count' 'csvderive in.csv x=a'; do
		fails 'a,b\n' "$command" 2 'in.csv is a file; give the .* first'
	done
	gives 'in.csv\n1\n' 'csvselect in.csv in.csv' 'in.csv\n1'
}
