#!/usr/bin/env bats
# What the row filters share: the one writer, and its guard on conventions.
# bats file_tags=threads

load ../common

@test "a doubt where the output loses what settled a number" {
	doubts 'k;v\na;1.500\nb;2.250\n' 'csvselect --decimal=comma v' 'stdin:2: column v: "1.500".*--decimal.*:num'
	doubts 'k;v\na;1.500\n' 'csvselect v' 'single column'
	doubts 'n\tk\tp\n1.200\ta\t0,5\n' 'csvselect n,k' 'column n: "1.200".*left out'
	doubts 'a;b\n1,234;2\n' 'csvselect -D, 1-' "output's separator"
	doubts 'k,v\na,"1,5"\nb,"1,250"\n' 'csvorder k:desc --top=1' 'column v: "1,250".*left out'
	doubts 'k,v\na,"1,250"\nb,"1,5"\n' 'csvfilter -m 1 k!=' 'column v: "1,250".*left out'
}

@test "no doubt where the next stage reads alike, or must ask" {
	gives 'k,v\na,1.500\nb,2.250\n' 'csvselect v' 'v\n1.500\n2.250'
	gives 'k,v\na,"1,500"\n' 'csvselect v' 'v\n"1,500"'
	gives 'k;v\na;1,500\nb;0,5\n' 'csvselect -D, 1- | csvagg sum:v' 2
	gives 'k;v\na;1.500\n' 'csvselect --decimal=comma v:num' 'v\n1500'
	gives 'k,v\na,"1,5"\nb,"1,250"\n' 'csvorder k:desc' 'k,v\nb,"1,250"\na,"1,5"'
}

@test "a column at risk is watched to the end, whatever the reads and threads" {
	{ echo 'k;v' && seq -f 'a;%.0f' 90000 && echo 'b;1,250' && seq -f 'c;%.0f' 90000; } >late.csv
	for size in 100 4096 1000000; do
		for threads in 1 4; do
			WEIR_READ_SIZE=$size run -2 --separate-stderr csvselect -j$threads --strict -D, 1- late.csv
			said '^csvselect: late.csv:90002: column v: "1,250"'
			[[ ${lines[${#lines[@]} - 2]} == c,199 ]]
		done
	done
}

@test "files that disagree are a doubt" {
	printf 'k,v\na,0.5\n' >point.csv
	printf 'k,v\nb,"0,5"\n' >comma.csv
	printf 'k;v\nb;1,250\n' >german.csv
	doubts '' 'csvselect 1- point.csv comma.csv' 'comma.csv:2: .*spelled in another way'
	doubts '' 'csvselect 1- point.csv german.csv' 'german.csv:2: .*another number'
	gives '' 'csvselect k,v:num point.csv comma.csv german.csv' 'k,v\na,0.5\nb,0.5\nb,1.250'
}

@test "--decimal=point keeps the point between semicolons" {
	gives 'k;v\na;1,000.5\n' 'csvselect --decimal=point k,v:num' 'k;v\na;1000.5'
	gives 'k,v\na,1.5\n' "csvselect --decimal=point -D';' k,v:num" 'k;v\na;1,5'
}

@test "output far larger than the input goes out in pieces" {
	needs_memory_limit
	{ echo a,b && seq -f '%020.0f,x' 2000; } >narrow.csv
	{ echo a,b && printf '%0100000d,x\n' 1 2; } >long.csv
	list=$(yes a | head -n 1500 | paste -sd, -)
	for file in narrow.csv long.csv; do
		within 40 csvselect "$list,b" $file | cksum >got
		awk -F, '{ for (i = 0; i < 1500; i++) printf "%s,", $1; print $2 }' $file | cksum | cmp - got
	done
}
