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
	size_t digits; /* the most, if it is a number */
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

/* A conversion's letter, or with no field, a byte to match. */
struct pattern_step {
	char letter;
	unsigned field;
	size_t min, max; /* digits */
};

/* The fields, with those that must wait for others. */
struct pattern_reading {
	struct date_fields fields;
	int century, year_day;
	bool pm;
	struct text unix_time;
};

static const char *
complain_of(char letter, const char *fault)
{
	static char message[128];

	snprintf(message, sizeof(message), "has %%%c%s",
	    letter > ' ' && letter <= '~' ? letter : '?', fault);
	return message;
}

/* Numbers that touch need all their digits, and so does a year. */
static void
add_step(struct date_pattern *pattern, char letter, struct conversion what)
{
	struct pattern_step *const steps = buffer_items(&pattern->steps);
	const size_t count = pattern->steps.len / sizeof(*steps);
	struct pattern_step step = { letter, what.field,
		what.field == YEAR ? what.digits : 1, what.digits };

	if (count > 0 && steps[count - 1].max > 0 && step.max > 0) {
		steps[count - 1].min = steps[count - 1].max;
		step.min = step.max;
	}
	buffer_add_bytes(&pattern->steps, &step, sizeof(step));
	pattern->fields |= what.field;
}

static const char *
add_steps(struct date_pattern *pattern, const char *format)
{
	const char *fault = NULL;

	for (; fault == NULL && *format != '\0'; format++) {
		if (*format != '%' || *++format == '%') {
			add_step(pattern, *format, (struct conversion){ 0 });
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
			fault = add_steps(pattern, what.meaning);
		else if (what.field == 0)
			fault = complain_of(*format,
			    ", which is no conversion; weir-values(5) lists them");
		else if ((pattern->fields & what.field) != 0)
			fault = complain_of(*format,
			    " for a field that it has already; the month is %m, and minutes are %M");
		else
			add_step(pattern, *format, what);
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
	const char *fault = add_steps(pattern, format);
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
	return fault;
}

bool
date_pattern_is_numeric(const struct date_pattern *pattern)
{
	const struct pattern_step *const steps = buffer_items(&pattern->steps);
	size_t marks = 0;

	for (size_t i = 0; i < pattern->steps.len / sizeof(*steps); i++)
		if (steps[i].letter == '.' || steps[i].letter == ',')
			marks++;
		else if (steps[i].max == 0 &&
		    (steps[i].field & (FRACTION | UNIX_TIME)) == 0)
			return false;
	return marks <= 1;
}

static bool
take_weekday_number(struct text *text, int sunday, int *weekday)
{
	if (!take_digits(text, 1, 1, weekday) || *weekday > MAX(sunday, 6) ||
	    *weekday < MIN(sunday, 1))
		return false;
	if (*weekday == sunday)
		*weekday = 7;
	return true;
}

static bool
take_unix_time(struct text *text, struct text *number)
{
	const char *const start = text->data;
	int digit;

	text_take(text, "-");
	while (take_digits(text, 1, 1, &digit))
		continue;
	*number = text_between(start, text->data);
	return number->len > 0;
}

/* A name after an offset, as in +0100 CET, has nothing to add. */
static bool
take_zone_name(struct text *text, struct date_fields *fields)
{
	struct date_fields unused = NO_FIELDS;

	return take_zone(text, true, fields->zoned ? &unused : fields);
}

static bool
take_conversion(struct text *text, const struct pattern_step *step,
    struct pattern_reading *r)
{
	struct date_fields *const f = &r->fields;
	int *number = NULL;

	switch (step->letter) {
	case 'y':
		return take_short_year(text, &f->civil.year);
	case 'b':
		return take_month_name(text, &f->civil.month);
	case 'a':
		return take_weekday_name(text, &f->weekday);
	case 'u':
		return take_weekday_number(text, 7, &f->weekday);
	case 'w':
		return take_weekday_number(text, 0, &f->weekday);
	case 'p':
		return take_half_day(text, &r->pm);
	case 'f':
		return take_nanos(text, &f->nanos);
	case 'z':
		return take_zone(text, true, f);
	case 'Z':
		return take_zone_name(text, f);
	case 's':
		return take_unix_time(text, &r->unix_time);
	case 'C':
		number = &r->century;
		break;
	case 'Y':
		number = &f->civil.year;
		break;
	case 'm':
		number = &f->civil.month;
		break;
	case 'd':
		number = &f->civil.day;
		break;
	case 'j':
		number = &r->year_day;
		break;
	case 'H':
	case 'I':
		number = &f->hour;
		break;
	case 'M':
		number = &f->minute;
		break;
	case 'S':
		number = &f->second;
		break;
	default:
		f->week_rule = step->letter == 'V' ? WEEKS_ISO :
		    step->letter == 'W'            ? WEEKS_FROM_MONDAY :
						     WEEKS_FROM_SUNDAY;
		number = &f->week;
	}
	return take_digits(text, step->min, step->max, number);
}

static bool
take_step(struct text *text, const struct pattern_step *step,
    struct pattern_reading *r)
{
	if (step->field != 0)
		return take_conversion(text, step, r);
	if (step->letter != ' ' && step->letter != '\t')
		return take_byte(text, step->letter);
	take_spaces(text);
	return true;
}

static enum grain
finest_grain(unsigned fields)
{
	static const unsigned by_grain[] = { [GRAIN_YEAR] = YEAR,
		[GRAIN_MONTH] = MONTH,
		[GRAIN_WEEK] = WEEK,
		[GRAIN_DAY] = DAY | YEAR_DAY | WEEKDAY,
		[GRAIN_HOUR] = HOUR,
		[GRAIN_MINUTE] = MINUTE,
		[GRAIN_SECOND] = SECOND | UNIX_TIME,
		[GRAIN_FRACTION] = FRACTION };
	enum grain grain = GRAIN_FRACTION;

	while (grain > GRAIN_YEAR && (fields & by_grain[grain]) == 0)
		grain--;
	return grain;
}

static bool
date_of_unix_time(const struct pattern_reading *r, struct date *date)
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
date_of_reading(struct pattern_reading *r, unsigned fields, struct date *date)
{
	struct date_fields *const f = &r->fields;

	f->grain = finest_grain(fields);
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
	const struct pattern_step *const steps = buffer_items(&pattern->steps);
	struct pattern_reading reading = { NO_FIELDS };

	for (size_t i = 0; i < pattern->steps.len / sizeof(*steps); i++)
		if (!take_step(&text, &steps[i], &reading))
			return PATTERN_UNLIKE;
	if (text.len > 0)
		return PATTERN_UNLIKE;
	return date_of_reading(&reading, pattern->fields, date) ?
	    PATTERN_DATE :
	    PATTERN_NO_SUCH_DATE;
}
