#!/usr/bin/env bats
# Dates, times and zones, as weir-values(5) has them.
# bats file_tags=libc

load ../common

# reads OPTIONS: each line of stdin is a cell, a bar, and its ISO form or "bad".
reads() {
	while IFS='|' read -r cell iso; do
		printf 't,n\n"%s",1\n' "$cell" >cell.csv
		if [[ $iso == bad ]]; then
			fails '' "csvselect $1 t:date cell.csv >/dev/null" 2 'cell.csv:2'
		else
			gives '' "csvselect $1 t:date cell.csv" "t\n$iso"
		fi
	done
}

@test "durations, periods and the clock" { "$BUILD/tests/unit/time"; }

@test "the rarer spellings are read where a date is called for" {
	reads '' <<-'E'
		2019.04.19.|2019-04-19
		2019.04.19. 10:30|2019-04-19T10:30:00
		2025. 1. 31.|2025-01-31
		2025年1月31日|2025-01-31
		2025年1月|2025-01
		2016 Jan|2016-01
		Jan-98|1998-01
		Jan-32|2032-01
		Jan-31|bad
		01/2025|2025-01
		13/2025|bad
		2025M01|2025-01
		2025-W03|2025-01-13
		2025-W01|2024-12-30
		2025-W05-5|2025-01-31
		2020-W53-7|2021-01-03
		2025-W53|bad
		2025-W00|bad
		2025-W05-8|bad
		20250131T100000Z|2025-01-31T10:00:00Z
		[29/Nov/2017:06:58:55 +0100]|2017-11-29T06:58:55+01:00
		Fri, 31 Jan 2025 10:00:00 -0500|2025-01-31T10:00:00-05:00
		Fri, 31 Jan 2025 10:00:00 +0100 (CET)|2025-01-31T10:00:00+01:00
		Thu, 31 Jan 2025 10:00:00 GMT|bad
		Fri Jan  3 10:00:00 UTC 2025|2025-01-03T10:00:00Z
		Fri Jan 31 10:00:00 PM EST 2025|2025-01-31T22:00:00-05:00
		Fri 31 Jan 10:00:00 MSK 2025|2025-01-31T10:00:00+03:00
		Friday, January 31, 2025|2025-01-31
		2025-01-31 09:30:00 JST|2025-01-31T09:30:00+09:00
		2025-07-31 09:30 CEST|2025-07-31T09:30:00+02:00
		2025-01-31 09:30:00 CST|bad
		2025-01-31 09:30:00 IST|bad
	E
}

@test "a rarer spelling does not change the type that is guessed" {
	gives 'm\n2016 Jan\n2016 Feb\nall\n' 'csvorder --quiet m' 'm\n2016 Feb\n2016 Jan\nall'
	gives 'm\n2016 Feb\n2016 Jan\n' 'csvorder m:date' 'm\n2016 Jan\n2016 Feb'
	gives 'm\nNA\n2016 Feb\n2016 Jan\n' 'csvagg max:m' 2016-02
	gives 'm,v\n2016 Feb,80\n2016 Jan,100\n' 'drawdown -t m -c v' 20.00
}

@test "a leap second stays in its day, and no other minute has one" {
	reads '' <<-'E'
		2016-12-31T23:59:60Z|2016-12-31T23:59:59.999999999Z
		2016-12-31 23:59:60.5|2016-12-31T23:59:59.999999999
		2017-01-01T08:59:60+09:00|2017-01-01T08:59:59.999999999+09:00
		2016-12-31 10:15:60|bad
		2016-12-31 10:59:60|bad
		2016-12-31 23:59:61|bad
		2016-12-31 24:00:00|2017-01-01T00:00:00
		2016-12-31 24:00:00.1|bad
	E
	gives 't\n2016-12-31T23:59:59Z\n2016-12-31T23:59:60Z\n' 'csvfilter -c t=2016-12-31' 2
	fails 't\n2016-12-31 10:15:59\n2016-12-31 10:15:60\n' 'csvagg max:t' 2 ':3: '
}

@test "fractions of a second order and print to the nanosecond" {
	local rows='t\n2025-01-01 10:00:00.25\n2025-01-01 10:00:00.100000001\n2025-01-01 10:00:00.1\n2025-01-01 10:00:00\n'

	gives "$rows" 'csvorder t | cut -c 18-' '\n00\n00.1\n00.100000001\n00.25'
	gives "$rows" 'csvagg min:t,max:t' 't_min,t_max\n2025-01-01T10:00:00Z,2025-01-01T10:00:00.25Z'
	gives "$rows" 'csvfilter -c "t>2025-01-01 10:00:00.1"' 2
	gives "$rows" 'csvfilter -c "t=2025-01-01 10:00:00"' 4
	reads '' <<-'E'
		2025-01-01T10:00:00,5+01:00|2025-01-01T10:00:00.5+01:00
		2025-01-01T10:00:00.1234567891Z|2025-01-01T10:00:00.123456789Z
		2025-01-01T10:00:00.000Z|2025-01-01T10:00:00Z
		2025-01-01T10:00:00.Z|bad
		2025-01-01T10:00.5|bad
	E
}

@test "--date-order reads two-digit years" {
	reads --date-order=ymd <<-'E'
		21.04.30|2021-04-30
		21/04/30 9:05|2021-04-30T09:05:00
		21-04-30|2021-04-30
		30.04.2021|2021-04-30
		21.04.31|bad
	E
	reads --date-order=dmy <<<'03-04-21|2021-04-03'
	reads --date-order=mdy <<<'03-04-21|2021-03-04'
	reads '' <<<'03-04-21|bad'
}

@test "--date-format reads Unix times and serial days" {
	reads --date-format=epoch <<-'E'
		1740994200|2025-03-03T09:30:00Z
		1740994200.25|2025-03-03T09:30:00.25Z
		1740994200250|2025-03-03T09:30:00.25Z
		1740994200000001|2025-03-03T09:30:00.000001Z
		1740994200000000001|2025-03-03T09:30:00.000000001Z
		-0.25|1969-12-31T23:59:59.75Z
		2025-03-03|2025-03-03
		17409942000000000011|bad
		1740994200x|bad
	E
	reads --date-format=epoch-ms <<<'1500|1970-01-01T00:00:01.5Z'
	reads --date-format=epoch-s <<<'1740994200250|bad'
	reads --date-format=excel <<-'E'
		45688|2025-01-31
		45688.3958333333|2025-01-31T09:30:00
		61|1900-03-01
		60|bad
	E
}

@test "--date-format reads conversions, first, and may be given again" {
	reads "--date-format=%d%b%Y --date-format=%b-%y --date-format='%Y-%d-%m %H.%M.%S.%f%z'" <<-'E'
		31JAN2025|2025-01-31
		Jan-25|2025-01
		2025-03-04 10.00.01.5+0530|2025-04-03T10:00:01.5+05:30
		2025-03-04|2025-03-04
		30FEB2025|bad
	E
	reads --date-format=%Y-%d-%m <<<'2025-03-04|2025-04-03'
	reads --date-format=%Y%j <<<$'2024366|2024-12-31\n2025366|bad'
	reads --date-format=%d/%m/%Y <<<$'03/04/2025|2025-04-03\n01/13/2025|bad'
	gives 'm\n192607\n192612\n192701\n' 'csvagg --date-format=%Y%m -g m:year count' 'm,count\n1926,2\n1927,1'
	gives 'm\nJan-25\nDec-24\n' 'csvorder --date-format=%b-%y m' 'm\nDec-24\nJan-25'
}

@test "a bad format, zone or present says what to write" {
	while IFS='|' read -r option message; do
		fails 't\n1\n' "csvshow $option" 2 "$message"
	done <<-'E'
		--date-format=YYYY-MM-DD|has no conversion.*%d/%m/%Y.*epoch
		--date-format=|has no conversion
		--date-format=%Y%q|%q, which is no conversion
		--date-format=%Y%|ends in %
		--date-format=%d/%m|has no year
		--date-format=%Y-%M-%d|no month.*%m
		--date-format='%F %H:%m'|minutes are %M
		--date-format='%F %I:%M'|%I without %p
		--date-format='%F %H:%M:%s'|seconds are %S
		--zone=Mars/Olympus|does not know "Mars/Olympus".*Europe/Paris
		--zone=Europe|does not know
		--now=soon|--now takes a date
		--now=03/04/2025|day first or month first
	E
	fails 't\n1\n' 'TZ=Mars/Olympus csvshow --zone=local' 2 'TZ'
}

@test "--zone prints, cuts and compares on its own clock" {
	local rows='t\n2025-03-09T04:30:00Z\n2025-03-10T03:30:00Z\n2025-03-10T04:30:00Z\n'

	reads --zone=America/New_York <<-'E'
		2025-03-09T06:59:59Z|2025-03-09T01:59:59-05:00
		2025-03-09T07:00:00Z|2025-03-09T03:00:00-04:00
		2025-03-09 02:30|2025-03-09T03:30:00-04:00
		2025-11-02 01:30|2025-11-02T01:30:00-04:00
		2025-11-02|2025-11-02
	E
	gives "$rows" 'csvagg --zone=America/New_York -g t:day count' 't,count\n2025-03-08,1\n2025-03-09,1\n2025-03-10,1'
	gives "$rows" 'TZ=America/New_York csvfilter -c --zone=local t=2025-03-10' 1
	gives "$rows" 'TZ=America/New_York csvfilter -c t=2025-03-10' 2
	gives 'd\n31.01.2025\n31.01.2025\n' 'csvselect --zone=Asia/Tokyo d:date' 'd\n2025-01-31\n2025-01-31'
}

@test "dates that are in order only with the year first raise a doubt" {
	local rows='d,v\n21.04.29,50\n21.04.30,50\n21.05.01,100\n'

	for command in 'drawdown -t d -c v' 'csvagg -g d:month count' 'csvorder d' 'csvfilter "d>2020-01-01"'; do
		doubts "$rows" "$command" ':4: .*21.05.01.*its year first.*--date-order=ymd'
	done
	doubts 'd\n21/05/01 9:00\n21/05/01 9:30\n21/04/30 9:00\n21/04/29 9:00\n' 'csvagg max:d' 'its year first'
	gives "$rows" 'drawdown --date-order=ymd' 0.00
	gives "$rows" 'drawdown --date-order=dmy' 50.00
	gives "$rows" 'drawdown --date-format=%y.%m.%d' 0.00
	gives "$rows" 'csvagg sum:v' 200
	gives 'd\n29.04.21\n30.04.21\n01.05.21\n' 'csvagg max:d' 2021-05-01
	gives 'd\n02.04.21\n30.04.21\n01.03.21\n' 'csvagg max:d' 2021-04-30
}

@test "an abbreviation that the zone uses is that zone's" {
	reads() { gives "t\n$2\n" "csvselect --zone=$1 t:date | csvselect --zone=UTC t:date" "t\n$3"; }
	reads Asia/Manila 'Fri Jan 31 18:00:00 PST 2025' 2025-01-31T10:00:00Z
	reads Europe/Paris 'Fri Jan 31 10:00:00 PST 2025' 2025-01-31T18:00:00Z
	reads Europe/Moscow '2012-06-01 12:00 MSK' 2012-06-01T08:00:00Z
	reads Europe/Moscow '2025-06-01 12:00 MSK' 2025-06-01T09:00:00Z
	reads America/Chicago '2024-11-03 01:30 CDT\n2024-11-03 01:30 CST' '2024-11-03T06:30:00Z\n2024-11-03T07:30:00Z'
	reads America/Adak '2025-06-01 12:00 BST' 2025-06-01T11:00:00Z
	fails 't\n2025-01-31 10:00 CST\n' 'csvagg --zone=Europe/Paris max:t' 2 'not a|neither'
	gives 't\n2025-01-31 10:00:00 -0600 CST\n' "csvagg --date-format='%F %T %z %Z' max:t" 2025-01-31T16:00:00Z
	gives 't\n2025-01-31 10:00:00 +0530 IST\n' 'csvagg max:t' 2025-01-31T04:30:00Z
	fails 't\n2025-01-31 10:00:00 +0530 PM\n' 'csvagg max:t' 2 'not a|neither'
}

@test "a TZ that is neither a zone nor rules is an error" {
	fails 't\n2025-06-01T00:00Z\n' 'TZ=Etc/GMT+15 csvagg --zone=local max:t' 2 'Etc/GMT\+15'
	gives 't\n2025-06-01T00:00Z\n' 'TZ="<+03>-3" csvagg --zone=local max:t' 2025-06-01T03:00:00+03:00
	gives 't\n2025-06-01T00:00Z\n' 'TZ=CET-1CEST,M3.5.0,M10.5.0/3 csvagg --zone=local max:t' 2025-06-01T02:00:00+02:00
}
