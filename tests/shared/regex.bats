#!/usr/bin/env bats
# The regular expression matcher.
# bats file_tags=cpu,libc

load ../common

@test "known answers, limits, and agreement with regexec" { "$BUILD/tests/unit/regex"; }

@test "escapes mean the same on every C library, and unknown ones are refused" {
	gives 'v\n123\nddd\n' "csvfilter 'v~^\\d+\$'" 'v\n123'
	gives 'v\n"a\nb"\nanb\n' "csvfilter 'v~a\\nb'" 'v\n"a\nb"'
	gives 'v\naa\nab\n' "csvfilter 'v~^(.)\\1\$'" 'v\naa'
	fails 'v\nx\n' "csvfilter 'v~\\x41'" 2 'only letters that may be escaped'
}

@test "a cell is trimmed, unquoted and composed before it is matched" {
	gives 'k,v\n1, ab \n2,"a""b"\n3,abe\xcc\x81\n4,a\0b\n' \
		"csvfilter 'v~^(ab|a\"b|abe.*|a.b)\$' | csvselect k" 'k\n1\n2\n4'
}

@test "a long cell takes no longer than its length" {
	{ echo v; yes 'the quick fox' | head -n 100000 | tr '\n' ' '; echo; } >long.csv
	gives '' "csvfilter -c 'v~(quick|[a-z ]+)*.*[@#]' long.csv" 0
	gives '' "csvfilter -c 'v~q.*fox\$' long.csv" 1
}

@test "a pattern with millions of states keeps to its cache" {
	needs_memory_limit
	awk 'BEGIN { print "v"; for (i = 0; i < 6000; i++) {
		for (j = 0; j < 60; j++) printf "%s", (rand() < 0.5 ? "a" : "b"); print "" } }' >ab.csv
	[[ $(within 24 csvfilter -c 'v~a[ab]{24}$' ab.csv) == "$(cut -c36 ab.csv | grep -c a)" ]]
}

@test "past a limit, the refusal says what to change" {
	fails 'v\na\n' "csvfilter 'v~((a{999}){999}){999}'" 2 'too large'
	fails "v\n$(printf 'a%.0s' {1..2000})bxc\n" \
		"csvfilter -c 'v~^(a+)+(a+)+b\\1\\2c'" 2 'stdin:2: .*back-references'
}

@test "a question mark after a repeat only makes it lazy" {
	gives 'c\n[]\n[x]\n' "csvfilter 'c~^\[.+?\]$'" 'c\n[x]'
	gives 'c\nb\naab\n' "csvfilter 'c~^a{2}?b'" 'c\naab'
	gives 'c\nb\naab\n' "csvfilter 'c~^(a{2})?b'" 'c\nb\naab'
}
