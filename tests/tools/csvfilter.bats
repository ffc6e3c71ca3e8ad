#!/usr/bin/env bats

load ../common

# keeps CELLS CONDITION KEPT: both lists have a space between cells.
keeps() {
	gives "v|end\n${1// /|\\n}|\n" "csvfilter $2 | sed '1d; s/|//' | paste -sd ' ' -" "$3"
}

@test "the value decides the type of =" {
	keeps '5 5.0 05 x 6' v=5 '5 5.0 05'
	keeps '7 007' v=007 007
	keeps '5 5.0' v===5 5
	keeps 'NA x null' v= 'NA null'
	keeps '2025-03-31T23:59 1.03.2025 2025-04-01' v=2025-03 '2025-03-31T23:59 1.03.2025'
}

@test "numbers compare exactly, and a missing one never matches an ordering" {
	keeps '9007199254740992 9007199254740993 NA' "'v>9007199254740992'" 9007199254740993
	keeps '0.1 0.10000000000000000000001' "'v<=0.1'" 0.1
}

@test "a day takes in its times as they are written" {
	keeps '2025-03-31T23:30-05:00 2025-04-01T00:30+02:00' "'v<=2025-03-31'" 2025-03-31T23:30-05:00
}

@test "text matches composed or not, and in any locale" {
	keeps 'e\xcc\x81 e é' v=é 'e\xcc\x81 é'
	keeps 'ЁЖ ёж еж' '-i v=ёж' 'ЁЖ ёж'
	gives 'v\nяд\nab\nя\n' "LC_ALL=C csvfilter 'v~^[а-я].\$'" 'v\nяд'
}

@test "--any, -v, -c, -m, --in and --compare" {
	keeps '1 2 3' '--any v=1 v=3' '1 3'
	keeps '1 2 NA' "-v 'v>1'" '1 NA'
	keeps '1 2 x' "-m 2 'v>0'" '1 2'
	printf 'b\r\nc\r\n' >names
	keeps 'a b c' --in=v=names 'b c'
	gives 'a,b\n9,10\n10,9\n' "csvfilter -c --compare='a<b'" 1
}

@test "a run of texts on one column means what each of them does" {
	keeps 'a b c d' '--any v=a v===c v=d' 'a c d'
	keeps 'a b c d' 'v!=a v!==c v!=d' b
	keeps 'a b c d' '--quiet v=a v=b' ''
	keeps 'a b c d' "--any v=a 'v>\"c\"' v=b" 'a b d'
	keeps 'A Ёж e\xcc\x81 x' '-i --any v=a v=ёЖ v=É' 'A Ёж e\xcc\x81'
	printf 'b\n' >names
	keeps 'a b c d' '--any --in=v=names v=d' 'b d'
	gives 'k,v\n1,\n2,NA\n3,a\n' 'csvfilter -c --any v===a v===' 2
	gives 'k,v\na,b\nb,a\n' 'csvfilter -c --any k=a v=x k=y' 1
	fails 'v\nJos\xe9\n' 'csvfilter -c --any v=a v=José' 2 'not UTF-8'
	doubts 'v\nsouth\n' 'csvfilter -c --any v=North v=South' 'in v=South'
}

@test "memory does not grow with the conditions" {
	needs_memory_limit
	{ echo v && seq 60000; } >many.csv
	conditions=("v="{1..200})
	[[ $(within 24 csvfilter -c --any "${conditions[@]}" many.csv) == 200 ]]
}

@test "a cell is bad only while its row is undecided" {
	gives 'k,v\na,1\nb,x\n' "csvfilter -c k=a 'v>0'" 1
	fails 'k,v\na,1\nb,x\n' "csvfilter -c 'v>0' k=a" 2 'stdin:3: column v'
}

@test "--fail-if-any is silent unless a row matches" {
	gives 'v\n1\n' 'csvfilter --fail-if-any v=2' ''
	attempt 'v\n1\n' 'csvfilter --fail-if-any v=1'
	[[ $status == 1 ]] && printed 'v\n1'
}

@test "common slips are usage errors that show the right form" {
	fails 'a,b\n' "csvfilter 'a=1 and b>x'" 2 "'a=1' 'b>x'"
	fails 'a,b\n' 'csvfilter a' 2 "'a>=VALUE'"
	fails 'a,b\n' "csvfilter 'a>x'" 2 'double quotes'
	fails 'a,b\n' "csvfilter 'a~('" 2 'regular expression'
}

@test "a slip that matches nothing is a doubt, unless the value is literal" {
	doubts 'n\n7\n' "csvfilter -c 'n=>5'" 'write >= or <='
	doubts 'n\n1000\n' 'csvfilter -c n=1,000' 'as in 1234.5'
	doubts 'd\nNA\n2025-03-03\n' 'csvfilter -c d=today' 'read the clock'
	gives 'd\nsoon\n' 'csvfilter -c d=today' 0
	gives 'n\n7\n' "csvfilter -c 'n===>5'" 0
	gives 'n\n>5\n' "csvfilter -c 'n=>5'" 1
	fails 'a,b\n' "csvfilter 'a>1,000'" 2 'as in 1234.5'
}

@test "dropping the cells that settle 1.234 is a doubt, unless no row is written" {
	doubts 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter k=b' ':num'
	doubts 'k\tv\nc\t0,5\na\t1.500\n' "csvfilter 'v>1000'" ':num'
	gives 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter -c k=b' 1
	gives 'k,v\na,"1,5"\nb,"1,250"\n' 'csvfilter k!=c' 'k,v\na,"1,5"\nb,"1,250"'
}

@test "-m 0 reads no row" {
	gives 'v\nx\n' "csvfilter -m 0 'v>1'" v
	gives 'v\nx\n' "csvfilter -c -m 0 'v>1'" 0
	gives 'v\nx\n' "csvfilter --fail-if-any -m 0 'v>1'" ''
}

@test "a date against a column that has none is a doubt" {
	doubts 't\nNA\n1740994200\n' 'csvfilter --fail-if-any t=2025-03-03' 'stdin:3: column t: "1740994200".*--date-format'
	doubts 't\nsoon\n' 'csvfilter t!=2025-03' --date-format
	fails 't\nsoon\n' 'csvfilter -c --strict t=2025-03-03' 2 --date-format
	gives 't\nsoon\n' 'csvfilter -c t===2025-03-03' 0
	gives 'k,t\na,\nb,NA\n' 'csvfilter -c t=2025-03-03' 0
	gives 'k,t\na,soon\nb,2024-01-01\n' 'csvfilter -c k=a t=2025-03-03' 0
	gives '' '(echo t; yes soon | head -n 70000; echo 2024-01-01) >t.csv; csvfilter -c t=2025-03-03 t.csv' 0
}

@test "a cell that differs from the value only in case is a doubt" {
	local shops='shop\nHarbour\n HARBOUR\nab1\nЁЖИ\n'
	doubts "$shops" 'csvfilter shop=Harbour' 'stdin:3: column shop: " HARBOUR".*shop=Harbour.*-i'
	doubts "$shops" 'csvfilter shop!=ёжи' ЁЖИ
	gives "$shops" 'csvfilter -c -i shop=Harbour' 2
	gives "$shops" 'csvfilter -c shop===Harbour' 1
	gives "$shops" 'csvfilter -c --any shop=Harbour shop=HARBOUR' 2
	gives "$shops" 'csvfilter -c -m 1 shop=Harbour' 1
	gives "$shops" 'csvfilter -c shop=AB1' 0
}

# bats test_tags=threads
@test "case is watched for 10,000 rows, and --strict stops at the cell" {
	shops() { awk -v n="$1" 'BEGIN { print "shop"; while (n--) print "abc"; print "ABC\nabc" }'; }
	shops 9999 >early.csv
	shops 10000 >late.csv
	for size in 4000 999999; do
		export WEIR_READ_SIZE=$size
		doubts '' 'csvfilter -c shop=abc early.csv' early.csv:10001
		gives '' 'csvfilter -c shop=abc late.csv' 10001
		attempt '' 'csvfilter --strict shop=abc early.csv | grep -c ^abc'
		printed 9999
	done
}

@test "--in takes a quoted line as it stands, and as a cell" {
	local names='name,n\n"Smith, J",1\n"3"" nail",2\n"two\nlines",3\n,4\n"""x""",5\nx,6\n'
	gives "$names" 'csvselect name in.csv | csvfilter -c --in name=- in.csv' 6
	printf '"x"\r\n\r\n"Smith, J" \n"two\n' >list
	gives "$names" 'csvfilter --in name=list | csvselect n' 'n\n5\n6'
}

@test "--compare goes by numbers, then dates, then text" {
	local pairs='n,a,b\n1,9,10\n2,2.02.2025,2025-03-01\n3,Z,a\n4,9,10x\n5,NA,b\n6,1.0,1\n7, é,e\xcc\x81\n8,AB,ab\n'
	compared() { gives "$pairs" "csvfilter --quiet $1 | csvselect n | sed 1d | paste -sd ' ' -" "$2"; }
	compared "'--compare=a<b'" '1 2 3 8'
	compared "'--compare=a>b'" 4
	compared "-i '--compare=a>b'" '3 4'
	compared --compare=a=b '6 7'
	compared '-i --compare=a=b' '6 7 8'
	compared --compare=a===b 7
	compared --compare=a!=b '1 2 3 4 5 8'
}

@test "today and now take a duration, and go by --zone and --now" {
	local now=--now=2025-03-31T22:30Z
	keeps '2025-03-23 2025-03-24 NA' "$now 'v>=today-7d'" 2025-03-24
	keeps '2025-02-27 2025-02-28T23:59 2025-03-01' "$now 'v<=Today - 1mo'" '2025-02-27 2025-02-28T23:59'
	keeps '2025-03-31T20:59Z 2025-03-31T23:01+02:00' "$now 'v>now-90min'" 2025-03-31T23:01+02:00
	keeps '2025-03-31T21:59Z 2025-03-31T22:00Z' "$now --zone=Europe/Berlin 'v>=today'" 2025-03-31T22:00Z
	keeps '2000-01-01 9000-01-01' "'v<now'" 2000-01-01
}

@test "today is text after = or in quotes, and a column's name comes first" {
	keeps 'today 2025-01-01' v=today today
	keeps 'up down' "'v>\"today\"'" up
	fails 'due,today\n' "csvfilter 'due<today'" 2 '--compare.*today\+0d'
	gives 'due,today\n2000-01-01,x\n' "csvfilter -c 'due<today+0d'" 1
	for value in today-7 today-7m now+1.5h today- today+9000y; do
		fails 'd\n' "csvfilter 'd>$value'" 2 'min, h, d, w, mo or y'
	done
	fails 'd\n' "csvfilter 'd>nowhere'" 2 'double quotes'
}

@test "four digits are a year against a date, and a number against a number" {
	keeps '2024-12-31 2025-12-31T23:30-05:00 03/04/2025 2025.0 20250101 x' v=2025 '2025-12-31T23:30-05:00 03/04/2025 2025.0'
	keeps '2026 2025-12-31 31.01.2026 NA 7' "'v>2025'" '2026 31.01.2026'
	keeps '2024-12-31T23:30Z 2025-12-31T23:30Z' '--zone=Asia/Tokyo v=2025' 2024-12-31T23:30Z
	keeps '2025-01-01 2026-01-01' '--na=2025-01-01 v!=2025' '2025-01-01 2026-01-01'
	fails 'v\n5\nx\n' "csvfilter -c 'v>1000'" 2 'stdin:3: .*not a number'
	fails 'v\n2025-01-01\n' "csvfilter -c 'v>2025.0'" 2 'is a date'
}

@test "a number matches its rarer spellings too" {
	keeps 'x CHF1500 1500- 1500' v=1500 'CHF1500 1500'
	keeps '2025-01-01 CHF1500 1500-' "'v>1000'" '2025-01-01 CHF1500'
}

@test "--date-format reads the cells and the value" {
	keeps '31JAN2025 01FEB2025' "--date-format=%d%b%Y 'v>31jan2025'" 01FEB2025
	keeps '31012025 01022025' "--date-format=%d%m%Y 'v>31012025'" 01022025
	keeps '202412 202501' '--date-format=%Y%m v=2025' 202501
	keeps '45657 45658' '--date-format=excel v=2025-01-01' 45658
	keeps '1740994199000 1740994201' "--date-format=epoch 'v>1740994200'" 1740994201
}

@test "under --date-format, other columns stay numbers" {
	local sales='d,n,zip\n45658,2500,01234\n45659,30000,1234\n45657,1999,\n'
	gives "$sales" "csvfilter -c --date-format=excel d=2025 'n>2000'" 2
	gives "$sales" 'csvfilter -c --date-format=excel zip=01234' 1
	fails 'n\n30000\n2500\n' "csvfilter -c --date-format=excel 'n>2000'" 2 'stdin:3: .*2025\.0'
	gives 'n\n30000\n2500\n' "csvfilter -c --date-format=excel 'n>2000.0'" 2
}

@test "a header of numbers, named by position, may be data" {
	warns '5000\n' "csvfilter --fail-if-any '1>1000'" '' --no-header
	gives '5000\n' "csvfilter -c --no-header '1>1000'" 1
}

@test "under --strict, the matches before a cell in another case are written" {
	attempt 'shop,v\nHarbour,1\nHARBOUR,2\nHarbour,3\n' 'csvfilter --strict shop=Harbour >out.csv'
	[[ $status == 2 && $(<out.csv) == $'shop,v\nHarbour,1' ]]
	said 'stdin:3: column shop: "HARBOUR" differs only in letter case'
}

@test "--compare and csvderive both order h:mm as lengths of time" {
	times='a,b\n9:30,10:00\n9:00:00,26:00:00\n100:00,99:59:59.5\n9:30 PM,10:00\n-0:10,0:05\n'
	gives "$times" 'csvfilter --compare="a<b"' 'a,b\n9:30,10:00\n9:00:00,26:00:00\n-0:10,0:05'
	gives "$times" 'csvderive --keep= "x=a<b"' 'x\n1\n1\n0\n0\n1'
	gives 'a,b\n9:30,09:30:00\n' 'csvfilter -c --compare=a=b' 1
	gives 'a,b\n9:30,09:30:00\n' 'csvfilter -c --compare=a===b' 0
}

@test "a text that no cell equals, and that looks like more than text, raises a doubt" {
	shops='shop,item,old,new\nHarbour,tea,a,a\nStation,cake,a,b\n"Smith, J",x*y,a,a\nSmith,tea,a,a\n'
	# Each message's rewrite must give the rows that were meant.
	while IFS='|' read -r condition rows; do
		export condition
		doubts "$shops" "csvfilter -c $(printf %q "$condition")" 'no cell equals'
		# shellcheck disable=SC2154
		rewrite=$(sed -E 's/.*(write|give) (.*); use ===.*/\2/' <<<"$stderr")
		gives "$shops" "csvfilter -c $rewrite" "$rows"
	done <<-'E'
		shop!='Harbour'|3
		old!=new|1
		item=tea,cake|3
		item!=tea, cake|1
		shop=Harb*|1
		shop=%tio%|1
		shop=^Sm|2
	E
	doubts "$shops" 'csvfilter old=new*2' 'calculate'
	for condition in item=coffee 'shop=Smith, K' item=beer,wine 'shop=Z*' 'old===new' 'old="new"' item=item 'item=*'; do
		gives "$shops" "csvfilter -c '$condition'" 0
	done
	gives "$shops" 'csvfilter -c "shop=Smith, J"' 1
	gives "$shops" 'csvfilter -c "item=x*y"' 1
	gives 'old,new\n' 'csvfilter -c old=new' 0
}

@test "two = that cannot both hold raise a doubt" {
	rows='item,n,d\ntea,1,2025-03-01\n'
	for pair in 'item=tea item=cake' 'n=1 n=2' 'd=2025-03 d=2025-04' 'd=2024 d=2025'; do
		doubts "$rows" "csvfilter $pair" 'cannot both hold.*--any'
		gives "$rows" "csvfilter -c --any $pair" 1
	done
	gives "$rows" 'csvfilter -c n=1 n=1.0 d=2025 d=2025-03 d=2025-03-01 item=tea' 1
	gives "$rows" 'csvfilter -c -i item=tea item=TEA' 1
	gives "$rows" 'csvfilter -c item===tea item===cake' 0
}

@test "ordering a number against text raises a doubt" {
	lab='v,lim\n7,500\n<5,500\n'
	doubts "$lab" 'csvfilter --compare="v>lim"' 'stdin:3: column v: "<5".*--na'
	doubts "$lab" 'csvderive "x=lim<=v"' 'stdin:3: column v: "<5".*--na'
	doubts "$lab" 'csvderive "x=v>prev(v)"' '"<5".*--na'
	gives "$lab" 'csvfilter -c --na="<5" --compare="v<lim"' 1
	gives "$lab" 'csvderive --keep= --na="<5" "x=v<lim" "y=v>prev(v)"' 'x,y\n1,\n,'
	gives "$lab" 'csvfilter -c --compare="v!=lim"' 2
	gives "$lab" 'csvfilter -c -m 1 --compare="v<lim"' 1
	gives "$lab" "csvderive --keep= 'x=v<\"a\"'" 'x\n1\n1'
	gives 'a,b\nx,y\n' 'csvfilter -c --compare="a<b"' 1
}

SALES='n,shop,price,qty,R and D\n1,Harbour,3.20,41,1\n2,Station,3.40,88,0\n3,Harbour,4.50,12,5\n4,Fish and Chips,2,,7\n'

# picks ARGUMENTS ROWS: csvfilter keeps those rows of SALES, with any scanner.
picks() {
	gives "$SALES" "csvfilter $1 | csvselect n | sed 1d | paste -sd ' ' -" "$2"
}

@test "and and or join tests in one operand, and and binds tighter" {
	picks "'shop=Harbour and qty>30'" 1
	picks "'shop=Station or qty<50 AND price>4'" '2 3'
	picks "'qty<50&&price>4||shop=Station'" '2 3'
	picks "'(shop=Station or shop=Harbour) and (qty>50 or price>4)'" '2 3'
	picks "'shop=Harbour and qty*price>100'" 1
	picks "'qty>if(price>3 and price<4, 50, 0) and n>1'" '2 3'
	picks "'qty= or missing(shop) or shop~^S'" '2 4'
	picks "-v 'shop=Harbour and qty>30'" '2 3 4'
	picks "--any 'shop=Harbour and qty>30' 'n=4 or n=2'" '1 2 4'
	picks "-i 'shop=station or upper(shop)=\"harbour\"'" '1 2 3'
}

@test "an operand is split only where a test follows" {
	picks "'shop=Fish and Chips'" 4
	picks "'shop=Fish and Chips and price<3'" 4
	picks "'R and D>2 and R and D<6'" 3
	picks "'shop=\"Harbour and qty>30\" or n=2'" 2
	picks "'shop===Harbour or n=2'" ''
	doubts "$SALES" "csvfilter 'shop=Harbour and qtty>30'" 'not split, because "qtty>30" is no test'
	doubts "$SALES" "csvfilter 'n=4 or shop=Harbour and shop=Station'" 'cannot both hold'
	doubts "$SALES" "csvfilter 'n=4 or shop=harbour'" 'differs only in letter case'
}

@test "an operand that is no condition is an expression, and -e always is" {
	picks "'qty*price>100'" '1 2'
	picks "'qty>price*10'" '1 2'
	picks "'100<qty*price'" '1 2'
	picks "'missing(qty)'" 4
	picks "\"shop in ('Station', 'Oslo')\" in.csv" 2
	picks "-e 'n={R and D}'" 1
	picks "-v -e 'qty>20'" '3 4'
	picks "--any -e 'qty>50' -e '{R and D}-1'" '2 3 4'
	doubts "$SALES" "csvfilter 'n=qty-40'" "give -e 'n=qty-40'"
	doubts 'a,2023\n1,5\n' "csvfilter 'a+2023>3'" '2023 is taken as a number'
	gives 'a+b,a,b\n1,5,5\n' "csvfilter -c 'a+b>2'" 0
	gives 'Sales\n\nAdj Close,b\n2,1\n' "csvfilter -c 'Adj Close>1 and b*2>1'" 1
}

@test "a mistake in an expression is named" {
	fails "$SALES" "csvfilter 'qty>prev(qty)'" 2 'prev\(\) needs other rows.*csvderive'
	fails "$SALES" "csvfilter 'abs(qtty)>5'" 2 'no column "qtty".*"qty"'
	fails "$SALES" "csvfilter 'abs(qty>5'" 2 'expected \) at the end'
	fails "$SALES" "csvfilter 'qty>30 and prise>3'" 2 'no column "prise"'
	fails "$SALES" "csvfilter -e 'shop=Harbour'" 2 'put it in quotes'
	fails "$SALES" "csvfilter -c 'shop*2>1'" 2 'stdin:2: column shop'
	fails 'd\n2025-01-02\n' "csvfilter -c 'd>2025-13-01'" 2 'compares a date with a number'
	local deep
	deep=$(printf '%05000d' 0)
	fails "$SALES" "csvfilter '${deep//0/(}n=1${deep//0/)}'" 2 'nested more than 100 deep'
}
