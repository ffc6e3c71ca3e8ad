#!/usr/bin/env bats
# Dates, times and zones, as weir-values(5) has them.

load common

@test "durations, periods and the clock" { "$BUILD/tests/unit/time"; }
