/* The formats of --date-format. They are read alike on every C library. */
#ifndef WEIR_DATE_DATE_PATTERN_H
#define WEIR_DATE_DATE_PATTERN_H

#include "lib/date/date.h"

struct date_pattern {
	/* For epoch and the like; else NULL. */
	bool (*read_count)(struct text, struct date *);

	/* Otherwise a string for date_match, and a bit for each field. */
	struct buffer steps;
	unsigned fields;
};

enum pattern_fit {
	PATTERN_UNLIKE,
	PATTERN_NO_SUCH_DATE, /* it has the shape, as 30/02/2025 might */
	PATTERN_DATE
};

/* The formats that have names; ends with NULL. */
extern const char *const date_pattern_names[];

/* Returns NULL, or else what is wrong with the format and what to write. */
const char *date_pattern_compile(struct date_pattern *, const char *format);

/* Whether what it reads could be taken for a number. */
bool date_pattern_is_numeric(const struct date_pattern *);

/* Gives the date as it is written. The text has no outer spaces. */
enum pattern_fit date_pattern_read(
    const struct date_pattern *, struct text, struct date *);

#endif
