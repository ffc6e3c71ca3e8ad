#!/usr/bin/env bats
# The shape of the source that src/README.md describes.

load ../common

# shellcheck disable=SC2016 # the backquotes are Markdown's
LAYERS=$(sed -n 's,^| `\([a-z/]*\)/` |.*,\1,p' "$ROOT/src/README.md" | paste -sd ' ' -)

@test "every folder is a layer, and includes point down the layers" {
	cd "$ROOT/src"
	# shellcheck disable=SC2046 # the paths are words
	run awk -v order="$LAYERS" '
		function layer(path) { sub(/\/[^\/]*$/, "", path); return path ~ /^cmd/ ? "cmd" : path }
		BEGIN { for (n = split(order, names); n > 0; n--) rank[names[n]] = n }
		FNR == 1 && !(layer(FILENAME) in rank) { print FILENAME ": in no layer" }
		/^#include "/ {
			count++
			to = layer(substr($2, 2))
			if (!(to in rank) || rank[to] < rank[layer(FILENAME)]) print FILENAME ": " $2
		}
		END { exit count < 100 }' $(find -- * -name '*.[ch]')
	echo "$output"
	[[ $status == 0 && -z $output ]]
}

# uses OBJECT...: a line "USER DEFINER" for each function that one takes from another.
# Tools may use the same names, so a tool's functions are seen only in its own folder.
uses() {
	nm -AgP "$@" | awk '
		{ file = $1; sub(/:$/, "", file); scope = file; sub(/[^\/]*$/, "", scope) }
		$3 == "U" { wanted[file, scope, $2]; next }
		$3 == "T" { home[file ~ /^cmd/ ? scope : "", $2] = file }
		END {
			for (key in wanted) {
				split(key, use, SUBSEP)
				if ((use[2], use[3]) in home) print use[1], home[use[2], use[3]]
				else if (("", use[3]) in home) print use[1], home["", use[3]]
			}
		}'
}

@test "no files call each other in a circle" {
	local objects
	# shellcheck disable=SC2207 # the paths are words, and bash 3.2 has no mapfile
	objects=($(cd "$ROOT/src" && find -- * -name '*.c' | sed 's/c$/o/'))
	(cd "$BUILD/src" && uses "${objects[@]}") | sort -u >calls
	(($(wc -l <calls) > ${#objects[@]}))
	tsort calls >order
}

@test "the arithmetic in lib/stat/ reads and writes nothing" {
	run grep -E '#include (<(stdio|unistd)|"(csv|engine|lib/base/io))' "$ROOT"/src/lib/stat/*
	echo "$output"
	[[ $status == 1 ]]
}

@test "no two structs, unions or enums share a tag" {
	grep -rhoE --include='*.[ch]' '(struct|union|enum) [a-z_0-9]+ \{' "$ROOT/src" | cut -d ' ' -f 2 | sort >tags
	(($(wc -l <tags) > 100))
	run uniq -d tags
	echo "$output"
	[[ -z $output ]]
}

# A header with no include guard is a template, which needs definitions first.
@test "the library's headers compile together" {
	(cd "$ROOT/src" && grep -rl --include='*.h' '^#ifndef WEIR_' -- *) | grep -v '^cmd/' |
		sort | sed 's/.*/#include "&"/' >all.c
	(($(wc -l <all.c) > 50))
	${CC:-cc} -std=c11 -D_XOPEN_SOURCE=700 -Werror -fsyntax-only -I "$ROOT/src" all.c
}
