#include "lib/stat/sum.h"

static void
add_real(struct sum *sum, double term)
{
	add_compensated(&sum->real, &sum->error, term);
	sum->inexact = true;
}

void
sum_add_unlike(struct sum *sum, struct amount term)
{
	struct amount exact = amount_exact(sum->digits, sum->scale);

	if (amount_add_exactly(&exact, term)) {
		sum->digits = exact.digits;
		sum->scale = exact.scale;
	} else
		add_real(sum, amount_to_double(term));
}

struct amount
sum_total(const struct sum *sum)
{
	const struct amount exact = amount_exact(sum->digits, sum->scale);
	struct sum all = *sum;

	if (!sum->inexact)
		return exact;
	add_real(&all, amount_to_double(exact));
	return amount_real(all.real + all.error);
}
