/* Schoolbook arithmetic on 64-bit limbs. */

#include <math.h>

#include "lib/base/error.h"
#include "lib/number/bigint.h"

static void
need_limbs(size_t count)
{
	if (count > BIGINT_BITS / 64)
		die("a figure needs more than %d bits; rescale the column",
		    BIGINT_BITS);
}

static void
trim(struct bigint *a)
{
	while (a->len > 0 && a->limbs[a->len - 1] == 0)
		a->len--;
}

static uint64_t
limb(const struct bigint *a, size_t i)
{
	return i < a->len ? a->limbs[i] : 0;
}

void
bigint_set(struct bigint *a, uint128 value)
{
	a->limbs[0] = (uint64_t)value;
	a->limbs[1] = (uint64_t)(value >> 64);
	a->len = a->limbs[1] != 0 ? 2 : a->limbs[0] != 0;
}

void
bigint_copy(struct bigint *a, const struct bigint *b)
{
	a->len = b->len;
	for (size_t i = 0; i < b->len; i++)
		a->limbs[i] = b->limbs[i];
}

uint128
bigint_low(const struct bigint *a)
{
	return (uint128)limb(a, 1) << 64 | limb(a, 0);
}

size_t
bigint_bits(const struct bigint *a)
{
	return a->len == 0 ?
	    0 :
	    64 * a->len - (size_t)__builtin_clzll(a->limbs[a->len - 1]);
}

int
bigint_compare(const struct bigint *a, const struct bigint *b)
{
	for (size_t i = MAX(a->len, b->len); i-- > 0;)
		if (limb(a, i) != limb(b, i))
			return ORDER(limb(a, i), limb(b, i));
	return 0;
}

void
bigint_add(struct bigint *a, const struct bigint *b)
{
	const size_t len = MAX(a->len, b->len) + 1;
	uint128 carry = 0;

	need_limbs(len);
	for (size_t i = 0; i < len; i++, carry >>= 64) {
		carry += (uint128)limb(a, i) + limb(b, i);
		a->limbs[i] = (uint64_t)carry;
	}
	a->len = len;
	trim(a);
}

void
bigint_add_small(struct bigint *a, uint128 value)
{
	struct bigint b;

	bigint_set(&b, value);
	bigint_add(a, &b);
}

void
bigint_subtract(struct bigint *a, const struct bigint *smaller)
{
	bool borrow = false;

	for (size_t i = 0; i < a->len; i++) {
		const uint128 taken = (uint128)limb(smaller, i) + borrow;

		borrow = a->limbs[i] < taken;
		a->limbs[i] -= (uint64_t)taken;
	}
	trim(a);
}

void
bigint_multiply(struct bigint *a, const struct bigint *b)
{
	struct bigint product;

	if (a->len == 0 || b->len == 0) {
		a->len = 0;
		return;
	}
	product.len = a->len + b->len;
	need_limbs(product.len);
	for (size_t i = 0; i < a->len; i++) {
		uint128 carry = 0;

		for (size_t j = 0; j < b->len; j++, carry >>= 64) {
			carry += (uint128)a->limbs[i] * b->limbs[j] +
			    (i > 0 ? product.limbs[i + j] : 0);
			product.limbs[i + j] = (uint64_t)carry;
		}
		product.limbs[i + b->len] = (uint64_t)carry;
	}
	trim(&product);
	bigint_copy(a, &product);
}

void
bigint_multiply_small(struct bigint *a, uint128 value)
{
	struct bigint b;

	bigint_set(&b, value);
	bigint_multiply(a, &b);
}

void
bigint_times_ten_to(struct bigint *a, size_t exponent)
{
	while (exponent > 0) {
		uint64_t power = 1;

		for (; exponent > 0 && power <= UINT64_MAX / 10; exponent--)
			power *= 10;
		bigint_multiply_small(a, power);
	}
}

void
bigint_shift_left(struct bigint *a, size_t bits)
{
	const size_t whole = bits / 64, len = a->len + whole + 1;

	need_limbs(len);
	for (size_t i = len; i-- > 0;) {
		const uint128 pair =
		    (uint128)(i >= whole ? limb(a, i - whole) : 0) << 64 |
		    (i > whole ? limb(a, i - whole - 1) : 0);

		a->limbs[i] = (uint64_t)(pair << bits % 64 >> 64);
	}
	a->len = len;
	trim(a);
}

uint64_t
bigint_divide_small(struct bigint *a, uint64_t divisor)
{
	uint64_t rest = 0;

	for (size_t i = a->len; i-- > 0;) {
		const uint128 part = (uint128)rest << 64 | a->limbs[i];

		a->limbs[i] = (uint64_t)(part / divisor);
		rest = (uint64_t)part - a->limbs[i] * divisor;
	}
	trim(a);
	return rest;
}

/*
 * Long division. Both operands are shifted until the divisor's top bit is set,
 * which makes the guess at each limb of the quotient at most 2 too high.
 */
bool
bigint_divide(struct bigint *a, const struct bigint *divisor)
{
	if (divisor->len == 1)
		return bigint_divide_small(a, divisor->limbs[0]) != 0;
	const size_t len = divisor->len,
		     shift = 64 * len - bigint_bits(divisor);
	struct bigint scaled, rest, taken;

	bigint_copy(&scaled, divisor);
	bigint_shift_left(&scaled, shift);
	bigint_shift_left(a, shift);
	bigint_set(&rest, 0);
	for (size_t i = a->len; i-- > 0;) {
		bigint_shift_left(&rest, 64);
		bigint_add_small(&rest, a->limbs[i]);
		const uint128 guess =
		    ((uint128)limb(&rest, len) << 64 | limb(&rest, len - 1)) /
		    (scaled.limbs[len - 1] | UINT64_C(1) << 63);

		a->limbs[i] = (uint64_t)MIN(guess, UINT64_MAX);
		bigint_copy(&taken, &scaled);
		bigint_multiply_small(&taken, a->limbs[i]);
		for (; bigint_compare(&taken, &rest) > 0; a->limbs[i]--)
			bigint_subtract(&taken, &scaled);
		bigint_subtract(&rest, &taken);
	}
	trim(a);
	return rest.len > 0;
}

/* Uses Newton's method, starting from an overestimate made with a double. */
bool
bigint_root(struct bigint *a)
{
	if (a->len == 0)
		return false;
	const size_t dropped = a->len > 2 ? a->len - 2 : 0;
	const double top =
	    (double)((uint128)limb(a, dropped + 1) << 64 | limb(a, dropped));
	struct bigint root, next;

	bigint_set(&root, (uint128)(sqrt(top) * (1 + 1e-15)) + 1);
	bigint_shift_left(&root, 32 * dropped);
	for (;;) {
		bigint_copy(&next, a);
		bigint_divide(&next, &root);
		bigint_add(&next, &root);
		bigint_divide_small(&next, 2);
		if (bigint_compare(&next, &root) >= 0)
			break;
		bigint_copy(&root, &next);
	}
	bigint_copy(&next, &root);
	bigint_multiply(&next, &root);
	const bool lost = bigint_compare(&next, a) != 0;

	bigint_copy(a, &root);
	return lost;
}
