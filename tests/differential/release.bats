#!/usr/bin/env bats
# Users' scripts must keep working, so today's tools are compared with the released ones.

load ../common

release() { python3 -B "$ROOT/tests/differential/release.py" "$@"; }

setup() {
	command -v python3 >/dev/null || skip "python3 is not installed"
	cd "$BATS_TEST_TMPDIR" || return
}

@test "results and doubts are those of every release, for every option, function and metric" {
	[[ -n ${WEIR_RELEASES-}${CI-} || -e $ROOT/.git && ! -e $ROOT/.git/shallow ]] ||
		skip "this is not a clone with its history"
	release
}
