#!/usr/bin/env bats
# How numbers are read, computed and printed.
# bats file_tags=cpu,libc

load ../common

@test "each spelling of a number or a missing value" { "$BUILD/tests/unit/spellings"; }
@test "the readers of a column, against the parser" { "$BUILD/tests/unit/columns"; }

@test "floats saved in full are exact, at any scale" {
	local rows='v\n287.9518127441406\n-0.012345678901234567\n1e-05\n\n1000.1234567890123\n0.00012345678901234567\n'
	for simd in '' portable scalar; do
		gives "$rows" "WEIR_SIMD=$simd csvagg sum:v,min:v,max:v | tail -n 1" \
			1288.06305731104067777867,-0.012345678901234567,1000.1234567890123
	done
}

@test "zeros at the end do not count against 38 digits" {
	gives 'p,q,r\n1234567.89000000,98765432.10000000,1.19000000\n' 'csvderive s=p*q*r | csvselect s' \
		's\n145099831024035.97011'
	gives 'v\n1e25\n0.25000000000000000\n' 'csvagg sum:v' 10000000000000000000000000.25
}

@test "whole numbers of 19 digits are exact" {
	local rows='s,e\n1735689600123456789,1735689600123456900\n1735689600123456791,9999999999999999999\n'
	gives "$rows" 'csvderive d=e-s | csvselect d' 'd\n111\n8264310399876543208'
	gives "$rows" 'csvagg max:s,max:e,sum:s | tail -n 1' \
		1735689600123456791,9999999999999999999,3471379200246913580
}

@test "a lone mark before an exponent is the decimal mark" {
	gives 'k,v\na,"2,922E+03"\n' 'csvagg sum:v' 2922
	gives 'k;v\na;2.922e3\n' 'csvagg sum:v' 2922
	gives 'k,v\na,"2,922EUR"\nb,"1,000.5e1"\n' 'csvagg sum:v' 12927
}

@test "a rare spelling is read where a number is called for" {
	gives 'k,v\na,7-\nb,₹3\nc,20 CHF\nd,"=""15"""\ne,\\N\nf,--\ng,$-\n' 'csvagg --quiet sum:v' 31
	gives 'v\n9 kr\n10 kr\n' "csvfilter 'v>9'" 'v\n10 kr'
	gives 'v\n5.5\n5.50 kr\nx\n' 'csvfilter v=5.5' 'v\n5.5\n5.50 kr'
	gives 'v\n10 kr\n9 kr\n' 'csvorder v:num' 'v\n9 kr\n10 kr'
	gives 'v\n\\N\n9 kr\n10 kr\n' 'csvagg max:v' 10
	gives 'v\n--\n2025-01-02\n' 'csvagg max:v' 2025-01-02
	fails 'v\n5 kg\n' 'csvagg sum:v' 2 'not a number'
}

@test "a rare spelling settles a column's decimal mark" {
	gives 'v\n7.00-\nR$ 10.50\n' 'csvagg sum:v' 3.5
	gives 'k;v\na;1.500 kr\nb;2,25 kr\n' 'csvagg sum:v' 1502.25
	fails 'k;v\na;1.5 kr\nb;2,25 kr\n' 'csvagg sum:v' 2 'only with'
}

@test "a rare spelling is text where the type is guessed" {
	gives 'v\nNA\n--\n5\nx\n' 'csvorder v 2>/dev/null' 'v\n--\n5\nNA\nx'
	gives 'v\n\\N\n5\nx\n' 'csvagg first:v' '\\N'
	gives 'v\n"=""15"""\n' "csvshow --excel | grep -c \"'=\"" 1
	gives 'v\n9 kr\n9 CHF\n' 'csvagg first:v,distinct:v' 'v_first,v_distinct\n9 kr,2'
	gives 'v\nx\n--\n' 'csvagg count:v' 2
	gives 'v\n9 kr\n10 kr\n' 'csvagg -g v count' 'v,count\n10 kr,1\n9 kr,1'
}

# shellcheck disable=SC2016 # the dollars are money
@test "adding amounts in different currencies raises a doubt" {
	mixed='k,j,v,p\na,x,$10.00,1\nb,x,£20.00,1\n'
	for command in 'csvagg sum:v' 'csvagg count,mean:v' 'cvmax -g j -c v' 'mape -a v -f p -m mae' \
		'drawdown --changes --input-order -c v' 'csvderive "s=cumsum(v)"' 'csvderive "s=v/total(v)"'; do
		doubts "$mixed" "$command" '£20.00" is added to amounts in \$'
	done
	gives "$mixed" 'csvagg -g k s=sum:v' 'k,s\na,10\nb,20'
	gives "$mixed" 'csvderive -g k --keep= "s=cumsum(v)"' 's\n10\n20'
	gives "$mixed" 'csvselect v:num | csvagg sum:v' 30
	gives "$mixed" 'mape -a v -f p' 92.50
	doubts 'v\n$1 USD\n$2 CAD\n' 'csvagg sum:v' 'amounts in USD'
	gives 'v\n$1\n2 USD\n3\n(US$4)\nNA\n' 'csvagg sum:v' 2
	gives 'v\n1 руб.\n2 ₽\n' 'csvagg sum:v' 3
}
