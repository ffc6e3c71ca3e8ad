/* The parts of mape. */
#ifndef WEIR_CMD_MAPE_MAPE_H
#define WEIR_CMD_MAPE_MAPE_H

#include "summary/summary.h"

/* The roles. An actual is missing wherever the row lacks any of its cells. */
enum {
	ACTUAL,
	FORECAST
};

/* A metric's traits. */
enum {
	BY_ACTUAL =
	    1 /* it divides by the actual, or counts the rows that allow that */
};

/* metrics.c. The table ends with a zeroed row. */
extern const struct metric metrics[MOST_PICKS];

/* terms.c: the arithmetic on each row, which gives 0 for one that is left out.
 */
extern bool using_negatives;

/* Numbers: the actuals where the forecast is filled, and those that can divide.
 */
extern const struct term paired_term, divisors_term;
#define NEGATIVE_DIVISOR 1 /* among that term's reasons */

/* Ratios: of the error to the actual; those that were too high; and sMAPE's. */
extern const struct term ratios_term, high_ratios_term, symmetric_term;

/* Amounts. */
extern const struct term errors_term, error_sizes_term, squares_term,
    actual_sizes_term;

#endif
