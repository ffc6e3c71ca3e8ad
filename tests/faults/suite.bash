# The fault tests share these tables, and one command line for each tool.

# This many rows make the tools start threads, and fill a pipe.
ROWS=120000

# The tests append an input file to each command. Those with --memory spill to disk.
RUNS=(
	'csvagg -g team count,sum:n,median:n,last:day'
	'csvderive m=n*id'
	'csvfilter n>=3 team~^t'
	'csvlookup -k team ../teams.csv'
	'csvmelt id,n'
	'csvorder --memory=500K n,team'
	'csvplot -t id -c n --svg'
	'csvselect n,team,id'
	'csvshow'
	'cvmax -g team -c n --table'
	'drawdown -t id -c n -g team -m drawdown,ulcer --memory=500K'
	'mape -a id -f n -g team -m mape,mdape'
)

# This makes the tables, and saves command N's correct output as N.big and N.small.
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	awk -v rows=$ROWS 'BEGIN {
		print "id,day,team,n"
		for (i = 1; i <= rows; i++)
			printf "%d,2025-01-%02d,t%d,%d\n", i * 7919 % rows + 1, i % 28 + 1, i % 5, i * i % 97 + 1
	}' >big.csv
	head -n 40 big.csv >small.csv
	printf 'team,city\nt0,a\nt1,b\nt2,c\nt3,d\nt4,e\n' >teams.csv
	mkdir first && cd first || return
	local run words size
	for run in "${!RUNS[@]}"; do
		read -ra words <<<"${RUNS[run]}"
		for size in big small; do
			"${words[@]}" "../$size.csv" >"../$run.$size"
		done
	done
}

setup() {
	cd "$(mktemp -d "$BATS_FILE_TMPDIR/test.XXXXXX")" || return
	mkdir tmp target
	export TMPDIR=$PWD/tmp WEIR_FAULT_LOG=$PWD/struck
}

# each CHECK [TEXT]: calls CHECK for each command that contains TEXT,
# with $run, $tool and ${cmd[@]} set.
each() {
	local tools=$BUILD/faulty
	# Without the injector, the tests that inject nothing can still run.
	[[ ! -e $BUILD/no-wrap ]] || tools=$BIN
	for run in "${!RUNS[@]}"; do
		[[ ${RUNS[run]} == *"${2-}"* ]] || continue
		echo "== ${RUNS[run]}"
		read -ra cmd <<<"${RUNS[run]}"
		tool=${cmd[0]}
		cmd=(timeout 120 "$tools/$tool" "${cmd[@]:1}" -j3)
		"$1"
	done
	[[ -n $tool ]]
}

# try FAULTS ARGUMENT...: runs the command with those faults injected. It sets $status,
# and writes stdout and stderr to the files out and err.
try() {
	[[ -z $1 ]] || needs_fault_injection
	: >struck
	status=0
	WEIR_FAULTS=$1 "${cmd[@]}" "${@:2}" >out 2>err || status=$?
	echo "$1: exit $status: $(<err)"
}

# struck: a fault was triggered.
struck() { [[ -s struck ]]; }

# tidy: no temporary file is left.
tidy() { ! compgen -G "tmp/*" && ! compgen -G "tmp/.[!.]*"; }

# right SIZE: the run succeeded silently, with the correct output.
right() { [[ $status == 0 && ! -s err ]] && cmp out "../$run.$1" && tidy; }

# refused PATTERN: the run exited 2 with one message, which matches PATTERN.
refused() {
	local said=() line
	while IFS= read -r line || [[ -n $line ]]; do said+=("$line"); done <err
	[[ $status == 2 && ${#said[@]} == 1 && ${said[0]} =~ ^$tool:\ .*$1 ]] && tidy
}

# no_wrong_output SIZE: what a failed run wrote is the start of the right output.
no_wrong_output() { [[ ! -s out ]] || head -c "$(wc -c <out)" "../$run.$1" | cmp - out; }

# no_figure: a tool that summarizes its input printed nothing.
no_figure() { [[ ! -s out || ! $tool =~ ^(csvagg|cvmax|drawdown|mape)$ ]]; }

# untouched: target/out.csv still holds "old", and is the only file in its folder.
untouched() { [[ $(cat target/out.csv) == old && $(ls -A target) == out.csv ]] && tidy; }
