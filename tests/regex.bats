#!/usr/bin/env bats
# The regular expression matcher.

load common

@test "known answers, limits, and agreement with regexec" { "$BUILD/tests/unit/regex"; }
