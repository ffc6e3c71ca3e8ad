#!/usr/bin/env bats
# -o, and how cells are written.

load common

TABLE='a,b\n2,x\n1,y\n'

@test "-o replaces one of the inputs, and keeps its mode" {
	gives "$TABLE" 'chmod 640 in.csv; csvorder a -o in.csv in.csv; cat in.csv; stat -c %a in.csv' 'a,b\n1,y\n2,x\n640'
}

@test "-o makes a new file by the umask, and follows a link" {
	gives "$TABLE" 'umask 027; ln -s real link; csvselect a -o link; cat real; stat -c %a real; test -L link' 'a\n2\n1\n640'
}

@test "-o replaces on exit 1, and not on exit 2 or 3" {
	mkdir to
	echo old >to/out
	fails "$TABLE" 'csvfilter "b>1" -o to/out' 2 'not a number'
	fails 'a,b\n' 'mape -o to/out' 3 'no figure'
	[[ $(cat to/out) == old && $(ls -A to) == out ]]
	attempt "$TABLE" 'csvfilter --fail-if-any a=1 -o to/out'
	[[ $status == 1 && $(cat to/out) == $'a,b\n1,y' ]]
}

@test "-o writes a FIFO directly" {
	gives "$TABLE" 'mkfifo fifo; cat fifo & csvselect b -o fifo; wait; test -p fifo' 'b\nx\ny'
}

@test "an output that cannot be made is an error, and so is appending to the input" {
	fails "$TABLE" 'csvselect a -o absent/out' 2 'cannot open absent/out'
	fails "$TABLE" 'csvselect a in.csv >>in.csv' 2 'also the output; use -o'
}

@test "a cell is quoted only where it must be" {
	gives 'a,b\r\n"x","y,z"\r\n3" nail,"l\r\nm"\r\n' 'csvselect 1-' 'a,b\nx,"y,z"\n"3"" nail","l\r\nm"'
	gives 'a;b|c\n1,5;\n;2\n' "csvselect -d';' 1-" 'a;"b|c"\n1,5;\n;2'
	gives 'a;b\n1,5;\n;2\n' 'csvselect a' 'a\n"1,5"\n""'
}

@test "-D warns where it would change what a number means" {
	warns 'a;b\n1,234;2\n' 'csvselect -D, 1-' 'a,b\n"1,234",2' 'another number'
	gives 'a;b\n1,234;2\n' 'csvselect -D, a:num,b' 'a,b\n1.234,2'
}
