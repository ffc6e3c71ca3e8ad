#include <stdio.h>

#include "lib/date/date_count.h"
#include "lib/date/date_fields.h"
#include "lib/date/date_pattern.h"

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

/* Each reads a field, or stands for other conversions. */
static const struct conversion {
	unsigned field;
	int digits; /* the most, if it is a number */
	const char *meaning;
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
	['A'] = { .meaning = "%a" },
	['B'] = { .meaning = "%b" },
	['c'] = { .meaning = "%a %b %d %H:%M:%S %Y" },
	['D'] = { .meaning = "%m/%d/%y" },
	['e'] = { .meaning = " %d" },
	['F'] = { .meaning = "%Y-%m-%d" },
	['G'] = { .meaning = "%Y" },
	['g'] = { .meaning = "%y" },
	['h'] = { .meaning = "%b" },
	['k'] = { .meaning = " %H" },
	['l'] = { .meaning = " %I" },
	['n'] = { .meaning = " " },
	['P'] = { .meaning = "%p" },
	['R'] = { .meaning = "%H:%M" },
	['r'] = { .meaning = "%I:%M:%S %p" },
	['T'] = { .meaning = "%H:%M:%S" },
	['t'] = { .meaning = " " },
	['X'] = { .meaning = "%H:%M:%S" },
	['x'] = { .meaning = "%m/%d/%y" },
};

/* A format that has any of some fields must have one of some others. */
static const struct {
	unsigned has, needs;
	const char *fault;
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
	"excel", NULL };

static bool (*const count_readers[])(struct text, struct date *) = {
	epoch_parse, epoch_s_parse, epoch_ms_parse, serial_parse
};

static_assert(LENGTH(count_readers) + 1 == LENGTH(date_pattern_names),
    "a format lacks its name");

static const char *
complain_of(char letter, const char *fault)
{
	static char message[128];

	snprintf(message, sizeof(message), "has %%%c%s",
	    letter > ' ' && letter <= '~' ? letter : '?', fault);
	return message;
}

/*
 * Appends a conversion, or a literal byte if `what` has no field. Numbers that
 * touch, as in %m%d, need all their digits. *last_digits is the `digits` of the
 * previous step.
 */
static void
add_step(struct date_pattern *pattern, char letter, struct conversion what,
    int *last_digits)
{
	struct buffer *const steps = &pattern->steps;

	if (what.digits > 0) {
		if (*last_digits > 0) /* widen that step, as from %1m to %2m */
			steps->data[steps->len - 2] =
			    (char)('0' + *last_digits);
		buffer_printf(steps, "%%%d%c",
		    *last_digits > 0 ? what.digits : 1, letter);
	} else if (letter == ' ' || letter == '\t')
		buffer_add_string(steps, "%n");
	else
		buffer_printf(steps, "%s%c",
		    what.field != 0 || letter == '%' ? "%" : "", letter);
	pattern->fields |= what.field;
	*last_digits = what.digits;
}

static const char *
add_steps(struct date_pattern *pattern, const char *format, int *last_digits)
{
	const char *fault = NULL;

	for (; fault == NULL && *format != '\0'; format++) {
		if (*format != '%' || *++format == '%') {
			add_step(pattern, *format, (struct conversion){ 0 },
			    last_digits);
			continue;
		}
		format +=
		    strspn(format, "EO-_0:"); /* these only matter to print */
		if (*format == '\0')
			return "ends in %; write %% for a percent sign";
		const size_t letter = (unsigned char)*format;
		const struct conversion what =
		    conversions[letter < LENGTH(conversions) ? letter : 0];

		if (what.meaning != NULL)
			fault = add_steps(pattern, what.meaning, last_digits);
		else if (what.field == 0)
			fault = complain_of(*format,
			    ", which is no conversion; weir-values(5) lists them");
		else if ((pattern->fields & what.field) != 0)
			fault = complain_of(*format,
			    " for a field that it has already; the month is %m, and minutes are %M");
		else
			add_step(pattern, *format, what, last_digits);
	}
	return fault;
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
	const char *fault = add_steps(pattern, format, &(int){ 0 });
	const unsigned fields = pattern->fields;

	if (fault == NULL && fields == 0)
		fault = "has no conversion; write it as in %d/%m/%Y, or give "
			"epoch, epoch-s, epoch-ms or excel";
	if (fault == NULL && (fields & UNIX_TIME) != 0 &&
	    (fields & ~(unsigned)(UNIX_TIME | FRACTION | OFFSET)) != 0)
		fault = "has %s, which is Unix time; seconds are %S";
	for (size_t i = 0; fault == NULL && i < LENGTH(rules); i++)
		if ((fields & rules[i].has) != 0 &&
		    (fields & rules[i].needs) == 0)
			fault = rules[i].fault;
	if (fault != NULL)
		buffer_free(&pattern->steps);
	else
		buffer_add_byte(&pattern->steps, '\0');
	return fault;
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
							 PATTERN_UNLIKE;
	const char *const list[] = { pattern->steps.data, NULL };
	struct date_reading reading = { .time_may_follow = false };

	if (!date_match(list, text, &reading))
		return PATTERN_UNLIKE;
	return date_of_reading(&reading, pattern->fields, date) ?
	    PATTERN_DATE :
	    PATTERN_NO_SUCH_DATE;
}
