#!/usr/bin/env bats
# The helpers that judge the other tests must be able to fail.
# shellcheck disable=SC2016 # the scripts are text

load ../common

@test "gives, warns, fails and doubts refuse what they should" {
	run ! gives '' 'echo a' b
	run ! gives '' 'echo a; echo b >&2' a
	run ! gives '' 'echo a; false | cat' a
	run ! warns '' 'echo a; echo b >&2' a c
	run ! fails '' 'echo b >&2; exit 2' 3 b
	run ! fails '' 'echo a; echo b >&2; exit 2' 2 b
	run ! doubts '' 'echo b >&2' b
	doubts '' 'echo b >&2; exit $((2 * WEIR_STRICT))' b
}

@test "the lint finds the checks that errexit passes over, and no others" {
	needs python3
	cat >sample <<-'E'
		check() {
			! a
			a && b
			a || { b && c; }
			for x in y; do a && b; done
			[[ a && b ]] # c && d
			a 'b &&
				c' "$(d && e)" <(f && g)
			a && b || return
			if a && ! b; then c; fi
			a &&
				b
			! a
		}
		fine() { a; b && c; }
		wrong() { a && b; c; }
	E
	run -1 python3 "$ROOT/tests/support/unheeded.py" sample
	[[ $(cut -d: -f2 <<<"$output" | xargs) == '2 3 4 5 11 16' ]]
}
