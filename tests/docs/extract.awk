# awk -v out=FOLDER -f extract.awk PAGE
#
# Writes each example of an mdoc page (a literal display) or of a Markdown
# page (a console block) as FOLDER/LINE.shown, the block as its reader sees
# it, and FOLDER/LINE.sh, a script that should print just that.
#
# A command starts with "$ " and goes on after a trailing |, && or backslash.
# One that exits with other than 0 must be followed by `echo $?`. A block that
# opens with a MAILTO line is a crontab, and becomes FOLDER/LINE.crontab.

function fail(why) {
	printf "%s:%d: %s\n", FILENAME, FNR, why >"/dev/stderr"
	failed = 1
	exit 1
}

function unescape(text,    plain, at, code) {
	if (text ~ /^[.']/)
		fail("a macro inside an example")
	for (plain = ""; (at = index(text, "\\")) > 0; text = substr(text, at + 2)) {
		code = substr(text, at + 1, 1)
		if (code != "e" && code != "&")
			fail("an example may use only the escapes \\e and \\&")
		plain = plain substr(text, 1, at - 1) (code == "e" ? "\\" : "")
	}
	return plain text
}

function quote(text) {
	gsub(/'/, "'\"'\"'", text)
	return "'" text "'"
}

function write_script(script,    i, command) {
	print "last=0" >script
	for (i = 1; i <= count; i++) {
		if (lines[i] !~ /^\$ /)
			continue
		command = substr(lines[i], 3)
		while (lines[i] ~ /([|\\]|&&)$/ && i < count)
			command = command "\n" lines[++i]
		if (command != "echo $?")
			print CHECK >script
		print "printf '$ %s\\n' " quote(command) >script
		print "(exit $last)\n" command "\nlast=$?" >script
	}
	print CHECK >script
	close(script)
}

function write_block(    i, name, file) {
	name = sprintf("%s/%04d", out, start)
	if (lines[1] ~ /^MAILTO=/)
		file = name ".crontab"
	else if (lines[1] ~ /^\$ /) {
		file = name ".shown"
		write_script(name ".sh")
	} else
		fail("the block that ends here opens with no command, so nothing checks it")
	for (i = 1; i <= count; i++)
		print lines[i] >file
	close(file)
}

BEGIN { CHECK = "[ $last = 0 ] || echo \"[exit $last, which the page does not show]\"" }

start && $0 == (roff ? ".Ed" : "```") { write_block(); start = 0; next }
start { lines[++count] = roff ? unescape($0) : $0; next }
/^\.Bd -literal/ || $0 == "```console" { start = FNR; count = 0; lines[1] = ""; roff = /^\./ }

END { if (start && !failed) fail("an example is never closed") }
