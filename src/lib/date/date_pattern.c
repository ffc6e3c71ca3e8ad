/* Checking a --date-format, and compiling it to a pattern for date_match. */

#include <stdio.h>

#include "lib/date/date_count.h"
#include "lib/date/date_fields.h"
#include "lib/date/date_pattern.h"

/* The fields that a format can have. */
enum {
	CENTURY = 1 << 0,
	YEAR = 1 << 1,
	MONTH = 1 << 2,
	DAY = 1 << 3,
	YEAR_DAY = 1 << 4,
	WEEK = 1 << 5,
	WEEKDAY = 1 << 6,
	HOUR = 1 << 7,
	HOUR_OF_12 = 1 << 8,
	HALF_DAY = 1 << 9,
	MINUTE = 1 << 10,
	SECOND = 1 << 11,
	FRACTION = 1 << 12,
	OFFSET = 1 << 13,
	ZONE_NAME = 1 << 14,
	UNIX_TIME = 1 << 15
};

/* The conversions that users may write. Each has a field or an expansion. */
static const struct conversion {
	unsigned field;
	int digits; /* the most that a number may have; 0 for %f, %s and text */
	const char *expansion;
} conversions[128] = {
	['C'] = { CENTURY, 2 },
	['Y'] = { YEAR, 4 },
	['y'] = { YEAR, 2 },
	['m'] = { MONTH, 2 },
	['b'] = { MONTH },
	['d'] = { DAY, 2 },
	['j'] = { YEAR_DAY, 3 },
	['U'] = { WEEK, 2 },
	['V'] = { WEEK, 2 },
	['W'] = { WEEK, 2 },
	['a'] = { WEEKDAY },
	['u'] = { WEEKDAY, 1 },
	['w'] = { WEEKDAY, 1 },
	['H'] = { HOUR, 2 },
	['I'] = { HOUR | HOUR_OF_12, 2 },
	['p'] = { HALF_DAY },
	['M'] = { MINUTE, 2 },
	['S'] = { SECOND, 2 },
	['f'] = { FRACTION },
	['z'] = { OFFSET },
	['Z'] = { ZONE_NAME },
	['s'] = { UNIX_TIME },
	['A'] = { .expansion = "%a" },
	['B'] = { .expansion = "%b" },
	['c'] = { .expansion = "%a %b %d %H:%M:%S %Y" },
	['D'] = { .expansion = "%m/%d/%y" },
	['e'] = { .expansion = " %d" },
	['F'] = { .expansion = "%Y-%m-%d" },
	['G'] = { .expansion = "%Y" },
	['g'] = { .expansion = "%y" },
	['h'] = { .expansion = "%b" },
	['k'] = { .expansion = " %H" },
	['l'] = { .expansion = " %I" },
	['n'] = { .expansion = " " },
	['P'] = { .expansion = "%p" },
	['R'] = { .expansion = "%H:%M" },
	['r'] = { .expansion = "%I:%M:%S %p" },
	['T'] = { .expansion = "%H:%M:%S" },
	['t'] = { .expansion = " " },
	['X'] = { .expansion = "%H:%M:%S" },
	['x'] = { .expansion = "%m/%d/%y" },
};

/* A format with any field in `has` must have a field in `needs`. */
static const struct {
	unsigned has, needs;
	const char *error;
} rules[] = {
	{ ~0U, YEAR | UNIX_TIME, "has no year; add %Y or %y" },
	{ DAY, MONTH, "has a day but no month; that is %m or %b" },
	{ WEEKDAY, DAY | YEAR_DAY | WEEK,
	    "has a weekday but no day or week; add %d or %V" },
	{ HOUR, DAY | YEAR_DAY | WEEKDAY, "has an hour but no day; add %d" },
	{ HOUR_OF_12, HALF_DAY, "has %I without %p; a 24-hour clock is %H" },
	{ HALF_DAY, HOUR_OF_12, "has %p without %I, the 12-hour clock" },
	{ MINUTE, HOUR, "has minutes but no hour; the month is %m" },
	{ SECOND, MINUTE, "has seconds but no minutes; those are %M" },
	{ FRACTION, SECOND | UNIX_TIME, "has %f but no seconds; those are %S" },
};

const char *const date_pattern_names[] = { "epoch", "epoch-s", "epoch-ms",
	"excel", "number", NULL };

static bool (*const count_readers[])(struct text, struct date *) = {
	epoch_parse, epoch_s_parse, epoch_ms_parse, serial_parse
};

static_assert(LENGTH(count_readers) + 2 == LENGTH(date_pattern_names),
    "a format lacks its name");

static const char *
conversion_error(char letter, const char *error)
{
	static char message[128];

	snprintf(message, sizeof(message), "has %%%c%s",
	    letter > ' ' && letter <= '~' ? letter : '?', error);
	return message;
}

/*
 * Appends a conversion, or a literal byte if `conversion` has no field. Numbers
 * that touch, as in %m%d, need all their digits. *last_digits is the `digits`
 * of the previous step.
 */
static void
add_step(struct date_pattern *pattern, char letter,
    struct conversion conversion, int *last_digits)
{
	struct buffer *const steps = &pattern->steps;

	if (conversion.digits > 0) {
		if (*last_digits > 0) /* widen that step, as from %1m to %2m */
			steps->data[steps->len - 2] =
			    (char)('0' + *last_digits);
		buffer_printf(steps, "%%%d%c",
		    *last_digits > 0 ? conversion.digits : 1, letter);
	} else if (letter == ' ' || letter == '\t')
		buffer_add_string(steps, "%n");
	else
		buffer_printf(steps, "%s%c",
		    conversion.field != 0 || letter == '%' ? "%" : "", letter);
	pattern->fields |= conversion.field;
	*last_digits = conversion.digits;
}

static const char *
add_steps(struct date_pattern *pattern, const char *format, int *last_digits)
{
	const char *error = NULL;

	for (; error == NULL && *format != '\0'; format++) {
		if (*format != '%' || *++format == '%') {
			add_step(pattern, *format, (struct conversion){ 0 },
			    last_digits);
			continue;
		}
		/* Skip the flags, which matter only to strftime. */
		format += strspn(format, "EO-_0:");
		if (*format == '\0')
			return "ends in %; write %% for a percent sign";
		const size_t letter = (unsigned char)*format;
		const struct conversion conversion =
		    conversions[letter < LENGTH(conversions) ? letter : 0];

		if (conversion.expansion != NULL)
			error = add_steps(
			    pattern, conversion.expansion, last_digits);
		else if (conversion.field == 0)
			error = conversion_error(*format,
			    ", which is no conversion; weir-values(5) lists them");
		else if ((pattern->fields & conversion.field) != 0)
			error = conversion_error(*format,
			    " for a field that it has already; the month is %m, and minutes are %M");
		else
			add_step(pattern, *format, conversion, last_digits);
	}
	return error;
}

const char *
date_pattern_compile(struct date_pattern *pattern, const char *format)
{
	*pattern = (struct date_pattern){ 0 };
	for (size_t i = 0; i < LENGTH(count_readers); i++)
		if (text_is_word(text_of(format), date_pattern_names[i])) {
			pattern->read_count = count_readers[i];
			return NULL;
		}
	const char *error = add_steps(pattern, format, &(int){ 0 });
	const unsigned fields = pattern->fields;

	if (error == NULL && fields == 0)
		error = "has no conversion; write it as in %d/%m/%Y, or give "
			"epoch, epoch-s, epoch-ms or excel";
	if (error == NULL && (fields & UNIX_TIME) != 0 &&
	    (fields & ~(unsigned)(UNIX_TIME | FRACTION | OFFSET)) != 0)
		error = "has %s, which is Unix time; seconds are %S";
	for (size_t i = 0; error == NULL && i < LENGTH(rules); i++)
		if ((fields & rules[i].has) != 0 &&
		    (fields & rules[i].needs) == 0)
			error = rules[i].error;
	if (error != NULL)
		buffer_free(&pattern->steps);
	else
		buffer_add_byte(&pattern->steps, '\0');
	return error;
}

bool
date_pattern_is_numeric(const struct date_pattern *pattern)
{
	size_t marks = 0;

	for (const char *s = buffer_text(&pattern->steps).data; *s != '\0'; s++)
		if (*s == '.' || *s == ',')
			marks++;
		else if (*s == '%' && is_digit(s[1]))
			s += 2;
		else if (*s == '%' && (s[1] == 'f' || s[1] == 's'))
			s++;
		else
			return false;
	return marks <= 1;
}

static bool
date_of_unix_time(const struct date_reading *r, struct date *date)
{
	const int nanos = r->fields.nanos;

	if (!epoch_s_parse(r->unix_time, date))
		return false;
	const bool borrow = nanos > 0 && r->unix_time.data[0] == '-';

	date->seconds -= borrow;
	date->nanos = borrow ? SECOND_NANOS - nanos : nanos;
	date->offset = (int16_t)r->fields.offset;
	date->grain = (uint8_t)r->fields.grain;
	return true;
}

/* Combines the fields that depend on others, such as %C with %y. */
static bool
date_of_reading(struct date_reading *r, unsigned fields, struct date *date)
{
	struct date_fields *const f = &r->fields;

	if ((fields & UNIX_TIME) != 0)
		return date_of_unix_time(r, date);
	if ((fields & CENTURY) != 0)
		f->civil.year = r->century * 100 + f->civil.year % 100;
	if ((fields & (DAY | YEAR_DAY)) != 0)
		f->week_rule = WEEKS_NONE;
	if ((fields & HOUR_OF_12) != 0)
		f->hour = hour_of_day(f->hour, r->pm);
	if ((fields & YEAR_DAY) != 0) {
		const int year = f->civil.year;

		f->civil = civil_from_days(
		    civil_to_days((struct civil){ year, 1, r->year_day }));
		if (f->civil.year != year)
			return false;
	}
	return date_of_fields(f, date);
}

enum pattern_fit
date_pattern_read(
    const struct date_pattern *pattern, struct text text, struct date *date)
{
	if (pattern->read_count != NULL)
		return pattern->read_count(text, date) ? PATTERN_DATE :
							 PATTERN_MISMATCH;
	const char *const list[] = { pattern->steps.data, NULL };
	struct date_reading reading = { .time_may_follow = false };

	if (!date_match(list, text, &reading))
		return PATTERN_MISMATCH;
	return date_of_reading(&reading, pattern->fields, date) ?
	    PATTERN_DATE :
	    PATTERN_NO_SUCH_DATE;
}
