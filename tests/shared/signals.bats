#!/usr/bin/env bats
# What a tool leaves behind when a signal ends it, and how wide it makes a pipe.
# ThreadSanitizer holds a signal back while a read waits, so it cannot run these.
# bats file_tags=libc

load ../common

setup() {
	env --default-signal true 2>/dev/null || skip "env has no --default-signal"
	cd "$BATS_TEST_TMPDIR" || return
}

# start COMMAND...: runs it in the background. env restores SIGINT and SIGQUIT, which the
# shell makes background jobs ignore.
start() {
	env --default-signal "$@" <&0 3>&- &
	pid=$!
}

has_ended() { ! kill -0 "$pid" 2>/dev/null; }

# ends_by SIGNAL: sends it twice, as timeout(1) does, and the tool must die of it.
ends_by() {
	local status=0
	kill -s "$1" "$pid"
	kill -s "$1" "$pid" 2>/dev/null || true
	eventually has_ended || kill -s KILL "$pid"
	wait "$pid" || status=$?
	((status == 128 + $(kill -l "$1")))
}

# Descriptor 7 keeps the FIFO "feed" open, and 8 reads what is written to "pipe".
open_pipes() {
	rm -f feed pipe
	mkfifo feed pipe
	# shellcheck disable=SC2094
	exec 7<>feed 9<>pipe 8<pipe 9>&-
}

needs_pipe_sizes() {
	needs_linux "a way to read a pipe's size"
	needs python3
}

# pipe_is EXPRESSION: evaluates a Python condition on that pipe's size and the bytes held in it.
pipe_is() {
	python3 -c 'import fcntl, sys, termios
size = fcntl.fcntl(8, 1032)  # F_GETPIPE_SZ, which Python names only from 3.10
held = int.from_bytes(fcntl.ioctl(8, termios.FIONREAD, bytes(4)), sys.byteorder)
sys.exit(not eval(sys.argv[1]))' "$1"
}

LINE='"weir: incomplete output, csvselect failed'

# Rows of three lines each, so that most cuts would fall inside quotes.
quoted_rows() {
	awk -v rows="$1" 'BEGIN {
		print "n,note"
		for (i = 1; i <= rows; i++)
			printf "%d,\"say \"\"%d\"\"\nand then\nsome more of the same\"\n", i, i
	}'
}

# The file got holds the first rows of in.csv, whole, and then the failure line.
is_cut_cleanly() {
	[[ $(tail -n 1 got) == "$LINE" ]]
	sed '$d' got >rows
	[[ $(tail -n 1 rows) == 'some more of the same"' ]]
	head -c "$(wc -c <rows)" in.csv | cmp - rows
}

@test "a signal that finds a row filter waiting leaves the failure line" {
	needs_pipe_sizes
	for signal in TERM INT HUP USR1 ALRM; do
		open_pipes
		printf 'v\n1\n2\n' >&7
		start csvselect v feed >pipe
		eventually pipe_is 'held == 6'
		ends_by "$signal"
		[[ $(cat <&8) == $'v\n1\n2\n'"$LINE" ]]
	done
}

@test "the next stage then prints no figure" {
	needs_pipe_sizes
	open_pipes
	printf 'v\n1\n2\n' >&7
	start csvselect v feed >pipe
	eventually pipe_is 'held == 6'
	ends_by TERM
	fails '' 'csvagg sum:v <&8' 2 'csvselect failed'
}

@test "with the pipe full and unread, it ends the row, adds the line and dies" {
	needs_pipe_sizes
	quoted_rows 200000 >in.csv
	for threads in 1 3; do
		for taken in 0 6000000; do
			open_pipes
			start csvselect -j$threads 1- in.csv >pipe
			head -c $taken <&8 >got
			eventually pipe_is 'held > size * 0.7'
			ends_by TERM
			cat <&8 >>got
			is_cut_cleanly
		done
	done
}

@test "a row that takes several writes is ended too" {
	needs_pipe_sizes
	awk 'BEGIN {
		print "n,note"
		for (i = 1; i <= 10; i++) {
			printf "%d,\"", i
			for (j = 0; j < 30000; j++)
				print "\"\"quoted\"\""
			print "some more of the same\""
		}
	}' >in.csv
	open_pipes
	start csvselect 1- in.csv >pipe
	eventually pipe_is 'held > size * 0.7'
	ends_by TERM
	cat <&8 >got
	is_cut_cleanly
	(($(wc -c <got) < 1000000))
}

@test "where the pipe can grow no more and is never read, it still dies" {
	needs_pipe_sizes
	quoted_rows 200000 >in.csv
	open_pipes
	pipe_is 'fcntl.fcntl(8, 1031, 1 << 20)' # F_SETPIPE_SZ
	start csvselect 1- in.csv >pipe
	eventually pipe_is 'held > size * 0.7'
	ends_by HUP
}

@test "a lone figure, output for the eyes and a file get no line, but a table does" {
	local command wanted
	while IFS='|' read -r command wanted; do
		open_pipes
		# shellcheck disable=SC2086
		start $command feed >pipe
		seq 100000 | sed 1s/1/v/ >&7 # more than a pipe holds, so the tool is reading
		ends_by TERM
		[[ $(grep -c incomplete <&8) == "$wanted" ]]
	done <<-'E'
		csvagg count|0
		csvfilter -c v=1|0
		drawdown --plot|0
		csvagg -g v count|1
	E
	open_pipes
	printf 'v\n1\n' >&7
	start csvselect v feed >out
	eventually grep -q 1 out
	ends_by TERM
	[[ $(cat out) == $'v\n1' ]]
}

@test "an ignored signal stays ignored" {
	needs_pipe_sizes
	open_pipes
	printf 'v\n1\n' >&7
	start nohup csvselect v feed >pipe 7>&-
	eventually pipe_is 'held == 4'
	kill -s HUP "$pid"
	echo 2 >&7
	exec 7>&-
	wait "$pid"
	[[ $(cat <&8) == $'v\n1\n2' ]]
}

@test "no signal that can be caught leaves -o's temporary file" {
	local signals=(HUP INT QUIT PIPE ALRM TERM USR1 USR2 XCPU VTALRM PROF IO PWR)
	needs_linux "all of these signals"
	# Sanitizers and emulators keep these for themselves.
	((${WEIR_SLOW:-0})) || signals+=(ILL TRAP ABRT BUS FPE SEGV SYS RTMIN+3 RTMAX)
	ulimit -c 0
	mkdir to
	echo old >to/out
	for signal in "${signals[@]}"; do
		echo "$signal"
		open_pipes
		start csvselect 1 feed -o to/out
		eventually compgen -G 'to/.weir*'
		ends_by "$signal"
		[[ $(ls -A to) == out && $(cat to/out) == old ]]
	done
}

@test "a pipe is widened only once it has carried a few megabytes" {
	needs_pipe_sizes
	quoted_rows 200000 >in.csv
	open_pipes
	pipe_is 'size <= 1 << 16' || skip "pipes start wide here"
	start csvselect 1- in.csv >pipe
	head -c 2000000 <&8 >/dev/null
	pipe_is 'size <= 1 << 16'
	head -c 4000000 <&8 >/dev/null
	pipe_is 'size > 1 << 16'
	ends_by TERM
}
