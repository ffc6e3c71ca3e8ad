/* The functions of numbers. Where there is no answer, the result is missing. */

#include "query/expr/builtins.h"
#include "query/expr/convert.h"

#define MAX_ROUNDED_PLACES 400

/* Above this exponent, only a power of ten could have an exact result. */
#define HIGHEST_EXACT_POWER 308

/* The fast path for plain numbers. Each operator inlines its own copy. */
INLINE void
run_operator(struct call *call,
    struct wide_decimal (*operate)(struct number, struct number), bool divides)
{
	const struct number *const a = call->arguments[0]->numbers;
	const struct number *const b = call->arguments[1]->numbers;
	const uint32_t *const rows = call->rows;

	for (size_t k = 0, count = call->count; k < count; k++) {
		const size_t i = rows[k];

		if (likely(is_unboxed(a[i]) && is_unboxed(b[i]) &&
			(!divides || number_sign(b[i]) != 0)))
			call_put_wide(call, i, operate(a[i], b[i]));
		else
			call_each(call, i);
	}
}

INLINE struct wide_decimal
add(struct number a, struct number b)
{
	return wide_add(wide_of(a), wide_of(b));
}

INLINE struct wide_decimal
subtract(struct number a, struct number b)
{
	return wide_subtract(wide_of(a), wide_of(b));
}

INLINE struct wide_decimal
multiply(struct number a, struct number b)
{
	return wide_multiply(wide_of(a), wide_of(b));
}

INLINE struct wide_decimal
divide(struct number a, struct number b)
{
	return wide_real(number_divide(a, b));
}

void
run_add(struct call *call)
{
	run_operator(call, add, false);
}

void
run_subtract(struct call *call)
{
	run_operator(call, subtract, false);
}

void
run_multiply(struct call *call)
{
	run_operator(call, multiply, false);
}

void
run_divide(struct call *call)
{
	run_operator(call, divide, true);
}

void
run_same(struct call *call)
{
	const struct number *const a = call->arguments[0]->numbers;
	struct number *const out = call->out->numbers;
	const uint32_t *const rows = call->rows;

	for (size_t k = 0, count = call->count; k < count; k++)
		if (likely(a[rows[k]].kind != NUMBER_BOXED))
			out[rows[k]] = a[rows[k]];
		else
			call_each(call, rows[k]);
}

void
run_abs(struct call *call)
{
	const struct number *const a = call->arguments[0]->numbers;
	const uint32_t *const rows = call->rows;

	for (size_t k = 0, count = call->count; k < count; k++)
		if (likely(is_unboxed(a[rows[k]])))
			vector_put_wide(
			    call->out, rows[k], wide_abs(wide_of(a[rows[k]])));
		else
			call_each(call, rows[k]);
}

struct value
each_add(struct call *call, const struct value *v)
{
	const bool first = v[0].type == TYPE_DATE;

	if (v[0].type != v[1].type)
		return add_days(call, v[!first].date, v[first].number);
	if (first)
		return call_refuse(
		    call, "adds two dates; add days, or a duration such as 7d");
	return value_of_wide(wide_add(v[0].number, v[1].number));
}

struct value
each_subtract(struct call *call, const struct value *v)
{
	if (v[0].type == TYPE_DATE)
		return v[1].type == TYPE_DATE ?
		    days_between(v[0].date, v[1].date) :
		    add_days(call, v[0].date, wide_negate(v[1].number));
	if (v[1].type == TYPE_DATE)
		return call_refuse(call,
		    "subtracts a date from a number; if both are dates, put each in date()");
	return value_of_wide(wide_subtract(v[0].number, v[1].number));
}

struct value
each_multiply(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(wide_multiply(v[0].number, v[1].number));
}

struct value
each_divide(struct call *call, const struct value *v)
{
	(void)call;
	if (wide_sign(v[1].number) == 0)
		return NO_VALUE;
	return value_of_real(wide_divide(v[0].number, v[1].number));
}

/* Exponentiation by squaring. Returns false if a digit would be lost. */
static bool
exact_power(
    struct wide_decimal base, int64_t exponent, struct wide_decimal *power)
{
	*power = wide_exact(1, 0);
	for (; !base.inexact && !power->inexact; exponent /= 2) {
		if (exponent % 2 != 0)
			*power = wide_multiply(*power, base);
		if (exponent < 2)
			return !power->inexact;
		base = wide_multiply(base, base);
	}
	return false;
}

struct value
each_power(struct call *call, const struct value *v)
{
	const double x = wide_to_double(v[0].number);
	const double y = wide_to_double(v[1].number);
	const double rough = pow(x, y);
	struct wide_decimal power;
	int64_t whole;

	(void)call;
	if ((x == 0 && y < 0) || isnan(rough))
		return NO_VALUE;
	if (isfinite(rough) && !v[1].number.inexact &&
	    whole_within(v[1].number, 0, HIGHEST_EXACT_POWER, &whole) &&
	    exact_power(v[0].number, whole, &power))
		return value_of_wide(power);
	return value_of_real(rough);
}

struct value
each_negate(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(wide_negate(v->number));
}

struct value
each_abs(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(wide_abs(v->number));
}

struct value
each_sqrt(struct call *call, const struct value *v)
{
	(void)call;
	return wide_sign(v->number) < 0 ?
	    NO_VALUE :
	    value_of_real(sqrt(wide_to_double(v->number)));
}

struct value
each_log(struct call *call, const struct value *v)
{
	(void)call;
	return wide_sign(v->number) <= 0 ?
	    NO_VALUE :
	    value_of_real(log(wide_to_double(v->number)));
}

struct value
each_exp(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_real(exp(wide_to_double(v->number)));
}

static struct wide_decimal
floor_of(struct wide_decimal a)
{
	a = round_as_printed(a);
	const struct wide_decimal nearest = wide_round(a, 0);

	return wide_compare(nearest, a) > 0 ?
	    wide_subtract(nearest, wide_exact(1, 0)) :
	    nearest;
}

struct value
each_floor(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(floor_of(v->number));
}

struct value
each_ceil(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(wide_negate(floor_of(wide_negate(v->number))));
}

struct value
each_round(struct call *call, const struct value *v)
{
	const double places = call->argument_count == 1 ?
	    0 :
	    wide_to_double(wide_round(v[1].number, 0));

	return value_of_wide(wide_round(v[0].number,
	    (int)MAX(-MAX_ROUNDED_PLACES, MIN(places, MAX_ROUNDED_PLACES))));
}

/* The remainder has the sign of the divisor. */
struct value
each_mod(struct call *call, const struct value *v)
{
	struct wide_decimal x = round_as_printed(v[0].number),
			    y = round_as_printed(v[1].number);

	if (y.digits == 0)
		return NO_VALUE;
	if (wide_compare(wide_abs(x), wide_abs(y)) >= 0) {
		if ((v[0].number.inexact && x.scale < 0) || !wide_align(&x, &y))
			return call_fail(call,
			    "has too many digits for an exact remainder; correct the row");
		x.digits %= y.digits;
	}
	return value_of_wide(
	    wide_sign(x) * wide_sign(y) < 0 ? wide_add(x, y) : x);
}

struct value
each_extreme(struct call *call, const struct value *v)
{
	if (v[0].type != v[1].type)
		return call_refuse(call,
		    "compares a date with a number; if both are dates, put each in date()");
	const int order = v[0].type == TYPE_DATE ?
	    date_compare(v[1].date, v[0].date) :
	    wide_compare(v[1].number, v[0].number);

	return v[(order < 0) == (call->node->function->variant == REDUCE_MIN)];
}

/* For num() and date(), where converting the argument is the whole job. */
struct value
each_same(struct call *call, const struct value *v)
{
	(void)call;
	return *v;
}
