#!/usr/bin/env bats
# Seeded tests against Python models. WEIR_SEED picks other tables and WEIR_ROUNDS multiplies
# their number; a failure prints the command that repeats it.
# bats file_tags=cpu,libc

load ../common

differential() {
	needs python3
	PYTHONDONTWRITEBYTECODE=1 python3 "$ROOT/tests/differential/$1.py"
}

@test "the three jobs agree with exact arithmetic, ties included" {
	differential jobs
}

# bats test_tags=threads
@test "drawdown agrees with exact arithmetic in every mode, spilled or not" {
	differential drawdown
}

@test "mape agrees with exact arithmetic on every metric" {
	differential mape
}

@test "cvmax agrees with exact arithmetic on ranks and ties" {
	differential cvmax
}

@test "csvselect agrees with its model" {
	differential csvselect
}

@test "csvfilter agrees with its model" {
	differential csvfilter
}

@test "csvmelt agrees with its model" {
	differential csvmelt
}

@test "csvagg agrees with exact arithmetic" {
	differential csvagg
}

@test "csvderive agrees with exact arithmetic" {
	differential csvderive
}

# bats test_tags=threads
@test "each of csvderive's functions agrees with its model, in any order, spilled or not" {
	differential functions
}

# bats test_tags=threads
@test "csvorder agrees with a stable sort, spilled or not" {
	differential csvorder
}

@test "csvlookup agrees with a dictionary join" {
	differential csvlookup
}

@test "zones, cuts and relative dates agree with zoneinfo across changes of clocks" {
	differential times
}

@test "csvshow's forms read back as the cells" {
	differential csvshow
}

@test "a sample table in any dialect gives the clean answer or the stated message" {
	differential dialects
}

@test "a damaged sample table gives the stated message and no figure" {
	differential damage
}

# bats test_tags=threads
@test "every scanner, read size and thread count agrees with the scalar parser" {
	differential engines
}
