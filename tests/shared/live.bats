#!/usr/bin/env bats
# What the reader does with a pipe that stays open.
# bats file_tags=threads

load ../common

# live INPUT COMMAND OUTPUT: the output comes while the input is still open.
live() {
	rm -f feed out
	mkfifo feed
	bash -c "$2" <feed >out 3>&- &
	exec 7>feed
	# shellcheck disable=SC2059
	printf -- "$1" >&7
	eventually grep -qxF -- "$3" out
	exec 7>&-
	wait $!
}

# pipe_size BYTES: how much a tool's input pipe holds once it has read so many.
pipe_size() {
	python3 - "$1" <<'END'
import fcntl, subprocess, sys
tool = subprocess.Popen(["csvfilter", "v=end"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
tool.stdin.write(b"v\n" + b"123\n" * (int(sys.argv[1]) // 4) + b"end\n")
tool.stdin.flush()
assert tool.stdout.read(6) == b"v\nend\n"
print(fcntl.fcntl(tool.stdin, 1032))  # F_GETPIPE_SZ
tool.communicate()
END
}

@test "only a pipe that has carried much is widened" {
	needs_linux "pipes that widen"
	needs python3
	(($(pipe_size 100000) == 16 * $(getconf PAGESIZE)))
	(($(pipe_size 6000000) >= 512 * 1024))
}

@test "a stray quote keeps no row waiting" {
	live 'k\tv\n1\tgot a,"b\n' 'csvselect k,v' $'1\t"got a,""b"'
	live 'k,v\n1,5" disk\n2,x\n' 'csvselect k' 2
}
