#!/usr/bin/env bats
# What a program can check of a picture: its shape, its labels and its limits.

load ../common

# points N: the corners of the SVG's Nth line, as "x y" on each line.
points() { tr '\n' ' ' <out.svg | grep -o 'points="[^"]*' | sed -n "$1s/.*\"//p" | tr ' ,' '\n ' | grep .; }

@test "points are placed by time, whatever the order of the rows" {
	gives 'd,v\n2025-01-11,30\n2025-01-01,10\n2025-01-02,20\n' 'csvplot -o out.svg' ''
	# The second point is a tenth of the way along, and half the way up.
	points 1 | awk '{ x[NR] = $1; y[NR] = $2 }
		END { a = (x[2] - x[1]) / (x[3] - x[1]); b = (y[2] - y[1]) / (y[3] - y[1])
			exit !(NR == 3 && a > 0.095 && a < 0.105 && b > 0.495 && b < 0.505 && y[3] < y[1]) }'
}

@test "--log makes equal ratios equal steps, and refuses zero" {
	gives 't,v\n1,1\n2,10\n3,100\n' 'csvplot --log -o out.svg' ''
	points 1 | awk '{ y[NR] = $2 } END { b = (y[2] - y[1]) / (y[3] - y[1]); exit !(b > 0.495 && b < 0.505) }'
	fails 't,v\n1,5\n2,0\n' 'csvplot --log' 2 ':3:.*not above zero'
}

@test "one extreme among many rows stays visible, in a small file" {
	awk 'BEGIN { print "t,v"; for (i = 1; i <= 200000; i++) print i "," (i == 123457 ? 1000 : i % 7) }' >long.csv
	gives '' 'csvplot -o out.svg long.csv' ''
	(($(wc -c <out.svg) < 200000))
	points 1 | awk 'NR == 1 { base = $2 } base - $2 > 200 { found = 1 } END { exit !found }'
}

@test "each column or group is a line with a name, up to eight" {
	gives 'd,k,a,b\n2025-01-01,x,1,\n2025-01-02,y,2,3\n' 'csvplot --ascii | head -n 1 | tr -cd abk' ab
	gives 't,k,v\n1,north,1\n1,south,2\n' 'csvplot -g k --svg | grep -cE ">(north|south)<"' 2
	fails 'a,b,c,d,e,f,g,h,i\n1,2,3,4,5,6,7,8,9\n' csvplot 2 'more than 8 series'
}

@test "bars keep the input's order, and their lengths are in proportion" {
	attempt 'k,v\nzed,10\nabe,40\nneg,-20\n' 'COLUMNS=70 csvplot --bars --ascii'
	awk '/#/ { name = name $1; n[$1] = gsub(/#/, "#") }
		function near(a, b) { return a - b < 3 && b - a < 3 }
		END { exit !(name == "zedabeneg" && near(n["abe"], 4 * n["zed"]) && near(n["abe"], 2 * n["neg"])) }' <<<"$output"
	fails '' '(echo v; seq 1001) | csvplot --bars' 2 'more than 1000 bars'
}

@test "a histogram's columns are as tall as their counts" {
	gives 'v\n0\n1\n2\n10\n' 'csvplot --histogram=2 -o out.svg' ''
	sed -n 's/^<rect x=.* height="\([0-9.]*\)".*/\1/p' out.svg |
		awk '{ h[NR] = $1 } END { exit !(NR == 2 && h[1] / h[2] > 2.95 && h[1] / h[2] < 3.05) }'
}

@test "the text form fits the width, and grows taller with it" {
	needs python3
	printf 'k,v\nКоманда с очень длинным названием из многих и многих слов подряд,30\nb,-10\n' >bars.csv
	for width in 40 60 200; do
		for arguments in "-g area $DATA/tickets.csv" '--bars bars.csv' '--histogram bars.csv'; do
			# shellcheck disable=SC2086
			COLUMNS=$width csvplot $arguments |
				python3 -X utf8 -c "import sys; sys.exit(max(len(line) - 1 for line in sys.stdin) > $width)"
		done
	done
	(($(COLUMNS=200 csvplot bars.csv | wc -l) > $(COLUMNS=60 csvplot bars.csv | wc -l)))
}

@test "labels stay text, in SVG and on a terminal" {
	gives 'k,v\n<script>&,3\n' "csvplot --bars --svg --title='</text>' | grep -cE '>(&lt;script&gt;&amp;|&lt;/text&gt;)</text>'" 2
	gives 'k,v\n\033[2J\377,3\n' 'csvplot --bars --ascii | LC_ALL=C tr -d " -~\n"' ''
}

@test "a single point or a constant is drawn, and no number at all is status 3" {
	gives 't,v\n1,5\n' 'csvplot --ascii | grep -c "^5.0 .*[*o]"' 1
	gives 't,v\n1,0\n2,0\n' 'csvplot --svg | grep -c "<polyline"' 1
	fails 't,v\n1,2\n' 'csvplot -o out.png' 2 'only image format is SVG'
	fails 't,v\n1,\n' 'csvplot -c v' 3 'no row has a number'
}

@test "drawdown draws its worst episode as SVG, and on a log scale" {
	table='d,v\n2025-01-01,100\n2025-02-01,1\n2025-03-01,10000\n'
	gives "$table" 'drawdown --plot -o out.svg && grep -cE "99.00%|trough 1 at 2025-02-01" out.svg' 2
	gives "$table" 'drawdown --plot --log --ascii | grep -cE "^ *100 [|+]"' 1
	fails "$table" 'drawdown --svg' 2 'plot'
}
