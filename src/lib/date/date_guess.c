/* The table of formats that weir suggests, but never applies unasked. */

#include "lib/date/date_guess.h"
#include "lib/date/date_pattern.h"
#include "lib/unicode/unicode.h"

/* A number in these formats counts as a date only within these years. */
#define FIRST_YEAR 1900
#define LAST_YEAR 2099

/* Where several fit, advice names them in this order. */
static const char *const formats[] = { "%Y%m%d", "%d%m%Y", "%m%d%Y", "%Y%m",
	"%m%Y", "%m.%Y", "%Y.%m", "%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S",
	"%y%m%d", "%d%m%y", "%m%d%y", "%b-%y", "%b %y", "%m-%Y", "%d%b%Y",
	"%d%b%y", "%d_%m_%Y", "%Y%b%d", "%Y_%m_%d", "%Y- %m- %d",
	"%Y%m%d;%H%M%S", "%Y%m%d_%H%M%S", "%Y%m%d-%H%M%S", "%Y%m%d-%T",
	"%Y:%m:%d %T", "%F-%H.%M.%S", "%F %H.%M.%S", "%d%b%Y:%T" };

static_assert(LENGTH(formats) == COMMON_FORMATS, "the count is wrong");

bool
common_format_read(size_t index, struct text text, struct date *date)
{
	static struct date_pattern patterns[COMMON_FORMATS];

	if (patterns[index].fields == 0)
		date_pattern_compile(&patterns[index], formats[index]);
	if (date_pattern_read(&patterns[index], trim_spaces(text), date) !=
	    PATTERN_DATE)
		return false;
	const int year = civil_from_days(date_day(*date)).year;

	return year >= FIRST_YEAR && year <= LAST_YEAR;
}

uint32_t
common_formats_of(struct text text, uint32_t candidates)
{
	struct date date;

	for (size_t i = 0; i < COMMON_FORMATS; i++)
		if ((candidates >> i & 1) &&
		    !common_format_read(i, text, &date))
			candidates &= ~(UINT32_C(1) << i);
	return candidates;
}

void
add_format_options(struct buffer *out, uint32_t set)
{
	for (size_t i = 0; i < COMMON_FORMATS; i++) {
		const char *const quote =
		    text_has_any(text_of(formats[i]), " ;") ? "'" : "";

		if (set >> i & 1)
			buffer_printf(out, "%s--date-format=%s%s%s",
			    out->len > 0 ? " or " : "", quote, formats[i],
			    quote);
	}
}
