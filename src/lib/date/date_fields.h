/* The fields of a date as they are read, whatever the spelling. */
#ifndef WEIR_DATE_DATE_FIELDS_H
#define WEIR_DATE_DATE_FIELDS_H

#include "lib/date/date.h"

enum week_rule {
	WEEKS_NONE,
	WEEKS_ISO,         /* week 1 holds the year's first Thursday */
	WEEKS_FROM_MONDAY, /* week 1 starts on its first Monday */
	WEEKS_FROM_SUNDAY
};

struct date_fields {
	struct civil civil;
	int hour, minute, second, nanos, offset;
	int weekday; /* Monday is 1; 0 if none is written */
	int week;    /* with a rule, it stands for the month and the day */
	enum week_rule week_rule;
	enum grain grain;
	bool zoned;
	bool ordered; /* its day and month may be the other way round */
};

/* What a spelling does not mention. */
#define NO_FIELDS ((struct date_fields){ .civil = { 0, 1, 1 } })

/* These take a field from the front of the text, and say if it was there. */
INLINE bool
take_digits(struct text *text, size_t min, size_t max, int *value)
{
	size_t len = 0;
	int sum = 0;

	for (; len < max && len < text->len && is_digit(text->data[len]); len++)
		sum = sum * 10 + (text->data[len] - '0');
	if (len < min)
		return false;
	*text = text_after(*text, len);
	*value = sum;
	return true;
}

INLINE bool
take_byte(struct text *text, char byte)
{
	if (text->len == 0 || text->data[0] != byte)
		return false;
	*text = text_after(*text, 1);
	return true;
}

bool take_spaces(struct text *);
bool take_short_year(struct text *, int *year); /* 1969 to 2068 */
bool take_month_name(struct text *, int *month);
bool take_weekday_name(struct text *, int *weekday);
bool take_nanos(struct text *, int *nanos); /* the digits after a mark */
bool take_half_day(struct text *, bool *pm);

/* 9:30, 09:30:15.5, 9:30 PM, 9 PM, or ISO's 093015. */
bool take_clock(struct text *, struct date_fields *);

/* Z, UTC, +01:00, GMT-0500; or with `names`, also the likes of CET. */
bool take_zone(struct text *, bool names, struct date_fields *);

/* An hour of the 12-hour clock as one of the 24; a bad one stays bad. */
int hour_of_day(int hour, bool pm);

/* The date as it is written; false if there is no such date. */
bool date_of_fields(const struct date_fields *, struct date *);

#endif
