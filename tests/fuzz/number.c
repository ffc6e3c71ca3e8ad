/* Two numbers: the fast readers against numeral_parse and strtod. */

#include <stdlib.h>

#include "harness.h"
#include "lib/value/key.h"

static void
require_same(struct text cell, char mark, struct number fast)
{
	struct numeral numeral;

	if (is_missing(cell, &(struct words){ 0 })) {
		REQUIRE(fast.kind == NUMBER_MISSING);
		return;
	}
	REQUIRE(numeral_parse(cell, mark != '\0' ? mark : '.', &numeral));
	REQUIRE(mark != '\0' || !numeral.marked);
	const struct number slow = number_from_numeral(&numeral);

	REQUIRE(fast.kind == slow.kind && fast.digits == slow.digits &&
	    fast.scale == slow.scale && fast.percent == slow.percent);
}

static void
check_fast_readers(struct text cell, char mark)
{
	const uint32_t ends[] = { UINT32_MAX, (uint32_t)cell.len },
		       selected = 0;
	const struct cursor cursor = { cell.data, ends + 1, 1 };
	struct number fast[1 + NUMBER_SLACK];

	if (number_parse_short(cell, mark, fast))
		require_same(cell, mark, fast[0]);
	if (number_parse_simple(cell, mark, fast))
		require_same(cell, mark, fast[0]);
	for (const struct instruction_set *set = instruction_sets;
	     set->scan != NULL; set++)
		if (set->available() &&
		    set->read_numbers(cursor, &selected, 1, mark, false, fast))
			require_same(cell, mark, fast[0]);
}

static void
check_value(struct text cell, const struct numeral *numeral)
{
	struct buffer plain = { 0 };
	struct numeral again;

	numeral_format(&plain, numeral, '.');
	const double value = strtod(buffer_string(&plain), NULL);

	REQUIRE(numeral_to_double(numeral) == value);
	REQUIRE(number_to_double(number_from_numeral(numeral)) == value);
	REQUIRE(numeral_parse(buffer_text(&plain), '.', &again));
	REQUIRE(numeral_compare(numeral, &again) == 0);
	if (numeral_parse_plain(cell, &again))
		REQUIRE(numeral_to_double(&again) == strtod(cell.data, NULL));
}

static void
check_order(const struct numeral *a, const struct numeral *b)
{
	const struct number x = number_from_numeral(a),
			    y = number_from_numeral(b);
	const int order = numeral_compare(a, b);
	struct buffer left = { 0 }, right = { 0 };

	key_add_numeral(&left, a);
	if (y.kind == NUMBER_EXACT)
		key_add_exact(&right, y);
	else
		key_add_numeral(&right, b);
	REQUIRE(text_compare(buffer_text(&left), buffer_text(&right)) == order);
	REQUIRE(number_compare(x, y) == order ||
	    (number_compare(x, y) == 0 && (x.kind & y.kind) != NUMBER_EXACT));
}

void
fuzz(struct text input)
{
	const struct text first = take_line(&input), second = take_line(&input);
	struct numeral a, b;

	check_fast_readers(first, '\0');
	for (const char *mark = ".,"; *mark != '\0'; mark++) {
		check_fast_readers(first, *mark);
		if (!numeral_parse(first, *mark, &a))
			continue;
		check_value(first, &a);
		if (numeral_parse(second, *mark, &b))
			check_order(&a, &b);
	}
}
