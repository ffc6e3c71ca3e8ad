#!/usr/bin/env bats
# Where a table starts and ends in its file, and how it is quoted.
# bats file_tags=cpu

load ../common

# each_way gives|warns|fails INPUT COMMAND ...: by scanner, by parser, and in small reads.
each_way() {
	local setting
	for setting in WEIR_SIMD= WEIR_SIMD=scalar WEIR_READ_SIZE={1,7,20}; do
		"$1" "$2" "export $setting; $3" "${@:4}"
	done
}

@test "a command that names no column passes over titles and comments" {
	each_way gives 'Balance, as of 1 May\n\nday;n\n31.03.2025;5\n' 'csvselect -l' 'position,name\n1,day\n2,n'
	each_way gives '# by a logger\n# v2\na,b\n1,2\n3,4\n' 'csvagg count' 2
	each_way gives '#TYPE System.Object\n"Name","Id"\n"sh","1"\n' 'csvselect 2' 'Id\n1'
	each_way gives 'Report\na,b\n1,2\n' 'csvagg count' 1
	gives '"","a"\n"x",NA\n"y",1\n' 'csvagg count' 2
	gives 'id,"a|b"\nx,"\ny"\nz,1\n' 'csvagg count' 2
	gives '#,name\n1,Ann\n' 'csvselect 1-' '#,name\n1,Ann'
}

@test "data is never passed over in search of a position" {
	fails 'name,town\nAnn,Oslo\nBo,Rome\nCy,Bern,moved\nDi,Oslo,x\n' 'csvselect 3' 2 'stdin:1: no column "3"'
	fails 'a,b\n1,2\n3,4\nx,y,z\n5,6,7\n' 'csvagg sum:3' 2 'stdin:1: no column "3"'
}

@test "a commented header answers to its first name" {
	gives '# host;v\nh;1\n' 'csvagg -g Host count | tail -n 1' h,1
	gives '#time,time\n1,2\n' 'csvagg sum:time' 2
}

@test "a repeated header takes its sep= line and its lower rows with it" {
	each_way gives 'sep=,\nk,v\na,1\n' 'cat in.csv in.csv | csvagg count' 2
	each_way gives 'k,v\n-,kg\na,1\n' 'cat in.csv in.csv in.csv | csvagg --header-rows=2 sum:v' 3
}

@test "--header-rows joins names that repeat or are empty" {
	each_way gives ',n,n,t\nk,in,out,s\na,1,2,3\n' 'csvselect --header-rows=2 1-' 'k,n in,n out,t\na,1,2,3'
	each_way gives 'Price,Close,Close\nTicker,A,B\nDate,,\n2025-01-02,1,5\n' 'csvselect Date,3' 'Date,Close B\n2025-01-02,5'
	fails 'a\n1\n' 'csvshow --header-rows=2 --no-header' 2 'needs a header'
}

@test "R's header, which is one name short" {
	each_way gives '"x","y"\n"1",10,1\n"2",20,2\n' 'csvselect 1-' ',x,y\n1,10,1\n2,20,2'
	fails 'x,y\n1,10,1\n' 'csvagg sum:x' 2 '3 cells'
}

@test "--until ends each file's table" {
	each_way gives 'k,v\na,1\n, Total: all\nb,"2\n' 'csvagg --until=Sum --until=Total sum:v in.csv in.csv' 2
	each_way gives 'k,v\na,1\nb,2\n\nk,v\nc,4\n' 'csvagg --until sum:v' 3
	each_way gives 'v\n1\n\n2\n' 'csvagg --until sum:v' 1
	gives '' '{ echo k,v; seq -f a,%.0f 200000; echo End,1; seq 200000; } >t.csv; csvagg --until=End count t.csv' 200000
	fails 'v\n1\n' 'csvagg --until= count' 2 'write --until alone'
}

@test "blanks after a closing quote, and the other styles of quoting" {
	each_way gives 'k,v\n"a"\t,2\n"b" ,"3"  \n' 'csvselect k,v' 'k,v\na,2\nb,3'
	each_way gives 'k\tv\n"big\t1\n3"\t4\n' 'csvselect --quotes=none -D, k,v' 'k,v\n"""big",1\n"3""",4'
	each_way gives 'k,v\n"a \\"b\\" \\\\ \\n",1\n' 'csvselect --quotes=backslash k' 'k\n"a ""b"" \\ \\n"'
	fails 'v\n1\nx\n' 'csvfilter "v>0" 2>/dev/null | csvagg --quotes=none count' 2 'csvfilter failed'
}

@test "--file-column names each row's file" {
	mkdir a b
	printf 'k,v\nx,1\n\ny,2\n' | tee a/one.csv b/one.csv >'two,2.tar.csv'
	each_way gives 'v;k\r\n7;z\r\n' 'csvagg --file-column=f -g f sum:v a/one.csv two* -' 'f,v_sum\n-,7\none,3\n"two,2.tar",3'
	each_way gives '' 'csvfilter --file-column=f v=2 a/one.csv b/one.csv' 'k,v,f\ny,2,a/one.csv\ny,2,b/one.csv'
	each_way gives 'v\n1\n' 'csvselect --file-column=f 1- in.csv' 'v,f\n1,in'
	each_way fails 'k,v\na,1\n\nb,x\n' 'csvagg --file-column=f sum:v' 2 'stdin:4: column v'
	gives 'k\ny\n' 'csvlookup --file-column=f -k k a/one.csv in.csv' 'k,f,v\ny,in,2'
	fails 'k,v\n' 'csvshow --file-column=v' 2 'another name'
}

@test "--skip-bad takes a limit" {
	local table='v\n1\nx\n2\ny\n'
	warns "$table" 'csvagg --skip-bad=2 sum:v' 3 'skipped 2 bad'
	fails "$table" 'csvagg --skip-bad=1 sum:v' 2 'stdin:5: .*more bad rows'
	warns "$table" 'csvagg --skip-bad=50% sum:v' 3 'skipped 2 bad'
	fails "$table" 'csvagg --skip-bad=49.9% sum:v' 2 '2 of 4 rows'
	for limit in x 1.5 101% -1 ''; do
		fails "$table" "csvagg --skip-bad=$limit sum:v" 2 'takes a number of rows'
	done
}

@test "blank lines and short rows keep their line numbers in a scanned block" {
	each_way fails 'a,b\r\n1,2\r\n\r\n3\r\n4,5,,\r\n\r\n6,x\r\n' 'csvagg --pad sum:b' 2 'stdin:7: column b'
	each_way gives 'a,b\n1\n2\n3,4\n\n5,6\n' 'csvselect --pad b,a' 'b,a\n,1\n,2\n4,3\n6,5'
}

@test "a total that is used, moved or stripped of its label is a doubt" {
	for label in Sum: Totals 'Total: Account' '2024 Total' 'Grand total for the year' 'Total of all the shops' 'Итого по счету' 销售合计; do
		doubts "k,v\na,1\n$label,1\n" 'csvagg sum:v' "stdin:3: \"$label\" looks like a total"
	done
	local table='k,v\na,1\nTotal,1\n,\nb,\nc,\nd,\ne,\n'
	for command in 'csvagg count' 'csvorder v' 'csvfilter v=1' 'csvselect v' 'csvselect v,k'; do
		each_way doubts "$table" "$command" 'stdin:3: .*total'
		attempt "$table" "$command --strict --no-totals"
		[[ $status == 0 && -z $stderr ]]
	done
	each_way doubts 'k,v\n,\nTotal,6\na,1\na,1\na,1\na,1\na,1\na,1\n' 'csvfilter -m1 "v>0"' stdin:3:
	fails "$table" 'csvagg --strict --quiet sum:v' 2 total
}

@test "a total that is passed on, left out, or just a name is none" {
	each_way gives 'k,v\na,1\nTotal,1\nb,\nc,\nd,\ne,\nf,\n' 'csvagg sum:v' 2
	gives 'k,v,w\na,1,\nTotal,1,\n' 'csvselect w,k,v | csvfilter k!=Total | csvagg sum:v' 1
	gives 'k,v\n"Population, total",1\n"Population, total",2\n' 'csvagg sum:v' 3
	gives 'k,v\nup,1\nrequests_total,2\nTotally,3\nLump sum,4\n/cart/total,5\n' 'csvagg sum:v' 15
	gives 'k,v\nup,1\nOrder total is wrong,2\nAcme Total Stock Market,3\n' 'csvagg sum:v' 6
}

@test "a header that may be data or a title is a doubt" {
	doubts '0;2020.10.06 09:00;4;;NA\n1;2020.10.06 09:15;4;;1\n' 'csvagg mean:4' 'stdin:1: .*--no-header'
	doubts '5000\n' 'csvfilter --fail-if-any "1>1000"' --no-header
	doubts '5,6\n7,8\n' 'csvderive x=@1*2' --no-header
	doubts 'Report\na,b\nx,y\n' 'csvagg count' 'stdin:2: .*--skip=N'
	gives 'Report\na,b\nx,y\n' 'csvagg --skip=0 count' 2
	gives '2023,2024\n1,2\n' 'csvagg sum:2024' 2
	gives '2023,2024\n1,2\n' 'csvagg --skip=0 sum:2' 2
}

@test "-d blanks splits at runs of spaces and tabs, and writes commas" {
	local vmstat='procs ---memory---\n r  b   free id\n 0  0  14779 87 \r\n \n12\t0   1400 66'
	for size in 0 1 7; do
		gives "$vmstat" "WEIR_READ_SIZE=$size csvselect -d blanks r,free" 'r,free\n0,14779\n12,1400'
		gives 'a b c\n"x  ""y"" z"  5"  1,2x\n' "WEIR_READ_SIZE=$size csvselect -d blanks 1-" 'a,b,c\n"x  ""y"" z","5""","1,2x"'
	done
	gives 'a b\n"x\\" y" 1\n' 'csvselect -d blanks --quotes=backslash b' 'b\n1'
	gives 'a b\n"x y\n' 'csvselect -d blanks --quotes=none b' 'b\ny'
	gives 'Size Use%% Mounted on\n5 19%% /\n' "csvfilter -d blanks --pad 'Use%>10' | csvselect Mounted" 'Mounted\n/'
	gives 't  v\n2 0.500\n1 1.000\n' 'drawdown -d blanks in.csv' 50.00
	gives 'a b\n1 2\n' 'csvselect -d blanks -D tab b,a' 'b\ta\n2\t1'
	fails 'a b\n1 2\n"weir: incomplete output, csvfilter failed\n' 'csvagg -d blanks count' 2 'csvfilter failed'
}

@test "-d blanks is suggested only if the columns would then be found" {
	fails 'procs memory\n r  b id\n 0  0 87\n' 'csvagg mean:id' 2 'give -d blanks'
	fails 'Adj Close\n5\n' 'csvagg mean:id' 2 'no column "id"'
	[[ $stderr != *blanks* ]]
}
