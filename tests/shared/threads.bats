#!/usr/bin/env bats
# Work that threads share must give the same bytes for any number of them.
# bats file_tags=threads

load ../common

# same COMMAND: it writes something, and the same on 16 threads as on one.
same() {
	echo "$1"
	WEIR_CPUS=1 bash -o pipefail -c "${1/ / -j1 }" >one
	WEIR_CPUS=16 bash -o pipefail -c "${1/ / -j16 }" >many
	[[ -s one ]] && cmp one many
}

@test "summaries of long floats, in runs of one group and scattered" {
	"$BUILD/tests/generate" backtest 60000 >runs.csv
	"$BUILD/tests/generate" backtest 60000 shuffled >scattered.csv
	for table in runs.csv scattered.csv; do
		same "mape -p 15 -g unique_id -a y -f LGBM -m mape,wape,rmse $table"
		same "csvagg -g unique_id 'sd(LGBM/3),sum(y/7),prod:LGBM,corr:y:LGBM,distinct:y,max:ds' $table"
		same "csvagg -g ds --across=unique_id last:LGBM $table"
	done
}

@test "a join, a sort of points and a series of rows" {
	"$BUILD/tests/generate" forecasts 110000 >forecasts.csv
	"$BUILD/tests/generate" actuals 110000 >actuals.csv
	"$BUILD/tests/generate" prices 110000 shuffled >prices.csv
	same 'csvlookup -k unique_id,ds forecasts.csv actuals.csv'
	same 'drawdown -p 15 -g ticker -t date -c close --series prices.csv'
}
