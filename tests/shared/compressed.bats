#!/usr/bin/env bats
# Compressed file operands, and the decompressors that read them.
# bats file_tags=libc

load ../common

# stand_in SCRIPT: puts that in the place of gzip, and writes a file that calls for it.
stand_in() {
	printf '\x1f\x8b' >a.gz
	mkdir fake
	printf '#!/bin/sh\n%s\n' "$1" >fake/gzip
	chmod +x fake/gzip
	PATH=$PWD/fake:$PATH
}

is_gone() { [[ $(ps -o stat= -p "$1") != [!Z]* ]]; }

@test "each format is known by its contents, and mixes with plain files" {
	for program in gzip zstd xz 'bzip2 -1'; do
		needs "${program% *}"
		gives 'v\n1\n2\n' "$program <in.csv >'a; b'; csvagg sum:v 'a; b' in.csv 'a; b' </dev/null" 9
	done
}

@test "a compressed file may be a table, a list, or in another encoding" {
	printf 'k,w\na,5\n' | gzip >table.gz
	printf 'a\n' | gzip >list.gz
	printf '\xff\xfev\x00\n\x007\x00' | gzip >wide.gz
	gives 'k\na\nb\n' 'csvfilter --in k=list.gz | csvlookup -k k table.gz' 'k,w\na,5'
	gives '' 'csvagg sum:v wide.gz' 7
}

@test "--file-column drops both extensions" {
	gives 'v\n1\n' 'gzip <in.csv >a.b.csv.gz; gzip <in.csv >c.gz; csvselect --file-column=f f a.b.csv.gz c.gz' 'f\na.b\nc'
}

# bats test_tags=threads
@test "a damaged file gives no figure, even if the table ends before the damage" {
	{ printf 'v\n1\nend\n' && seq 300000; } | gzip >whole.gz
	head -c 200000 whole.gz >cut.gz
	gives '' 'csvagg --until=end sum:v whole.gz' 1
	fails '' 'csvagg --until=end sum:v cut.gz' 2 'cut.gz: gzip could not decompress all of it'
	fails '' 'csvagg --skip-bad count cut.gz' 2 'cut.gz:[0-9]+: gzip could not'
	fails '' "trap '' CHLD; exec csvagg count cut.gz" 2 'gzip could not'
	gives '' "trap '' CHLD; exec csvagg count whole.gz" 300002
}

@test "an absent program, and compressed standard input, get advice" {
	echo v | gzip >a.gz
	fails '' "PATH=/nowhere $BIN/csvagg count a.gz" 2 'a.gz: cannot run gzip'
	fails '' 'csvagg count <a.gz' 2 'gzip data; give the file as an operand'
}

# bats test_tags=threads
@test "a file that is out of time order is decompressed again" {
	{ echo t,x && seq -f %.0f,8 200000 && echo 0,10; } | gzip >a.gz
	warns '' 'drawdown --verbose --memory=1M a.gz' 20.00 'read again'
}

@test "a tool that stops early leaves no decompressor and no message" {
	{ echo v && seq 500000; } | gzip >a.gz
	gives '' "trap '' PIPE; csvfilter -m 1 'v>1' a.gz" 'v\n2'
}

@test "a decompressor that is not writing dies with its tool" {
	needs_linux 'a signal for the death of a parent'
	needs ps
	stand_in 'echo $$ >pid; exec sleep 100'
	for signal in TERM KILL; do
		csvagg count a.gz 3>&- &
		await pid
		kill -"$signal" $!
		eventually is_gone "$(cat pid)"
		rm pid
	done
}
