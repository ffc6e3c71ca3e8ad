#!/usr/bin/env bats
# The types of an aggregate's inputs. aggregates.c has the metrics.

load ../common

summarise() {
	printf 'shop,qty,price\na,2,1.5\nb,3,10\na,4,0.25\n' | "$BUILD/tests/unit/aggregates" "$1"
}

@test "an aggregate can take an expression's vector" {
	run summarise valid
	[[ $status == 0 && $output == $'shop,valid\na,4\nb,30' ]]
}

@test "inputs that do not suit are refused when the query is planned" {
	while read -r name message; do
		run summarise "$name"
		echo "$name: $output"
		[[ $status == 2 && $output == "weir: internal error: $message" ]]
	done <<-EOF
		wrong-type input 1 of wrong-type takes wide decimals, but is given numbers
		too-few input 2 of too-few takes numbers, but is given nothing
		too-many input 2 of too-many takes nothing, but is given numbers
		unbound input 1 of unbound takes numbers, but is given nothing
		wrong-kernel input 1 of texts takes cells, but is given numbers
	EOF
}
