#!/usr/bin/env bats

load common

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
