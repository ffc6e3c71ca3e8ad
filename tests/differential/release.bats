#!/usr/bin/env bats
# Scripts keep working: today's tools against the released ones, built from git history.

load ../common

@test "random pipelines give the release's output and exit status, and reach every option" {
	command -v python3 >/dev/null || skip "python3 is not installed"
	[[ -n ${WEIR_RELEASE-}${CI-} || -e $ROOT/.git && ! -e $ROOT/.git/shallow ]] ||
		skip "this is not a clone with its history"
	python3 -B "$ROOT/tests/differential/release.py"
}
