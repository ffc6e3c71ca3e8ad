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

# bats test_tags=threads
@test "--until does not wait for an open pipe, even while a thread is reading it" {
	awk 'BEGIN { print "k,v"; for (i = 0; i < 300000; i++) print "a," i; print "END," }' >rows.csv
	printf 'k,v\nb,1\n' >more.csv
	mkfifo pipe
	for round in 1 2 3 4 5 6; do
		csvagg --until=END count - more.csv <pipe >"count$round" 3>&- &
		{ cat rows.csv && await "count$round"; } >pipe
		[[ $(cat "count$round") == 300001 ]]
	done
}
