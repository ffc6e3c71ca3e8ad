#!/usr/bin/env bats
# Users' scripts must keep working, so today's tools are compared with the released ones.

load ../common

release() { python3 -B "$ROOT/tests/differential/release.py" "$@"; }

setup() {
	command -v python3 >/dev/null || skip "python3 is not installed"
	cd "$BATS_TEST_TMPDIR" || return
}

# altered CODE: fills ./altered with today's tools, where csvmelt first runs that shell code.
altered() {
	mkdir altered
	ln -s "$BIN"/* altered
	rm altered/csvmelt
	printf '#!/bin/sh\n%s\nexec "%s" "$@"\n' "$1" "$BIN/csvmelt" >altered/csvmelt
	chmod +x altered/csvmelt
	export TMPDIR=$PWD # A round that fails keeps its files.
}

@test "results and doubts are those of every release, for every option, function and metric" {
	[[ -n ${WEIR_RELEASES-}${CI-} || -e $ROOT/.git && ! -e $ROOT/.git/shallow ]] ||
		skip "this is not a clone with its history"
	release
}

@test "the comparison minds another message only under --exact" {
	altered 'echo hello >&2'
	release --bin=altered --against="$BIN" --count=3 --seed=1 csvmelt
	run -1 release --bin=altered --against="$BIN" --count=3 --seed=1 --exact csvmelt
	[[ $output == *"another message"* ]]
}

@test "the comparison notices a doubt that is new, and one that is lost" {
	# shellcheck disable=SC2016 # The altered tool expands these.
	altered 'case $WEIR_STRICT$1 in 1* | --strict) echo "csvmelt: is it so?" >&2 && exit 2 ;; esac'
	run -1 release --bin=altered --against="$BIN" --count=40 --seed=1 csvmelt
	[[ $output == *"a new doubt (csvmelt: is it so?)"* ]]
	run -1 release --bin="$BIN" --against=altered --count=40 --seed=1 csvmelt
	[[ $output == *"a lost doubt (csvmelt: is it so?)"* ]]
}
