/*
 * One of csvfilter's conditions, such as price>=10. Zero it, set `source` and
 * `test`, and call condition_bind and condition_compile. After that, threads
 * may share it, each with its own scratch. It is never freed.
 *
 * operands.c makes the conditions that are expressions or groups.
 */
#ifndef WEIR_FILTER_CONDITION_H
#define WEIR_FILTER_CONDITION_H

#include "csv/column/values.h"
#include "query/expr/frame.h"
#include "query/filter/operator.h"

/* A plain condition starts as TEST_TEXT, until its value has been read. */
enum test {
	TEST_NUMBER,
	TEST_DATE,
	TEST_TEXT,
	TEST_MISSING, /* the value is empty */
	TEST_PATTERN,
	TEST_MEMBER, /* --in */
	TEST_COLUMN, /* --compare */
	TEST_EXPRESSION,
	TEST_GROUP /* tests joined by `and`, or by `or`; filter.c applies it */
};

#define RANGE_SCALES 32

/* The digits of the numbers that pass. The range may wrap, as for !=. */
struct digit_range {
	uint64_t first, count;
};

struct condition {
	const char *source; /* as the user wrote it */
	enum test test;

	size_t column, other; /* `other` is the second column of --compare */
	unsigned wanted;      /* the outcomes that pass: IS_LESS and so on */
	bool ordered;         /* the operator is <, <=, > or >= */
	bool literal;         /* the operator is === or !== */
	bool negated;         /* `wanted` has been turned round, as for --any */
	bool ignore_case;
	struct text value;

	struct program *program; /* for TEST_EXPRESSION */
	struct filter *group;    /* for TEST_GROUP */

	/* For doubts, if the value may have been taken as text by mistake. */
	const char *hint;
	struct text
	    written;     /* an unquoted text after = or !=, as it was given */
	bool clock_word; /* the value is `today` or the like */

	/* A number, and what passes for each kind and scale of cell. */
	struct numeral numeral;
	struct digit_range ranges[NUMBER_EXACT + 1][RANGE_SCALES];

	/* A date stands for a span of time: 2025-01 is all of January. */
	bool dated;    /* true even if the date is a number too: 20250131 */
	bool is_year;  /* the value is a year alone: 2025 */
	bool by_clock; /* the value has no time, so use cells' local times */
	int128 start, end; /* in nanoseconds; `end` is excluded */

	/* A text, a set of texts or a pattern. */
	bool beyond_ascii; /* if so, a cell that is not UTF-8 is an error */
	struct keyset members;
	const struct regex *regex;

	/* A prefilter: the bytes with which a cell that passes may start. */
	bool has_first_bytes;
	unsigned char first_bytes[256];

	/* The memory that each thread may use. filter_compile sets these. */
	bool may_memoize;
	size_t cache_size; /* for the regex matcher */
};

/* A thread's memory for one condition. It starts zeroed. */
struct condition_scratch {
	struct memo *memo; /* the results for cells that have been seen */
	size_t memo_pause; /* batches to go before the memo is tried again */
	struct matcher *matcher;
	struct buffer normal;
	struct frame *frame;
	struct condition_scratch *group; /* one for each of the group's steps */
};

/*
 * Returns the length of the shortest prefix that an operator follows, or NONE.
 * Unless `header` is NULL, the prefix must name a column.
 */
size_t column_length(struct text text, struct header *header);

/*
 * Splits the source into column, operator and value. An unknown column sets the
 * header's complaint and gives false. Bad syntax ends the tool.
 */
bool condition_bind(struct condition *c, struct header *header);

/* Whether a bound condition's value suits its operator, as 5 suits >. */
bool condition_has_literal(const struct condition *c, struct header *header);

/* Interprets the value, once the header is final. A bad value ends the tool. */
void condition_compile(
    struct condition *c, struct table *table, bool ignore_case, bool negated);

/* Makes `c` mean "c and next", and returns true, if one test can do both. */
bool condition_absorb(struct condition *c, const struct condition *next);

/* The rest run in a map, and return false on a cell error. */

/* Infers the conventions that `c` will need from all the selected rows. */
bool condition_infer(const struct condition *c, struct batch *batch);

/* Narrows the selection to the rows that pass. */
bool condition_apply(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch);

#endif
