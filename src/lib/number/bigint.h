/* Unsigned integers wide enough to finish any figure exactly. */
#ifndef WEIR_NUMBER_BIGINT_H
#define WEIR_NUMBER_BIGINT_H

#include "lib/base/buffer.h"

/* The ratio of two squared doubles, scaled for rounding, needs under 5,000. */
#define BIGINT_BITS 6144

struct bigint {
	size_t len; /* the highest limb is not zero */
	uint64_t limbs[BIGINT_BITS / 64];
};

/* The quotient must fit a word. Not knowing that, C would make a call. */
INLINE uint64_t
divide_to_word(uint128 dividend, uint64_t divisor)
{
#ifdef __x86_64__
	uint64_t low = (uint64_t)dividend, high = (uint64_t)(dividend >> 64);

	__asm__ volatile("divq %2"
			 : "+a"(low), "+d"(high)
			 : "r"(divisor)
			 : "cc");
	return low;
#else
	return (uint64_t)(dividend / divisor);
#endif
}

/* All work in place, on the first argument. */
void bigint_set(struct bigint *, uint128);
void bigint_copy(struct bigint *, const struct bigint *);
void bigint_add(struct bigint *, const struct bigint *);
void bigint_add_small(struct bigint *, uint128);
void bigint_subtract(struct bigint *, const struct bigint *smaller);
void bigint_multiply(struct bigint *, const struct bigint *);
void bigint_multiply_small(struct bigint *, uint128);
void bigint_times_ten_to(struct bigint *, size_t exponent);
void bigint_shift_left(struct bigint *, size_t bits);

/* These round down, and return whether that lost anything. */
bool bigint_divide(struct bigint *, const struct bigint *divisor);
bool bigint_root(struct bigint *);
uint64_t bigint_divide_small(struct bigint *, uint64_t divisor); /* the rest */

int bigint_compare(const struct bigint *, const struct bigint *);
size_t bigint_bits(const struct bigint *);
uint128 bigint_low(const struct bigint *);

#endif
