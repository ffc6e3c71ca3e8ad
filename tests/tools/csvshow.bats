#!/usr/bin/env bats

load ../common

@test "wide characters line up, and nothing in gives nothing out" {
	gives 'name,n\n東京,1\nOslo5,22\n' csvshow 'name    n\n-----  --\n東京    1\nOslo5  22'
	gives '' csvshow ''
	warns '50.00\n' 'csvshow --json' '' 'looks like data'
}

@test "a cell stays text in every form" {
	gives 'a\n"\033[H\r"\n' 'csvshow | sed 1,2d' '\\x1b[H\\r'
	gives 'a,b\n<b>|[x](y),1\n' 'csvshow --markdown | sed 1,2d' '| &lt;b&gt;\\|\\[x\\](y) |   1 |'
	gives 'a\n"""\n\\"\n' 'csvshow --json' '{"a":"\\"\\n\\\\"}'
	gives '=a,b\n@SUM(1),-1.5\n' "csvshow --excel -D';'" "\xef\xbb\xbf'=a;b\r\n'@SUM(1);-1,5\r"
}

@test "--excel defuses a formula wherever another separator would start a cell" {
	excel() { gives "a,b\n$1,0\n" 'csvshow --excel | sed 1d' "$2,0\r"; }
	excel 'x;=1+1;' "x;'=1+1;"
	excel '"x\t@a|+b,-c\n=d\r＝e"' "\"x\t'@a|'+b,'-c\n'=d\r'＝e\""
	excel '"x;""=1; =2"' "\"x;'\"\"=1;' =2\""
	excel '"x;-5,1+A1"' "\"x;'-5,1+A1\""
	gives 'a,b\nx;\0=1,\0=2\n' 'csvshow --excel | sed 1d | tr "\0" 0' "x;'0=1,'0=2\r"
	for sign in ＝ ＋ － ＠; do
		excel "${sign}A1" "'${sign}A1"
	done
	excel '"51.5,-0.12"' '"51.5,-0.12"'
	excel '"hi, @bob, -ish a=b"' '"hi, @bob, -ish a=b"'
}

@test "--excel doubts a number that its separator would change" {
	doubts 'k;v\na;1,250\n' 'csvshow --excel -D,' 'column v: "1,250"'
}

@test "--markdown shows a URL as it is" {
	markdown() { gives "u\n$1\n" "csvshow --markdown | sed '1,2d; s/^| //; s/ *|\$//'" "$2"; }
	markdown 'http://a.example/x_y?a=1' 'http://a.example/x_y?a=1'
	markdown 'at (HTTPS://a.example/~x?a=1&b=2). R&D' 'at (<HTTPS://a.example/~x?a=1&b=2>). R&amp;D'
	markdown 'www.a.example/~x' 'www\\.a.example/\\~x'
	markdown 'http://a.example/?a&lt;<b>' 'http\\://a.example/?a&amp;lt;&lt;b&gt;'
}

@test "--json with long names goes out in pieces" {
	needs_memory_limit
	{ printf '%050000d\n' 0 | tr 0 n && seq 2000; } >long.csv
	within 40 csvshow --json long.csv | cksum >got
	awk 'NR == 1 { name = $0; next } { print "{\"" name "\":\"" $0 "\"}" }' long.csv | cksum | cmp - got
}

@test "--markdown keeps a URL's own closing bracket" {
	gives 'u\nhttps://example.org/C_(language)\n' 'csvshow --markdown | grep -o "<.*>"' '<https://example.org/C_(language)>'
	gives 'u\n(at https://example.org/C_(language)).\n' 'csvshow --markdown | grep -o "<.*\."' '<https://example.org/C_(language)>).'
}

@test "a repeated name does not take a real column's name" {
	gives 'a,a,a_2\n1,2,3\n' 'csvshow --json' '{"a":"1","a_3":"2","a_2":"3"}'
	printf 'k,a,a_2\n1,x,y\n' >t.csv
	gives 'k,a\n1,w\n' 'csvlookup -k k t.csv' 'k,a,a_3,a_2\n1,w,x,y'
}

@test "-p rounds the columns that have decimals, and keeps signs and marks" {
	gives 'k,n,v\n1.25x,12,12\nb,3,0.25\nc,4,-0.04\n' 'csvshow -p 1 | sed 1,2d | xargs' '1.25x 12 12.0 b 3 0.3 c 4 0.0'
	# shellcheck disable=SC2016
	gives 'a;b\n$1.234,56;12,5%%\n' 'csvshow -p 1 --vertical' 'a  $1234,6\nb  12,5%%'
	gives 'v\n12345678901234567891\n0.12345678901234567890123\n' 'csvshow -p 1 | sed 1,2d | xargs' '12345678901234567891 0.1'
	fails 'v\n1\n' 'csvshow -p 1 --json' 2 'keep every digit'
}

@test "--vertical writes a line for each cell" {
	gives 'a,b\n"1""x","2""y"\n' 'csvshow --vertical' 'a  1"x\nb  2"y'
	gives 'name,v\nAnn,1\n"B\033",\n' 'csvshow --vertical' 'name  Ann\nv     1\n\nname  B\\x1b\nv'
}

@test "--html escapes every cell, and is ASCII" {
	gives 'k<,v\n<b>é&,1\n' "csvshow --html | sed -n 's/^<t[dh] [^>]*>\\(.*\\)<.*/\\1/p'" 'k&lt;\nv\n&lt;b&gt;&#233;&amp;\n1'
	gives 'k\n"a\r\nb"\n' 'csvshow --html | grep -c ">a<br>b<"' 1
	gives 'k,v\na,1\n' 'csvshow --html | grep -c "text-align:right"' 1
}

@test "fitting a terminal cuts no date, and keeps headings distinct" {
	gives 'when,note\n2025-01-31T09:30:00Z,a long note about nothing\n' 'COLUMNS=30 csvshow | tail -n 1' '2025-01-31T09:30:00Z  a long …'
	gives 'forecast_low_value,forecast_high_value\n1,2\n' 'COLUMNS=24 csvshow | head -n 1' 'forecast_l…  forecast_h…'
	warns 'forecast_low_value,forecast_high_value\n1,2\n' 'COLUMNS=22 csvshow | wc -l | xargs' 3 '1 of 2 columns'
}

@test "-d blanks needs no -D" {
	gives 'a   b\n1 2\n' 'csvshow -d blanks --vertical' 'a  1\nb  2'
}
