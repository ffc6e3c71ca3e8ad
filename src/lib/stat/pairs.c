#include "lib/stat/pairs.h"

void
pairs_add(struct pairs *p, struct number x, struct number y)
{
	if (x.kind == NUMBER_MISSING || y.kind == NUMBER_MISSING)
		return;
	if (p->count++ == 0) {
		p->first_x = x;
		p->first_y = y;
	}
	const struct amount dx =
	    amount_subtract(amount_of(x), amount_of(p->first_x));
	const struct amount dy =
	    amount_subtract(amount_of(y), amount_of(p->first_y));

	sum_add_amount(&p->x, dx);
	sum_add_amount(&p->y, dy);
	sum_add_amount(&p->xx, amount_multiply(dx, dx));
	sum_add_amount(&p->yy, amount_multiply(dy, dy));
	sum_add_amount(&p->xy, amount_multiply(dx, dy));
}

/* The covariance of a and b, times the count squared. */
static struct amount
spread(const struct pairs *p, const struct sum *a, const struct sum *b,
    const struct sum *products)
{
	return amount_subtract(
	    amount_multiply(amount_exact(p->count, 0), sum_total(products)),
	    amount_multiply(sum_total(a), sum_total(b)));
}

bool
pairs_correlation(const struct pairs *p, struct figure *r)
{
	const struct amount xx = spread(p, &p->x, &p->x, &p->xx);
	const struct amount yy = spread(p, &p->y, &p->y, &p->yy);
	const struct amount xy = spread(p, &p->x, &p->y, &p->xy);

	figure_set(r, xy);
	figure_multiply(r, amount_abs(xy));
	figure_divide(r, xx);
	figure_divide(r, yy);
	r->root = true;
	/* Rounded sums can take it a hair past 1. */
	if (wide_compare(&r->numerator, &r->denominator) > 0)
		wide_copy(&r->numerator, &r->denominator);
	return amount_sign(xx) > 0 && amount_sign(yy) > 0;
}

bool
pairs_slope(const struct pairs *p, struct figure *slope)
{
	const struct amount xx = spread(p, &p->x, &p->x, &p->xx);

	figure_set(slope, spread(p, &p->x, &p->y, &p->xy));
	figure_divide(slope, xx);
	return amount_sign(xx) > 0;
}
