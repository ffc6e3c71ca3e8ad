#!/usr/bin/env bats
# Every tool under every fault. inject.c says how the faults are written.
# shellcheck disable=SC2154,SC2317 # each() sets the variables and calls check()
# bats file_tags=libc

load ../common
load suite

@test "every tool has a run here" {
	diff <(printf '%s\n' "${TOOLS[@]}") <(printf '%s\n' "${RUNS[@]%% *}" | sort -u)
}

@test "a full device" {
	[[ -c /dev/full ]] || skip "there is no /dev/full"
	check() {
		run "${cmd[@]}" -o /dev/full ../big.csv
		[[ $status == 2 && $output == "$tool: cannot write /dev/full: No space"* ]]
	}
	each check
}

@test "a full disk" {
	check() {
		try write:1+:ENOSPC ../big.csv
		refused 'No space'
		echo old >target/out.csv
		for fault in write:1+:ENOSPC fsync:1:ENOSPC close:1:EIO rename:1:EIO; do
			try "$fault" -o target/out.csv ../small.csv
			refused 'cannot write target/out.csv'
			untouched
		done
	}
	each check
}

@test "an error that only the last close reports" {
	check() {
		try close:1:EIO ../small.csv
		refused 'cannot write'
	}
	each check
}

@test "a closed stdout, stdin or stderr" {
	check() {
		cp ../small.csv in.csv
		status=0
		"${cmd[@]}" in.csv >&- 2>err || status=$?
		refused 'cannot write'
		cmp in.csv ../small.csv
		status=0
		"${cmd[@]}" <&- >out 2>err || status=$?
		refused 'cannot read'
		"${cmd[@]}" --verbose -o out in.csv 2>&-
		cmp out "../$run.small"
	}
	each check
}

@test "a limit on file size" {
	check() {
		echo old >target/out.csv
		run bash -c 'ulimit -f 0; exec "$@"' - "${cmd[@]}" -o target/out.csv ../small.csv
		[[ $status == 2 && $output == "$tool: "*"too large"* ]]
		untouched
	}
	unset WEIR_FAULT_LOG
	TMPDIR=absent # or ThreadSanitizer's own start would pass the limit
	each check
}

# bats test_tags=threads
@test "a reader that leaves, with SIGPIPE default or ignored" {
	check() {
		for disposition in - ''; do
			status=0
			# shellcheck disable=SC2064
			(trap "$disposition" PIPE && exec "${cmd[@]}" ../big.csv >&8 2>err) || status=$?
			[[ $status == 141 && ! -s err ]]
			tidy
		done
	}
	mkfifo pipe
	# shellcheck disable=SC2094 # the one reader is gone before any tool starts
	exec 7<>pipe 8>pipe 7<&-
	each check
}

# bats test_tags=threads
@test "interrupted calls" {
	check() {
		try 'read:2*:EINTR write:1:EINTR write:3*:EINTR spill:2*:EINTR unspill:2*:EINTR' ../big.csv
		struck
		right big
	}
	each check
}

@test "short reads and writes" {
	check() {
		try 'read:2*:short write:1:short write:2*:short spill:2*:short unspill:2*:short' ../big.csv
		struck
		right big
		try 'read:1+:short write:1+:short' ../small.csv
		right small
	}
	each check
}

@test "a non-blocking stdin" {
	needs_fault_injection
	check() {
		# The rest comes only once a read has found the pipe empty.
		rm -f struck
		try read:1+:nonblock < <(head -c 9 ../small.csv && await struck && tail -c +10 ../small.csv)
		struck
		right small
	}
	each check
}

@test "a non-blocking stdout" {
	needs_fault_injection
	dd if=/dev/null oflag=nonblock >probe 2>&1 || skip "dd has no oflag=nonblock"
	check() {
		# The pipe is full before the tool starts, and is read only once a write has met that.
		rm -f struck
		{
			dd if=/dev/zero bs=4096 count=4096 oflag=nonblock 2>/dev/null || true
			WEIR_FAULTS=write:1:nonblock "${cmd[@]}" ../big.csv 2>err
			echo $? >status
		} | { await struck && tr -d '\0'; } >out
		status=$(cat status)
		right big
	}
	each check
}

# bats test_tags=threads
@test "a read error halfway" {
	check() {
		for nth in 1 5 22; do
			try "read:$nth+:EIO" ../big.csv
			refused 'cannot read'
			no_wrong_output big
			no_figure
		done
	}
	each check
}

# bats test_tags=threads
@test "a file that shrinks" {
	check() {
		cp ../big.csv in.csv
		try read:5:halve=in.csv in.csv
		refused 'in.csv.*shrank'
		no_wrong_output big
		no_figure
	}
	each check
}

# fail_each_allocation SIZE STEP: until a run no longer gets as far as the fault.
fail_each_allocation() {
	local nth
	needs_fault_injection
	trap - DEBUG # bats's note of each line costs more than the runs
	for ((nth = 1; ; nth += $2)); do
		try "alloc:$nth:ENOMEM" "../$1.csv"
		struck || break
		# In a static build the C library's own allocations fail too, and it may cope.
		if right "$1"; then continue; fi
		refused '(memory|alloc)'
		no_wrong_output "$1"
	done
	((nth > 10))
	right "$1"
}

@test "failure of the Nth allocation, for every N" {
	check() { fail_each_allocation small "$((${WEIR_SLOW:-0} ? 5 : 1))"; }
	each check
}

# bats test_tags=threads
@test "failure of an allocation among threads and spills" {
	check() { fail_each_allocation big "$((${WEIR_SLOW:-0} ? 61 : 7))"; }
	each check
}

@test "failure to start a thread" {
	check() {
		for nth in 1 2; do
			try "thread:$nth+:EAGAIN" ../big.csv
			struck || [[ $tool == csvshow ]] # which has one thread
			right big
		done
	}
	each check
}

@test "small input starts no thread" {
	check() {
		try thread:1:EAGAIN ../small.csv
		right small
		[[ ! -s struck ]]
	}
	each check
}

@test "SIGTERM, SIGINT or SIGHUP during -o" {
	check() {
		echo old >target/out.csv
		for signal in TERM INT HUP; do
			for moment in read:22 fsync:1; do
				try "$moment:SIG$signal $moment:sleep=5000" -o target/out.csv ../big.csv
				[[ $status == $((128 + $(kill -l "$signal"))) ]]
				untouched
			done
		done
	}
	each check
}

@test "a signal during a spill, with or without nameless files" {
	check() {
		for signal in TERM INT KILL; do
			for nameless in '' tmpfile:1+:EOPNOTSUPP; do
				try "spill:2:SIG$signal spill:2:sleep=5000 $nameless" ../big.csv
				[[ $status == $((128 + $(kill -l "$signal"))) && ! -s out ]]
				tidy
			done
		done
	}
	each check --memory
}

# bats test_tags=threads
@test "a temporary disk that is full, broken or missing" {
	check() {
		try spill:3+:ENOSPC ../big.csv
		refused 'temporary file.*No space.*TMPDIR'
		[[ ! -s out ]]
		try unspill:12:EIO ../big.csv
		refused 'cannot read a temporary file'
		no_wrong_output big
		TMPDIR=absent try '' ../big.csv
		refused 'temporary file in absent'
		try tmpfile:1+:EOPNOTSUPP ../big.csv
		right big
	}
	each check --memory
}

# endless CHARACTER: writes it until the reader leaves. BSD's tr is too slow to make it all.
endless() {
	[[ -e filler$1 ]] || head -c 4000000 /dev/zero | tr '\0' "$1" >"filler$1"
	while cat "filler$1"; do :; done
}

@test "endless input past a limit is refused under a cap on memory" {
	needs_memory_limit
	check() {
		local cap=$((${WEIR_SLOW:-0} ? 0 : 600000)) filler
		# Sanitizers and emulators need more address space than any cap that means something.
		((cap == 0)) || cmd=(bash -c "ulimit -v $cap; exec \"\$@\"" - "${cmd[@]}")
		for filler in 'x:x:longer than.*--max-row' '":x:quote opens.*--max-row' 'x:,:100000 columns'; do
			IFS=: read -r first rest message <<<"$filler"
			try '' < <(head -n 3 ../small.csv && printf %s "$first" && endless "$rest")
			refused "stdin:4: .*$message"
		done
	}
	each check
}
