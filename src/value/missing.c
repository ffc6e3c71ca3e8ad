#include "value/missing.h"
#include "value/unicode.h"

static const char *const usual[] = { "", "na", "n/a", "#n/a", "nan", "null",
	"none", ".", "-" };

bool
is_missing(struct text cell, const struct words *extra)
{
	cell = trim_spaces(cell);
	for (size_t i = 0; cell.len <= 4 && i < LENGTH(usual); i++)
		if (text_is_word(cell, usual[i]))
			return true;
	for (size_t i = 0; i < extra->count; i++)
		if (text_equal(cell, trim_spaces(text_of(extra->items[i]))))
			return true;
	return false;
}
