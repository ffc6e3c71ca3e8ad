#!/usr/bin/env bats
# Runs every example in the manual and the README, and compares what it shows.
# docs/extract.awk says how they are written.

load common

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
		fresh_folder
		HOME=$PWD timeout 120 sh "$script" >got 2>&1 </dev/null
		diff -u --label "$1:${script##*/}" "${script%.sh}.shown" got
		count=$((count + 1))
	done
	((count > 0))
}

@test "the examples in the manual" {
	for page in "$ROOT"/man/*; do
		check_page "$page"
	done
}

@test "the examples in the README" {
	check_page "$ROOT/README.md"
}

@test "the crontab in weir(7) mails its alarms" {
	awk -v out="$PWD" -f "$ROOT/tests/docs/extract.awk" "$ROOT/man/weir.7"
	# As cron does: five fields go, a bare % ends the command, and \% is a %.
	sed -E -n 's/([^\\])%.*/\1/; s/\\%/%/g; s/^[0-9*]([^ ]* ){5}//p' ./*.crontab >jobs.sh
	cp -R "$DATA"/. .
	run sh jobs.sh
	echo "$output"
	printed 'area,current\nNorth,62.09\ntime,path,ms,workers\n2025-03-03T09:30:07Z,/search,1210,7'
}

@test "the cookbook's recipe for many files prints no total if a job fails" {
	command -v parallel >/dev/null || skip "GNU parallel is not installed"
	awk -v out="$PWD" -f "$ROOT/tests/docs/extract.awk" "$ROOT/man/weir-cookbook.7"
	sed -n '/^\$ .*parallel/,/count=sum/ s/^\$* //p' "$(grep -l 'gzip -dc' ./*.shown)" >recipe
	mkdir daily
	printf 'area\nNorth\n' | gzip >daily/a.csv.gz
	cp daily/{a,b}.csv.gz
	gives '' 'HOME=. sh recipe' 'area,count\nNorth,2'
	printf 'zone\nNorth\n' | gzip >daily/b.csv.gz
	fails '' 'HOME=. sh recipe' 2 'no column "area"'
	# All the rows, but not gzip's trailer.
	head -c "$(($(wc -c <daily/a.csv.gz) - 4))" daily/a.csv.gz >daily/b.csv.gz
	fails '' 'HOME=. sh recipe' 1 'gzip'
}

@test "the demo runs the three pipelines" {
	run "$ROOT/tests/demo"
	[[ $status == 0 && $output == *$'\n35.14\n'*$'\n13.23\n'*$'\nKnights\n'* ]]
}
