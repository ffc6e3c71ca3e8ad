/* Each of this CPU's readers of a column of numbers, against the parser. */

#include "check.h"
#include "lib/simd/simd.h"

#define MAX_ROWS 600

static void
add_digits(struct buffer *out, size_t count, bool zeros)
{
	for (; count > 0; count--)
		buffer_add_byte(
		    out, (char)('0' + (zeros ? 0 : random_below(10))));
}

/* A plain number with up to so many digits, perhaps after some zeros. */
static void
add_number(struct buffer *out, size_t longest, char mark)
{
	const size_t count = 1 + random_below(longest);
	const size_t whole = mark == '\0' ? count : random_below(count + 1);

	if (random_below(2) == 0)
		buffer_add_byte(out, '-');
	add_digits(out, whole, false);
	if (whole == count)
		return;
	buffer_add_byte(out, mark);
	if (whole == 0 && longest > 8)
		add_digits(out, random_below(6), true);
	add_digits(out, count - whole, false);
}

static void
damage(struct buffer *out, size_t start)
{
	static const char strays[] = ".,.,--+e /:\0\xb0\xff";

	for (size_t times = 1 + random_below(2); times > 0; times--)
		out->data[start + random_below(out->len - start)] =
		    strays[random_below(sizeof(strays) - 1)];
}

static void
check_cell(struct text cell, char mark, struct number got)
{
	struct numeral numeral;

	if (cell.len == 0 || text_is(cell, "-")) {
		CHECK(got.kind == NUMBER_MISSING && got.digits == 0 &&
		    got.scale == 0);
		return;
	}
	CHECK(numeral_parse(cell, mark == ',' ? ',' : '.', &numeral));
	CHECK(mark != '\0' || !numeral.marked);
	const struct number wanted = number_from_numeral(&numeral);

	CHECK(got.kind == wanted.kind && got.digits == wanted.digits &&
	    got.scale == wanted.scale && got.percent == 0);
}

/* A sound column must be read whole, unless the sample may miss its length. */
static void
test_column(size_t longest, char mark, bool quoted, bool sound)
{
	static uint32_t ends[1 + MAX_ROWS] = { UINT32_MAX }, selected[MAX_ROWS];
	static struct number numbers[MAX_ROWS + NUMBER_SLACK];
	const size_t rows = random_below(MAX_ROWS);
	struct buffer text = { 0 };
	size_t count = 0;

	for (uint32_t row = 0; row < rows; row++) {
		const bool quote = quoted && random_below(2) == 0;

		buffer_repeat(&text, "\"", quote);
		const size_t start = text.len;

		if (random_below(20) != 0)
			add_number(&text, longest, mark);
		if (!sound && text.len > start && random_below(4) == 0)
			damage(&text, start);
		buffer_repeat(&text, "\"", quote);
		ends[1 + row] = (uint32_t)text.len;
		buffer_add_byte(&text, '\n');
		selected[count] = row;
		count += random_below(8) != 0;
	}
	const struct cursor cursor = { buffer_text(&text).data, ends + 1, 1 };
	const bool longer = has_long_cells(cursor, selected, count);

	for (const struct instruction_set *set = instruction_sets;
	     set->scan != NULL; set++) {
		if (!set->available())
			continue;
		const bool all = set->read_numbers(
		    cursor, selected, count, mark, quoted, numbers);
		size_t refused = 0;

		for (size_t i = 0; i < count; i++) {
			const struct text raw = raw_cell(cursor, selected[i]);
			const struct text cell = unquoted(raw);

			if (numbers[i].kind != NUMBER_REFUSED) {
				check_cell(cell, mark, numbers[i]);
				continue;
			}
			refused++;
			CHECK(!sound ||
			    (cell.len > 8 &&
				(!longer ||
				    raw.data - cursor.text < PLAIN_LEN)));
		}
		CHECK(all == (refused == 0));
	}
	buffer_free(&text);
}

int
main(void)
{
	for (size_t round = 0; round < 1200; round++) {
		const bool sound = round % 2 == 0;
		const size_t longest[] = { 6, 9, 18, sound ? 18 : 30 };

		test_column(longest[random_below(LENGTH(longest))],
		    ".,"[random_below(3)], random_below(3) == 0, sound);
	}
	return failures > 0;
}
