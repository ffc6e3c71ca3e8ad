# Loaded by every bats file. WEIR_BIN and WEIR_BUILD name the build under test.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
DATA=$ROOT/tests/data
BIN=${WEIR_BIN:-$ROOT/bin}
BUILD=${WEIR_BUILD:-$ROOT/build}
# shellcheck disable=SC2034,SC2207 # the tests use it, and bash 3.2 has no mapfile
TOOLS=($(cd "$ROOT/src/cmd" && printf '%s\n' * | sed 's/\.c$//' | sort))
export ROOT DATA BIN BUILD PATH=$BIN:$PATH:$ROOT/tests/support/fallback
unset COLUMNS NO_COLOR WEIR_STRICT
export WEIR_CPUS=8 # so that -j8 means 8 on any machine

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# The needs functions skip the test where the system lacks something.
needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

needs_linux() { [[ $(uname) == Linux ]] || skip "only Linux has $1"; }

needs_memory_limit() {
	(ulimit -v 1000000) 2>/dev/null || skip "ulimit -v cannot limit memory here"
}

needs_fault_injection() {
	[[ ! -e $BUILD/no-wrap ]] || skip "the linker has no --wrap, which fault injection needs"
}

# attempt INPUT COMMAND: INPUT, a printf format, is stdin and also in.csv.
attempt() {
	# shellcheck disable=SC2059
	printf -- "$1" >in.csv
	run --separate-stderr bash -o pipefail -c "$2" <in.csv
	# shellcheck disable=SC2154
	printf '%s\nexit %s\nstdout: %s\nstderr: %s\n' "$2" "$status" "$output" "$stderr"
}

# shellcheck disable=SC2059
printed() { [[ $output == "$(printf -- "$1")" ]]; }
said() { grep -Eq -- "$1" <<<"$stderr"; }

# gives INPUT COMMAND OUTPUT: exit 0, that output, and a silent stderr.
gives() { attempt "$1" "$2" && [[ $status == 0 && -z $stderr ]] && printed "$3"; }

# warns INPUT COMMAND OUTPUT PATTERN: exit 0, that output, and that on stderr.
warns() { attempt "$1" "$2" && [[ $status == 0 ]] && printed "$3" && said "$4"; }

# fails INPUT COMMAND STATUS PATTERN: that exit and message, and no output.
fails() { attempt "$1" "$2" && [[ $status == "$3" && -z $output ]] && said "$4"; }

# doubts INPUT COMMAND PATTERN: exit 0 with that on stderr, but exit 2 if strict.
doubts() {
	attempt "$1" "$2" && [[ $status == 0 ]] && said "$3" &&
		attempt "$1" "export WEIR_STRICT=1; $2" && [[ $status == 2 ]] && said "$3"
}

# within MB TOOL ARGUMENT...: a sanitizer or an emulator needs room of its own.
within() (
	((${WEIR_SLOW:-0})) || ulimit -v $(($1 * 1000))
	"$2" -j1 "${@:3}"
)

# eventually COMMAND...: waits for it to succeed. The limit only ends a hang.
eventually() {
	local deadline=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < deadline)) || return
		sleep 0.02
	done
}

# await FILE: waits for it to hold something.
await() { eventually test -s "$1"; }
