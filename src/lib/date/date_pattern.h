/*
 * The formats of --date-format. They are written as for strptime(3), but are
 * interpreted here, so that they mean the same with every C library.
 */
#ifndef WEIR_DATE_DATE_PATTERN_H
#define WEIR_DATE_DATE_PATTERN_H

#include "lib/date/date.h"

struct date_pattern {
	/* The parser for a named format, such as epoch; otherwise NULL. */
	bool (*read_count)(struct text, struct date *);

	/* Otherwise a string for date_match, and a bit for each field. */
	struct buffer steps;
	unsigned fields;
};

enum pattern_fit {
	PATTERN_MISMATCH,
	PATTERN_NO_SUCH_DATE, /* only the shape matches, as in 30/02/2025 */
	PATTERN_DATE
};

/*
 * The formats that have names, then "number", which is no pattern, then NULL.
 */
extern const char *const date_pattern_names[];

/*
 * Returns NULL, or else a message that says what is wrong and what to write.
 * The next call may overwrite the message, so call this from one thread only.
 */
const char *date_pattern_compile(
    struct date_pattern *pattern, const char *format);

/* Whether a text that matches the pattern could be taken for a number. */
bool date_pattern_is_numeric(const struct date_pattern *pattern);

/* Parses the whole text, without trimming spaces or applying --zone. */
enum pattern_fit date_pattern_read(
    const struct date_pattern *pattern, struct text text, struct date *date);

#endif
