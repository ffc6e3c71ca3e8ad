#!/usr/bin/env bats
# The C programs in this folder.
# bats file_tags=cpu,libc

load ../common

@test "drawdown, digests and episodes" { "$BUILD/tests/unit/drawdown"; }
@test "moments, sums and percentiles" { "$BUILD/tests/unit/moments"; }
@test "totals, and means of ratios" { "$BUILD/tests/unit/totals"; }
@test "formatting and wide integers" { "$BUILD/tests/unit/numbers"; }
@test "the scanners" { "$BUILD/tests/unit/scan"; }
@test "valid UTF-8" { "$BUILD/tests/unit/utf8"; }
