/*
 * The first line is a --date-format, and the rest a cell. Whatever the format
 * reads must be a valid date, and the format must read what strftime writes.
 */

#include <time.h>

#include "harness.h"
#include "lib/date/date_pattern.h"

/* Two-digit years tell these seconds apart, from 1970 to 2066. */
#define TIMES UINT32_C(3060000000)

static void
check_valid(struct date date)
{
	struct buffer iso = { 0 };

	REQUIRE(date.grain != GRAIN_MISSING && date.grain <= GRAIN_FRACTION);
	REQUIRE(date.nanos >= 0 && date.nanos < SECOND_NANOS);
	REQUIRE(date.seconds >= FIRST_SECOND - 7 * DAY_SECONDS &&
	    date.seconds <= END_SECOND + 7 * DAY_SECONDS);
	date_format_local(&iso, date);
}

/*
 * Whether it has only conversions that need no other to agree with them, and
 * marks that cannot be taken for a part of one.
 */
static bool
is_printable(struct text format)
{
	for (size_t i = 0; i < format.len; i++) {
		const bool converts = format.data[i] == '%';

		i += converts;
		if (format.data[i] == '\0' ||
		    strchr(converts ? "YymbBdaAuwHIpMSFTRDr%" : "-/:_|()",
			format.data[i]) == NULL)
			return false;
	}
	return true;
}

/* The format is what is being fuzzed. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void
check_round_trip(
    const struct date_pattern *pattern, const char *format, time_t time)
{
	char cell[16384];
	struct tm tm;
	struct date date;

	REQUIRE(gmtime_r(&time, &tm) != NULL);
	const size_t len = strftime(cell, sizeof(cell), format, &tm);

	REQUIRE(date_pattern_read(pattern, (struct text){ cell, len }, &date) ==
	    PATTERN_DATE);
	REQUIRE(date.seconds <= time && time < date.seconds + date_span(date));
}

void
fuzz(struct text input)
{
	const struct text format = take_line(&input);
	struct date_pattern pattern;
	struct date date;

	if (date_pattern_compile(&pattern, format.data) != NULL)
		return;
	if (date_pattern_read(&pattern, input, &date) == PATTERN_DATE)
		check_valid(date);
	if (is_printable(format))
		check_round_trip(
		    &pattern, format.data, load32(input.data) % TIMES);
}
