/* Unsigned integers wide enough to finish any figure exactly. */
#ifndef WEIR_NUMBER_BIGINT_H
#define WEIR_NUMBER_BIGINT_H

#include "lib/base/buffer.h"

/* The ratio of two squared doubles, scaled for rounding, needs under 5,000. */
#define WIDE_BITS 6144

struct wide {
	size_t len; /* the highest limb is not zero */
	uint64_t limbs[WIDE_BITS / 64];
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
void wide_set(struct wide *, uint128);
void wide_copy(struct wide *, const struct wide *);
void wide_add(struct wide *, const struct wide *);
void wide_add_small(struct wide *, uint128);
void wide_subtract(struct wide *, const struct wide *smaller);
void wide_multiply(struct wide *, const struct wide *);
void wide_multiply_small(struct wide *, uint128);
void wide_times_ten_to(struct wide *, size_t exponent);
void wide_shift_left(struct wide *, size_t bits);

/* These round down, and return whether that lost anything. */
bool wide_divide(struct wide *, const struct wide *divisor);
bool wide_root(struct wide *);
uint64_t wide_divide_small(struct wide *, uint64_t divisor); /* the rest */

int wide_compare(const struct wide *, const struct wide *);
size_t wide_bits(const struct wide *);
uint128 wide_low(const struct wide *);

#endif
