/* The table of formats that weir suggests, but never applies unasked. */

#include "lib/date/date_guess.h"
#include "lib/date/date_pattern.h"
#include "lib/number/numeral.h"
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

/* Unix time has 10 digits in seconds, and 13, 16 or 19 in finer units. */
static bool
looks_like_unix_time(struct text text)
{
	struct numeral numeral;

	if (!numeral_parse_plain(trim_spaces(text), &numeral) ||
	    numeral.negative)
		return false;
	const long digits = (long)numeral.count - (long)numeral.scale;

	return digits >= 10 && digits <= 19 && digits % 3 == 1;
}

struct date_guess
date_guess_of(struct text text)
{
	struct date_guess guess = { common_formats_of(text, ALL_COMMON_FORMATS),
		.epoch = looks_like_unix_time(text) };

	for (enum date_order order = ORDER_DMY; order <= ORDER_YMD; order++)
		guess.orders[order] = order != date_settings.order &&
		    is_date_in_order(text, order);
	return guess;
}

void
date_guess_narrow(struct date_guess *guess, struct text text)
{
	for (enum date_order order = ORDER_DMY; order <= ORDER_YMD; order++)
		guess->orders[order] &= is_date_in_order(text, order);

	/* A format adds a spelling, and takes none away. */
	if (is_any_date(text) && !is_usual_numeral(text))
		return;
	guess->formats = common_formats_of(text, guess->formats);
	guess->epoch &= looks_like_unix_time(text);
}

void
add_guessed_options(struct buffer *out, struct date_guess guess)
{
	static const char *const names[] = {
		[ORDER_DMY] = "dmy", [ORDER_MDY] = "mdy", [ORDER_YMD] = "ymd"
	};

	for (enum date_order order = ORDER_DMY; order <= ORDER_YMD; order++)
		if (guess.orders[order])
			buffer_printf(out, "%s--date-order=%s",
			    out->len > 0 ? " or " : "", names[order]);
	add_format_options(out, guess.formats);
	if (guess.epoch)
		buffer_printf(
		    out, "%s--date-format=epoch", out->len > 0 ? " or " : "");
}

bool
resembles_date(struct text text)
{
	size_t runs = 0, year;
	bool has_year = false;

	if (is_any_numeral(text))
		return trim_spaces(text).len > 6 &&
		    common_formats_of(text, ALL_COMMON_FORMATS) != 0;
	for (size_t at = 0, end; at < text.len; at = end + 1) {
		for (end = at; end < text.len && is_digit(text.data[end]);
		     end++)
			continue;
		runs += end > at;
		has_year |= (end - at == 4 || end - at == 8) &&
		    text_to_size((struct text){ text.data + at, 4 }, &year) &&
		    year >= FIRST_YEAR && year <= LAST_YEAR;
	}
	return (has_year ?
		       runs >= 2 && text.len <= 40 :
		       runs == 3 && text.len <= 8 && !text_has(text, ':')) ||
	    common_formats_of(text, ALL_COMMON_FORMATS) != 0;
}
