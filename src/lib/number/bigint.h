/*
 * Unsigned integers with room to compute any figure exactly. Operations work in
 * place on their first argument. A result beyond BIGINT_BITS ends the tool.
 */
#ifndef WEIR_NUMBER_BIGINT_H
#define WEIR_NUMBER_BIGINT_H

#include "lib/base/buffer.h"

/* A quotient of two squared doubles, scaled for rounding, needs < 5,000. */
#define BIGINT_BITS 6144

struct bigint {
	size_t len; /* limbs in use; the highest is never zero */
	uint64_t limbs[BIGINT_BITS / 64]; /* least significant first */
};

/* The quotient must fit 64 bits. Plain C division would call the runtime. */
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

void bigint_set(struct bigint *a, uint128 value);
void bigint_copy(struct bigint *a, const struct bigint *b);
void bigint_add(struct bigint *a, const struct bigint *b);
void bigint_add_small(struct bigint *a, uint128 value);
void bigint_subtract(struct bigint *a, const struct bigint *smaller);
void bigint_multiply(struct bigint *a, const struct bigint *b);
void bigint_multiply_small(struct bigint *a, uint128 value);
void bigint_times_ten_to(struct bigint *a, size_t exponent);
void bigint_shift_left(struct bigint *a, size_t bits);

/* Division and square root round down, and return true if inexact. */
bool bigint_divide(struct bigint *a, const struct bigint *divisor);
bool bigint_root(struct bigint *a);

/* Returns the remainder. */
uint64_t bigint_divide_small(struct bigint *a, uint64_t divisor);

int bigint_compare(const struct bigint *a, const struct bigint *b);
size_t bigint_bits(const struct bigint *a);
uint128 bigint_low(const struct bigint *a); /* the low 128 bits */

#endif
