/* csvfilter's conditions: what they say, and the rows for which they hold. */
#ifndef WEIR_FILTER_CONDITION_H
#define WEIR_FILTER_CONDITION_H

#include "csv/column/values.h"
#include "lib/regex/regex.h"
#include "query/filter/operator.h"

enum test {
	TEST_NUMBER,
	TEST_DATE,
	TEST_TEXT,
	TEST_MISSING,
	TEST_PATTERN,
	TEST_MEMBER, /* --in */
	TEST_COLUMN  /* --compare */
};

#define RANGE_SCALES 32

/* The digits that pass. The range may wrap round, as that of != does. */
struct digit_range {
	uint64_t first, count;
};

/* Set `source`, and `test` for the last two; the rest is worked out. */
struct condition {
	const char *source;
	enum test test;

	size_t column, other;
	unsigned wanted;
	bool ordered, literal, ignore_case;
	struct text value;

	/* Advice, if the value may have been taken as text by mistake. */
	const char *hint;
	bool clock_word; /* it is the likes of `today` */

	/* The ranges go by a cell's kind and scale. */
	struct numeral numeral;
	struct digit_range ranges[NUMBER_EXACT + 1][RANGE_SCALES];

	bool dated;    /* true too for a number such as 20250131 */
	bool is_year;  /* or 2025 */
	bool by_clock; /* the value has no time, so go by the day as written */
	int128 start, end; /* nanoseconds */

	bool beyond_ascii; /* a cell in another encoding would be misjudged */
	struct keyset members;
	const struct regex *regex;

	/*
	 * If `has_first_bytes`, a cell that passes starts with one of these
	 * bytes.
	 */
	bool has_first_bytes;
	unsigned char first_bytes[256];

	/* The memory that a thread may spend on it. */
	bool may_memoize;
	size_t cache_size;
};

/* A thread's memory for one condition. Zeroed at first. */
struct condition_scratch {
	struct memo *memo;
	size_t memo_pause; /* how many batches are to go without it */
	struct matcher *matcher;
	struct buffer normal;
};

/* Finds the column, operator and value. */
bool condition_bind(struct condition *, struct header *);

/* Interprets the value, once the header is settled. A bad one ends the tool. */
void condition_compile(
    struct condition *, struct table *, bool ignore_case, bool negated);

/* Folds the next condition into this, if one test can stand for both. */
bool condition_absorb(struct condition *, const struct condition *next);

/* Lets every live row settle the conventions that the condition will need. */
bool condition_infer(const struct condition *, struct batch *);

/* Keeps the live rows whose outcome is wanted. */
bool condition_apply(
    const struct condition *, struct batch *, struct condition_scratch *);

#endif
