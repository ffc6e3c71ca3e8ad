#!/usr/bin/env bats
# The shape of the source that src/README.md describes.

load common

@test "includes point down the layers" {
	run awk -v order='cmd cli complete summary timeline project match expr run output option stat store cell table regex scan value base' '
		BEGIN { for (n = split(order, names); n > 0; n--) rank[names[n]] = n }
		/^#include "/ {
			count++
			split(substr(FILENAME, length(ENVIRON["ROOT"]) + 6), from, "/")
			split($2, to, "[\"/]")
			if (rank[to[2]] < rank[from[1]]) print FILENAME ": " $2
		}
		END { exit count < 100 }' "$ROOT"/src/*/*.[ch] "$ROOT"/src/cmd/*/*.[ch]
	echo "$output"
	[[ $status == 0 && -z $output ]]
}

@test "the arithmetic in stat/ reads and writes nothing" {
	run grep -E '#include (<(stdio|unistd)|"(table|cell|store|base/io))' "$ROOT"/src/stat/*
	echo "$output"
	[[ $status == 1 ]]
}
