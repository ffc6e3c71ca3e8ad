/* The lists of words that mean a missing value. */

#include "lib/value/missing.h"
#include "lib/number/currency.h"
#include "lib/unicode/unicode.h"

/* These words match in any letter case. The rare words must match exactly. */
static const char *const usual[] = { "", "na", "n/a", "#n/a", "nan", "null",
	"none", ".", "-" };

static const char *const rare[] = { "\\N", "--", "#NV", "#Н/Д" };

/*
 * A prefilter that saves most cells the search. No listed word ends in a digit,
 * and a word with a letter at each end is short and starts with n.
 */
static bool
may_be_word(struct text cell)
{
	if (cell.len == 0)
		return true;
	const char first = cell.data[0], last = cell.data[cell.len - 1];

	if (is_ascii_letter(first) && is_ascii_letter(last))
		return cell.len <= 4 && (first | 0x20) == 'n';
	return !is_digit(last);
}

/* Excel's accounting format writes $- or - €. */
static bool
is_dash_with_currency(struct text cell)
{
	if (!text_take(&cell, "-") && !text_take_end(&cell, "-"))
		return false;
	cell = trim_spaces(cell);
	return take_currency(&cell) && cell.len == 0;
}

static bool
is_rare_word(struct text cell)
{
	for (size_t i = 0; i < LENGTH(rare); i++)
		if (text_is(cell, rare[i]))
			return true;
	return is_dash_with_currency(cell);
}

bool
is_usual_missing(struct text cell, const struct words *extra)
{
	if (extra->count == 0 && !may_be_word(cell))
		return false;
	cell = trim_spaces(cell);
	for (size_t i = 0; cell.len <= 4 && i < LENGTH(usual); i++)
		if (text_is_word(cell, usual[i]))
			return true;
	for (size_t i = 0; i < extra->count; i++)
		if (text_equal(cell, trim_spaces(text_of(extra->items[i]))))
			return true;
	return false;
}

bool
is_missing(struct text cell, const struct words *extra)
{
	return is_usual_missing(cell, extra) ||
	    (may_be_word(cell) && is_rare_word(trim_spaces(cell)));
}
