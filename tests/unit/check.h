/* What the unit tests share. Each is a program that exits 1 on a failure. */
#ifndef WEIR_UNIT_CHECK_H
#define WEIR_UNIT_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "lib/base/buffer.h"
#include "lib/number/rational.h"

#define MAX_FAILURES 10

#define CHECK(truth) check((truth), #truth, "", __LINE__)
#define CHECK_TEXT(buffer, wanted) check_text((buffer), (wanted), __LINE__)
#define CHECK_RATIONAL(rational, decimals, wanted) \
	check_rational((rational), (decimals), (wanted), __LINE__)

static int failures;

INLINE void
check(bool truth, const char *wanted, const char *got, int line)
{
	if (truth)
		return;
	printf("line %d: wanted %s%s%s\n", line, wanted,
	    *got != '\0' ? ", got " : "", got);
	if (++failures == MAX_FAILURES)
		exit(1);
}

/* Frees the buffer, too. */
INLINE void
check_text(struct buffer *got, const char *wanted, int line)
{
	check(text_is(buffer_text(got), wanted), wanted, buffer_string(got),
	    line);
	buffer_free(got);
}

INLINE void
check_rational(const struct rational *rational, size_t decimals,
    const char *wanted, int line)
{
	struct buffer got = { 0 };

	rational_format(&got, rational, decimals);
	check_text(&got, wanted, line);
}

INLINE struct number
number_of(const char *spelled)
{
	struct numeral numeral;

	CHECK(numeral_parse(text_of(spelled), '.', &numeral));
	return number_from_numeral(&numeral);
}

/* splitmix64, from a fixed seed. */
INLINE uint64_t
random_word(void)
{
	static uint64_t state;
	uint64_t word = state += UINT64_C(0x9e3779b97f4a7c15);

	word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
	return word ^ word >> 31;
}

INLINE size_t
random_below(size_t limit)
{
	return random_word() % limit;
}

#endif
