#!/usr/bin/env bats
# Time order, by way of drawdown.
# bats file_tags=threads

load ../common

@test "the journal and the sorter give back what they were given" { "$BUILD/tests/unit/timeline"; }
