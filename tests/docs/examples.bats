#!/usr/bin/env bats
# Runs every example in the manual and the README, and compares what it shows.
# extract.awk says how they are written.
# shellcheck disable=SC2030,SC2031 # run sets the output in each test

load ../common

# A folder like the installed examples, and the way there from a clone's top.
fresh_folder() {
	cd "$(mktemp -d "$BATS_TEST_TMPDIR/run.XXXXXX")" || return
	cp -R "$DATA"/. "$BIN"/{ticket-drawdown,player-mape,team-cvmax} .
	ln -s "$ROOT/tests" "$BIN" .
}

check_page() {
	local out=$BATS_TEST_TMPDIR/${1##*/} script count=0
	mkdir "$out"
	awk -v out="$out" -f "$ROOT/tests/docs/extract.awk" "$1"
	for script in "$out"/*.sh; do
		if grep -q 'parallel --' "$script" && ! command -v parallel >/dev/null; then
			echo "# GNU parallel is not installed, so its example was not run" >&3
			continue
		fi
		# Other tails notice that their reader has left only when they next write.
		if grep -q 'tail .*-F' "$script" && [[ $(tail --version 2>&1) != *GNU* ]]; then
			echo "# tail is not GNU's, so the example of a live log was not run" >&3
			continue
		fi
		# The tutorial's steps build on each other's files.
		if [[ $1 != *tutorial* ]] || ((count == 0)); then fresh_folder; fi
		HOME=$PWD timeout 120 sh "$script" >got 2>&1 </dev/null
		diff -u --label "$1:${script##*/}" "${script%.sh}.shown" got
		count=$((count + 1))
	done
	((count > 0))
}

@test "the examples in the manual" {
	for page in "$ROOT"/man/*.[157]; do
		check_page "$page"
	done
}

@test "the examples in the README" {
	check_page "$ROOT/README.md"
}

@test "the README's picture is the one that its command draws" {
	cd "$DATA"
	command=$(grep -o 'drawdown --plot [^`]*' "$ROOT/README.md")
	eval "${command/-o drawdown.svg/--svg}" | cmp - "$ROOT/man/drawdown.svg"
}

# cron_on DAY [PAGE]: runs the page's crontab on that morning. What it prints is the mail.
cron_on() {
	awk -v out="$PWD" -f "$ROOT/tests/docs/extract.awk" "$ROOT/man/${2:-weir.7}"
	echo "csvfilter() { command csvfilter --now=$1T07:05Z \"\$@\"; }" >jobs.sh
	# As cron does: five fields go, a bare % ends the command, and \% is a %.
	sed -E -n 's/^WEIR_/export &/p; s/([^\\])%.*/\1/; s/\\%/%/g; s/^[0-9*]([^ ]* ){5}//p' \
		./*.crontab >>jobs.sh
	run sh jobs.sh
	echo "$output"
}

@test "the crontab in weir(7) mails on a bad day, and not before or after it" {
	cp "$DATA"/{tickets,requests}.csv .
	cron_on 2025-03-04
	printed 'area,current\nNorth,62.09\ntime,path,ms,workers\n2025-03-03T09:30:07Z,/search,1210,7'
	echo 2025-05-05,North,140 >>tickets.csv
	for day in 2025-03-03 2025-03-05; do
		cron_on $day
		printed ''
	done
}

@test "the crontab in weir(7) mails the cause of a failure or a doubt, and no figure" {
	{ cat "$DATA/tickets.csv" && echo 2025-04-21,North,50; } >tickets.csv
	cron_on 2025-03-04
	[[ ${#lines[@]} == 2 && ${lines[0]} == drawdown:*repeats* && ${lines[1]} == csvfilter:*requests.csv* ]]
}

@test "the tutorial's crontab mails the shop that has fallen" {
	cp "$DATA/takings.csv" .
	cron_on 2025-03-31 weir-tutorial.7
	printed 'Shop,current\nHarbour,39.86'
}

@test "the cookbook's XYZ recipe gives no class to an item that has no CV" {
	awk -v out="$PWD" -f "$ROOT/tests/docs/extract.awk" "$ROOT/man/weir-cookbook.7"
	{ cat "$DATA/orders.csv" && echo 2025-02-01,E-00,0,1.00; } >orders.csv
	gives '' "sh $(grep -l 'missing(cv)' ./*.sh) | tail -n 1" 'E-00,,'
}

# parallel_recipe TEXT: the file "recipe" gets the cookbook's parallel command that holds it.
parallel_recipe() {
	command -v parallel >/dev/null || skip "GNU parallel is not installed"
	awk -v out="$PWD" -f "$ROOT/tests/docs/extract.awk" "$ROOT/man/weir-cookbook.7"
	sed -n 's/^\$ \(.*parallel \)/\1/p; /^    /p' "$(grep -lF -- "$1" ./*.shown)" >recipe
}

@test "the cookbook's recipe for many files prints no total if a job fails" {
	parallel_recipe 'daily/*.csv.gz'
	mkdir daily
	printf 'area\nNorth\n' | gzip >daily/a.csv.gz
	cp daily/{a,b}.csv.gz
	gives '' 'HOME=. sh recipe' 'area,count\nNorth,2'
	printf 'zone\nNorth\n' | gzip >daily/b.csv.gz
	fails '' 'HOME=. sh recipe' 2 'no column "area"'
	# All the rows, but not gzip's trailer.
	head -c "$(($(wc -c <daily/a.csv.gz) - 4))" daily/a.csv.gz >daily/b.csv.gz
	fails '' 'HOME=. sh recipe' 2 'gzip could not decompress'
}

@test "nor does its recipe that splits one file" {
	cp -R "$DATA"/. .
	echo : >hosts
	files=$(grep -oE -- '--pipe-part -a [^ ]+' "$ROOT/man/weir-cookbook.7")
	for file in ${files//--pipe-part -a /}; do
		parallel_recipe "-a $file"
		echo 'a torn row' >>"$file"
		fails '' 'HOME=. sh recipe' 2 'job failed'
	done
}

@test "the demo runs the three pipelines" {
	run "$ROOT/tests/demo"
	[[ $status == 0 && $output == *$'\n35.14\n'*$'\n13.23\n'*$'\nKnights\n'* ]]
}
