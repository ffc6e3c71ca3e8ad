/* The slow path and the result of a running sum. */

#include "lib/stat/sum.h"

static void
add_real(struct sum *sum, double term)
{
	add_compensated(&sum->real, &sum->error, term);
	sum->inexact = true;
}

void
sum_add_slow(struct sum *sum, struct wide_decimal term)
{
	struct wide_decimal exact = wide_exact(sum->digits, sum->scale);

	if (wide_add_exactly(&exact, term)) {
		sum->digits = exact.digits;
		sum->scale = exact.scale;
	} else
		add_real(sum, wide_to_double(term));
}

struct wide_decimal
sum_total(const struct sum *sum)
{
	const struct wide_decimal exact = wide_exact(sum->digits, sum->scale);
	struct sum all = *sum;

	if (!sum->inexact)
		return exact;
	add_real(&all, wide_to_double(exact));
	return wide_real(all.real + all.error);
}
