/* Correlation and slope, from sums of squares and products. */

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
	const struct wide_decimal dx =
	    wide_subtract(wide_of(x), wide_of(p->first_x));
	const struct wide_decimal dy =
	    wide_subtract(wide_of(y), wide_of(p->first_y));

	sum_add_wide(&p->x, dx);
	sum_add_wide(&p->y, dy);
	sum_add_wide(&p->xx, wide_multiply(dx, dx));
	sum_add_wide(&p->yy, wide_multiply(dy, dy));
	sum_add_wide(&p->xy, wide_multiply(dx, dy));
}

/* Returns the covariance of a and b, times the count squared. */
static struct wide_decimal
spread(const struct pairs *p, const struct sum *a, const struct sum *b,
    const struct sum *products)
{
	return wide_subtract(
	    wide_multiply(wide_exact(p->count, 0), sum_total(products)),
	    wide_multiply(sum_total(a), sum_total(b)));
}

bool
pairs_correlation(const struct pairs *p, struct rational *r)
{
	const struct wide_decimal xx = spread(p, &p->x, &p->x, &p->xx);
	const struct wide_decimal yy = spread(p, &p->y, &p->y, &p->yy);
	const struct wide_decimal xy = spread(p, &p->x, &p->y, &p->xy);

	rational_set(r, xy);
	rational_multiply(r, wide_abs(xy));
	rational_divide(r, xx);
	rational_divide(r, yy);
	r->root = true;
	/* Inexact sums can take the result slightly past 1. */
	if (bigint_compare(&r->numerator, &r->denominator) > 0)
		bigint_copy(&r->numerator, &r->denominator);
	return wide_sign(xx) > 0 && wide_sign(yy) > 0;
}

bool
pairs_slope(const struct pairs *p, struct rational *slope)
{
	const struct wide_decimal xx = spread(p, &p->x, &p->x, &p->xx);

	rational_set(slope, spread(p, &p->x, &p->y, &p->xy));
	rational_divide(slope, xx);
	return wide_sign(xx) > 0;
}
