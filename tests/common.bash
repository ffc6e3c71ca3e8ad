# Every bats file loads this. WEIR_BIN and WEIR_BUILD name the build under test, and
# WEIR_SLOW=1 says that it runs under a sanitizer or an emulator. It must work in bash 3.2.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
DATA=$ROOT/tests/data
BIN=${WEIR_BIN:-$ROOT/bin}
BUILD=${WEIR_BUILD:-$ROOT/build}
# shellcheck disable=SC2034,SC2207 # the tests use it, and bash 3.2 has no mapfile
TOOLS=($(cd "$ROOT/src/cmd" && printf '%s\n' * | sed 's/\.c$//' | sort))
export ROOT DATA BIN BUILD PATH=$BIN:$PATH:$ROOT/tests/support/fallback
unset COLUMNS NO_COLOR WEIR_STRICT

# The tools start no more threads than there are CPUs, so pretend to have enough for -j8.
export WEIR_CPUS=8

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

# attempt INPUT COMMAND: runs a shell command, and sets $status, $output and $stderr.
# INPUT is a printf format. Its text is the command's stdin, and also the file in.csv.
attempt() {
	# shellcheck disable=SC2059
	printf -- "$1" >in.csv
	run --separate-stderr bash -o pipefail -c "$2" <in.csv
	# shellcheck disable=SC2154
	printf '%s\nexit %s\nstdout: %s\nstderr: %s\n' "$2" "$status" "$output" "$stderr"
}

# These compare the last run's stdout with a printf format, and search its stderr.
# shellcheck disable=SC2059
printed() { [[ $output == "$(printf -- "$1")" ]]; }
said() { grep -Eq -- "$1" <<<"$stderr"; }

# gives INPUT COMMAND OUTPUT: the command succeeds, prints OUTPUT and leaves stderr empty.
gives() { attempt "$1" "$2" && [[ $status == 0 && -z $stderr ]] && printed "$3"; }

# warns INPUT COMMAND OUTPUT PATTERN: it succeeds, prints OUTPUT and has PATTERN on stderr.
warns() { attempt "$1" "$2" && [[ $status == 0 ]] && printed "$3" && said "$4"; }

# fails INPUT COMMAND STATUS PATTERN: it exits with STATUS and PATTERN on stderr, and no output.
fails() { attempt "$1" "$2" && [[ $status == "$3" && -z $output ]] && said "$4"; }

# doubts INPUT COMMAND PATTERN: it succeeds with a warning that matches PATTERN, and
# under WEIR_STRICT it exits 2 with the same message.
doubts() {
	attempt "$1" "$2" && [[ $status == 0 ]] && said "$3" &&
		attempt "$1" "export WEIR_STRICT=1; $2" && [[ $status == 2 ]] && said "$3"
}

# within MB TOOL ARGUMENT...: runs the tool on one thread in that much address space.
# Sanitizers and emulators reserve far more for themselves, so they get no limit.
within() (
	((${WEIR_SLOW:-0})) || ulimit -v $(($1 * 1000))
	"$2" -j1 "${@:3}"
)

# eventually COMMAND...: retries until it succeeds. The deadline is only there to end a hang.
eventually() {
	local deadline=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < deadline)) || return
		sleep 0.02
	done
}

# await FILE: waits until the file exists and is not empty.
await() { eventually test -s "$1"; }
