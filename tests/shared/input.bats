#!/usr/bin/env bats
# What weir-csv(5) promises. The models in tests/differential combine these at random.
# bats file_tags=cpu,libc

load ../common

@test "every line end, a BOM and UTF-16 read alike" {
	for table in 'a,b\n1,2\n3,4' 'a,b\r\n1,2\r3,4\n' '\xef\xbb\xbfa,b\r1,2\r3,4\r' \
		'\xff\xfea\0,\0b\0\n\0\x31\0,\0\x36\0'; do
		gives "$table" 'csvagg sum:b' 6
	done
}

@test "a read that ends between CR and LF costs no row and no line" {
	for size in 1 2 3 4 5 6 7; do
		fails 'a,b\r\n1,2\r\n3,4\r\n5,x\r\n' "WEIR_READ_SIZE=$size csvagg sum:b" 2 'stdin:4: column b: "x"'
	done
}

@test "another encoding is decoded, or asked for" {
	local table='name,n\n\xc0\xed\xed\xe0,1\n'
	gives "$table" 'csvfilter --encoding=CP1251 name=Анна' 'name,n\nАнна,1'
	fails "$table" 'csvfilter -c name=Анна' 2 'stdin:2: .*--encoding'
	fails "$table" 'csvshow --encoding=nonesuch' 2 'no such encoding'
}

@test "files that are no CSV are named" {
	fails '\x1f\x8b\x08' 'csvagg count' 2 gzip
	fails 'PK\3\4' 'csvagg count' 2 xlsx
	fails '[{"a":1}]' 'csvagg count' 2 JSON
	fails '<!DOCTYPE html>' 'csvagg count' 2 HTML
	fails '' 'csvagg count' 2 empty
}

@test "the separator is detected, obeyed from sep=, or asked for" {
	gives 'a|b\n1|2\n' 'csvagg sum:b' 2
	gives 'net, EUR;b\n1,5;2\n' 'csvagg sum:b' 2
	gives 'sep=:\na:b\n1:2\n' 'csvagg sum:b' 2
	gives 'a, b\n1, "2,5"\n' 'csvselect 1-' 'a,b\n1,"2,5"'
	fails 'a,b;c\nx,y;z\n' 'csvselect 1' 2 'could be the separator; say which with -d'
}

@test "titles, repeated headers and blank lines are passed over" {
	gives 'Report\n\na,b\n1,2\n  \na,b\n3,4,,\n' 'csvagg sum:b' 6
	fails 'Report, May\na,b,c\n' 'csvagg count' 2 --skip=1
	gives 'a\n1\n\n2\n\n' 'csvagg count' 3
}

@test "a bad row names its place, and --skip-bad counts them" {
	fails 'a,b\n"x\ny",1\n2\n' 'csvagg sum:b' 2 'stdin:4: the row has 1 cell where the header has 2'
	fails 'a,b\n"x"y,1\n' 'csvagg sum:b' 2 'stdin:2: .*after its closing quote'
	warns 'a,b\n1\n1,#DIV/0!\n1,5\n' 'csvagg --skip-bad sum:b' 5 'skipped 2 bad rows'
	gives 'a,b\n1\n1,5\n' 'csvagg --pad count' 2
	fails 'a,b\n1,2\n"3,4\n5,6\n' 'csvagg --skip-bad count' 2 'stdin:3: a quote opens here'
}

@test "a message shows control bytes as escapes" {
	fails 'a,b\n1,\033[2J\n' 'csvagg sum:b' 2 '"\\x1b\[2J"'
}

# shellcheck disable=SC2016 # the $ is a currency
@test "number spellings" {
	gives 'a|n\n|+12.0\n|.5\n|1.2E+03\n|−5\n|(5)\n|$1,234.5\n|12 %%\n|12,34,567\n|N/A\n' \
		'csvselect n:num' 'n\n12.0\n0.5\n1200\n-5\n-5\n1234.5\n12%%\n1234567\n""'
	gives 'a;n\n;1.234,5\n;1 234,5 €\n' 'csvagg sum:n' 2469
	for cell in inf 0x10 12abc 1,23,4 1e999; do
		fails "a|n\n|$cell\n" 'csvagg sum:n' 2 'is not a number'
	done
}

@test "date spellings" {
	for cell in 2025/01/31 31.01.2025 1/31/2025 31-01-2025 '31 Jan 2025' 31-Jan-25 'Jan 31, 2025' 20250131; do
		gives "a;d\n;$cell\n" 'csvselect d:date' 'd\n2025-01-31'
	done
	gives 'd\n1/31/2025 12:30 AM\n2025-01-31T01:00+02:00\n' 'csvagg min:d,max:d' \
		'd_min,d_max\n2025-01-30T23:00:00Z,2025-01-31T00:30:00Z'
	fails 'd,n\n2025-02-30,1\n' 'csvfilter -c "d>2025-01-01"' 2 'not a date'
	fails 'd,n\n45688,1\n' 'csvfilter -c "d>2025-01-01"' 2 serial
}

@test "a two-way cell is settled by a later one, an option or the separator, or refused" {
	gives 'd,n\n03/04/2025,1\n01/13/2025,1\n' 'csvagg max:d' 2025-03-04
	gives 'd,n\n03/04/2025,1\n' 'csvagg --date-order=dmy max:d' 2025-04-03
	fails 'd,n\n03/04/2025,1\n' 'csvagg max:d' 2 --date-order
	gives 'a,n\n,"1,234"\n' 'csvagg sum:n' 1234
	gives 'a;n\n;1,234\n' 'csvagg sum:n' 1.234
	fails 'a;n\n;1.234\n' 'csvagg sum:n' 2 --decimal
	warns 'n\n900\n1.234\n' 'csvagg sum:n' 901.234 --decimal
	fails 'a;n\n;1,5\n;2.5\n' 'csvagg sum:n' 2 'stdin:3: .*line 2 .*--decimal'
}

@test "several files are matched by name, each in its own dialect" {
	printf 'N;A\r\n2,5;y\r\n' >second.csv
	gives 'a,n\nx,1.5\n' 'csvagg sum:n - second.csv' 4
	fails 'a,m\nx,1\n' 'csvagg sum:m - second.csv' 2 'second.csv:1: no column "m"'
}

@test "--header, --no-header and --verbose" {
	gives '1,2\n3,4\n' 'csvselect --header=a,b b' 'b\n2\n4'
	gives '1,2\n3,4\n' 'csvselect --no-header 2' '2\n4'
	warns 'a,b\n1,2\n0,2\n,2\n' 'mape --verbose' 100.00 '3 rows read, 1 used'
}

@test "one row without a header still shows its separator, or is refused" {
	gives 'a;10,5\n' 'csvagg --no-header sum:2' 10.5
	fails 'a;b,c\n' 'csvagg --no-header count' 2 'say which with -d'
	fails '10,5\n8,25\n' 'csvagg --no-header --decimal=comma sum:1' 2 'give -d'
	gives '10,5\n8,25\n' "csvagg --no-header --decimal=comma -d';' sum:1" 18.75
}

@test "a rejected row settles a number's convention, however late it comes" {
	{ echo k,v && seq 150000 | sed s/^/x,/ && printf 'x,"12,5"\ny,"1,234"\n'; } >late.csv
	gives '' "csvfilter -c k=y 'v<2' late.csv" 1
}

@test "cells that leave their convention behind earn a warning" {
	printf 'd,v\n01/13/2025,0\n' >second.csv
	warns 'd,v\n13/01/2025,1\n' "csvfilter 'v>0' - second.csv" 'd,v\n13/01/2025,1' 'second.csv:2: .*spelled in another way'
	warns 'k;v\n1,500;1\n' 'csvagg -g k count' 'k,count\n"1,500",1' 'another number'
}

@test "a serial number or a year-first date of two digits is never taken for another day" {
	fails 'a,b\n45688,2025-06-01\n' 'csvfilter -c a=2025-01-31' 2 serial
	fails 'a,b\n45688,2025-06-01\n' "csvfilter -c --compare='b<a'" 2 'column a: .*serial'
	fails 'd,v\n25-01-31,1\n' 'csvagg -g d:day count' 2 'not a date'
}

@test "a row near a block's end has its own line number, past cells of several lines" {
	for end in '\n' '\r\n' '\r'; do
		for option in '' --file-column=f; do
			fails "k,v$end\"a${end}b\",1${end}c,2${end}${end}c,2${end}c,2${end}c,2${end}d,x$end\"e${end}f\",3$end" \
				"csvagg $option sum:v" 2 'stdin:9: '
		done
	done
}
