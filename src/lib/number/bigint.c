#include <math.h>

#include "lib/base/error.h"
#include "lib/number/bigint.h"

static void
need_limbs(size_t count)
{
	if (count > WIDE_BITS / 64)
		die("a figure needs more than %d bits; rescale the column",
		    WIDE_BITS);
}

static void
trim(struct wide *a)
{
	while (a->len > 0 && a->limbs[a->len - 1] == 0)
		a->len--;
}

static uint64_t
limb(const struct wide *a, size_t i)
{
	return i < a->len ? a->limbs[i] : 0;
}

void
wide_set(struct wide *a, uint128 value)
{
	a->limbs[0] = (uint64_t)value;
	a->limbs[1] = (uint64_t)(value >> 64);
	a->len = a->limbs[1] != 0 ? 2 : a->limbs[0] != 0;
}

void
wide_copy(struct wide *a, const struct wide *b)
{
	a->len = b->len;
	for (size_t i = 0; i < b->len; i++)
		a->limbs[i] = b->limbs[i];
}

uint128
wide_low(const struct wide *a)
{
	return (uint128)limb(a, 1) << 64 | limb(a, 0);
}

size_t
wide_bits(const struct wide *a)
{
	return a->len == 0 ?
	    0 :
	    64 * a->len - (size_t)__builtin_clzll(a->limbs[a->len - 1]);
}

int
wide_compare(const struct wide *a, const struct wide *b)
{
	for (size_t i = MAX(a->len, b->len); i-- > 0;)
		if (limb(a, i) != limb(b, i))
			return ORDER(limb(a, i), limb(b, i));
	return 0;
}

void
wide_add(struct wide *a, const struct wide *b)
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
wide_add_small(struct wide *a, uint128 value)
{
	struct wide b;

	wide_set(&b, value);
	wide_add(a, &b);
}

void
wide_subtract(struct wide *a, const struct wide *smaller)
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
wide_multiply(struct wide *a, const struct wide *b)
{
	struct wide product;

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
	wide_copy(a, &product);
}

void
wide_multiply_small(struct wide *a, uint128 value)
{
	struct wide b;

	wide_set(&b, value);
	wide_multiply(a, &b);
}

void
wide_times_ten_to(struct wide *a, size_t exponent)
{
	while (exponent > 0) {
		uint64_t power = 1;

		for (; exponent > 0 && power <= UINT64_MAX / 10; exponent--)
			power *= 10;
		wide_multiply_small(a, power);
	}
}

void
wide_shift_left(struct wide *a, size_t bits)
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
wide_divide_small(struct wide *a, uint64_t divisor)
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

/* Long division. With the divisor's top bit set, a guess is at most 2 over. */
bool
wide_divide(struct wide *a, const struct wide *divisor)
{
	if (divisor->len == 1)
		return wide_divide_small(a, divisor->limbs[0]) != 0;
	const size_t len = divisor->len, shift = 64 * len - wide_bits(divisor);
	struct wide scaled, rest, taken;

	wide_copy(&scaled, divisor);
	wide_shift_left(&scaled, shift);
	wide_shift_left(a, shift);
	wide_set(&rest, 0);
	for (size_t i = a->len; i-- > 0;) {
		wide_shift_left(&rest, 64);
		wide_add_small(&rest, a->limbs[i]);
		const uint128 guess =
		    ((uint128)limb(&rest, len) << 64 | limb(&rest, len - 1)) /
		    (scaled.limbs[len - 1] | UINT64_C(1) << 63);

		a->limbs[i] = (uint64_t)MIN(guess, UINT64_MAX);
		wide_copy(&taken, &scaled);
		wide_multiply_small(&taken, a->limbs[i]);
		for (; wide_compare(&taken, &rest) > 0; a->limbs[i]--)
			wide_subtract(&taken, &scaled);
		wide_subtract(&rest, &taken);
	}
	trim(a);
	return rest.len > 0;
}

/* Newton's method, from a double's estimate that errs upward. */
bool
wide_root(struct wide *a)
{
	if (a->len == 0)
		return false;
	const size_t dropped = a->len > 2 ? a->len - 2 : 0;
	const double top =
	    (double)((uint128)limb(a, dropped + 1) << 64 | limb(a, dropped));
	struct wide root, next;

	wide_set(&root, (uint128)(sqrt(top) * (1 + 1e-15)) + 1);
	wide_shift_left(&root, 32 * dropped);
	for (;;) {
		wide_copy(&next, a);
		wide_divide(&next, &root);
		wide_add(&next, &root);
		wide_divide_small(&next, 2);
		if (wide_compare(&next, &root) >= 0)
			break;
		wide_copy(&root, &next);
	}
	wide_copy(&next, &root);
	wide_multiply(&next, &root);
	const bool lost = wide_compare(&next, a) != 0;

	wide_copy(a, &root);
	return lost;
}
