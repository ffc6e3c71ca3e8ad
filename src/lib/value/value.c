/* Prints a value in a given notation. */

#include "lib/value/value.h"
#include "lib/number/format.h"

/*
 * Fixes up the number at the end of `out`, which was printed with a point and
 * every decimal: sets the decimal mark, and trims zeros if asked.
 */
static void
finish_decimals(struct buffer *out, struct notation notation)
{
	if (notation.decimals == 0)
		return;
	const size_t mark = out->len - notation.decimals - 1;

	out->data[mark] = notation.mark;
	while (notation.trimmed && out->data[out->len - 1] == '0')
		out->len--;
	out->len -= out->len == mark + 1;
}

static void
print_rational(struct buffer *out, const struct rational *rational,
    struct notation notation)
{
	if (notation.decimals == NONE) {
		format_real(out, rational_to_double(rational), notation.mark);
		return;
	}
	rational_format(out, rational, notation.decimals);
	finish_decimals(out, notation);
}

static NOINLINE void
print_rounded(
    struct buffer *out, struct wide_decimal number, struct notation notation)
{
	struct rational rational;

	if (number.inexact && notation.ties_to_even) {
		format_fixed(out, number.real, notation.decimals);
		finish_decimals(out, notation);
		return;
	}
	rational_set(&rational, number);
	print_rational(out, &rational, notation);
}

void
value_format(
    struct buffer *out, const struct value *value, struct notation notation)
{
	switch (value->type) {
	case TYPE_NUMBER:
		if (notation.decimals == NONE)
			format_wide(out, &value->number, notation.mark);
		else
			print_rounded(out, value->number, notation);
		break;
	case TYPE_DATE:
		if (notation.local)
			date_format_local(out, value->date);
		else
			date_format(out, value->date);
		break;
	case TYPE_TEXT:
		buffer_add(out, value->text);
		break;
	case TYPE_RATIONAL:
		print_rational(out, value->rational, notation);
		break;
	default:
		assert(value->type == TYPE_NONE);
	}
}
