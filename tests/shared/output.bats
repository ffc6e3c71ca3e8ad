#!/usr/bin/env bats
# -o, and how cells are written.
# bats file_tags=libc

load ../common

TABLE='a,b\n2,x\n1,y\n'

@test "-o replaces one of the inputs, and keeps its mode" {
	gives "$TABLE" 'chmod 640 in.csv; csvorder a -o in.csv in.csv; cat in.csv; ls -l in.csv | cut -c 1-10' 'a,b\n1,y\n2,x\n-rw-r-----'
}

@test "-o makes a new file by the umask, and follows a link" {
	gives "$TABLE" 'umask 027; ln -s real link; csvselect a -o link; cat real; ls -l real | cut -c 1-10; test -L link' 'a\n2\n1\n-rw-r-----'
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

@test "-o writes through a descriptor that is already open" {
	ln -s /dev/fd/3 link
	local names=(/dev/fd/3 link)
	if [[ -d /proc/self/fd ]]; then names+=(/proc/self/fd/3); fi
	for name in "${names[@]}"; do
		gives "$TABLE" "echo old >log; { csvagg count -o $name; echo later >&3; } 3>>log; cat log" 'old\n2\nlater'
	done
	for name in /dev/stderr log; do
		gives "$TABLE" "{ echo old >&2; csvagg count -o $name; echo later >&2; } 2>log; cat log" 'old\n2\nlater'
	done
	gives "$TABLE" 'echo old >log; csvagg count -o /dev/stdout >>log; cat log' 'old\n2'
	fails "$TABLE" 'csvselect a in.csv -o /dev/fd/3 3>>in.csv' 2 'also the output'
}

@test "-o still replaces a file that is only held open, as for a lock, or named by a number" {
	gives "$TABLE" 'csvorder a in.csv -o in.csv 9>>in.csv; cat in.csv' 'a,b\n1,y\n2,x'
	gives "$TABLE" 'echo old >2; csvagg count -o ./2; cat 2' 2
}

needs_unprivileged() { ((EUID != 0)) || needs setpriv; }

# unprivileged COMMAND...: drops root's capabilities, so that file modes apply to root too.
unprivileged() {
	if ((EUID == 0)); then setpriv --bounding-set=-all --inh-caps=-all --clear-groups "$@"; else "$@"; fi
}

needs_acls() {
	needs_linux "the ACLs that -o keeps"
	echo a >probe
	setfacl -m u:1:r probe 2>/dev/null || skip "there is no setfacl, or there are no ACLs here"
}

acl_of() { getfacl -cnE "$1" | grep . | paste -sd ' ' -; }

@test "-o keeps a file's ACL" {
	needs_acls
	echo old >out
	setfacl --set u::rw,u:1:rw,g::-,o::- out
	gives "$TABLE" 'csvagg count -o out; cat out' 2
	[[ $(acl_of out) == 'user::rw- user:1:rw- group::--- mask::rw- other::---' ]]
}

@test "a folder's default ACL shapes a new file, and adds nothing to an old one" {
	needs_acls
	mkdir to
	install -m 640 /dev/null to/old
	setfacl -d --set u::rwx,u:1:rx,g::-,o::- to
	gives "$TABLE" 'umask 022; csvagg count -o to/new in.csv; csvagg count -o to/old; : >to/by-shell' ''
	[[ $(acl_of to/new) == "$(acl_of to/by-shell)" ]]
	[[ $(acl_of to/new) == *'user:1:'*'other::---' ]]
	[[ $(acl_of to/old) == 'user::rw- group::r-- other::---' ]]
}

@test "-o gives no group's rights to another" {
	((EUID == 0)) || skip "only root can give a file to a group that it is not in"
	needs_unprivileged
	stat -c %a . >/dev/null 2>&1 || skip "stat has no -c"
	echo a >in.csv
	for modes in 640:600 664:644 606:600 2755:755; do
		install -g 1 -m "${modes%:*}" /dev/null out
		unprivileged csvselect a in.csv -o out 2>err
		[[ $(stat -c '%a %g' out) == "${modes#*:} $(id -g)" ]]
		[[ $modes == *755 || $(cat err) == *"cannot keep its group, so its mode will be ${modes#*:}" ]]
	done
	install -o 1 -g 1 -m 2750 /dev/null out
	csvselect a in.csv -o out
	[[ $(stat -c '%a %u %g' out) == '2750 1 1' ]]
	needs_acls
	install -g 1 -m 644 /dev/null out
	setfacl -m u:2:- out
	unprivileged csvselect a in.csv -o out
	[[ $(stat -c %a out) == 600 ]]
}

@test "-o names the folder when that is what cannot be written" {
	needs_unprivileged
	mkdir shut
	echo a | tee in.csv >shut/out
	ln -s shut/out link
	chmod 555 shut
	for name in shut/out shut/new link; do
		run unprivileged csvselect a in.csv -o "$name"
		[[ $status == 2 && $output == *"$name: "*'the folder shut: Permission denied' ]]
	done
	chmod 755 shut
	chmod 444 shut/out
	run unprivileged csvselect a in.csv -o shut/out
	[[ $status == 2 && $output == *'cannot open shut/out: Permission denied' ]]
}

@test "-o leaves another hard link with the old contents" {
	gives "$TABLE" 'echo old >out; ln out twin; csvagg count -o out; cat out twin' '2\nold'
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

@test "a file whose name is the number of a descriptor is replaced like any other" {
	echo old >./3
	gives 'a\n1\n' 'csvselect a -o ./3 3>>3; cat 3' 'a\n1'
	gives 'a\n1\n' 'csvselect a -o /dev/fd/3 3>>3; cat 3' 'a\n1\na\n1'
}
