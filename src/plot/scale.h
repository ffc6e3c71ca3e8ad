/* Scales, with ticks at round numbers and round dates. */
#ifndef WEIR_PLOT_SCALE_H
#define WEIR_PLOT_SCALE_H

#include "lib/base/text.h"

#define MAX_TICKS 40

/* A division may leave a round number just short of itself. */
#define SLACK 1e-9

/* `low` is always below `high`. */
struct axis_scale {
	double low, high;
	bool log;
	struct tick {
		double at;
		char label[40];
	} ticks[MAX_TICKS];
	size_t count;
};

/* Returns the smallest of 1, 2, 5, 10, 20 and so on that is at least `size`. */
double round_step(double size);

/*
 * Makes a scale with no ticks. It is widened if the two are as good as equal.
 */
struct axis_scale scale_between(double low, double high, bool log);

/* Where a value lies, from 0 at `low` to 1 at `high`. */
double scale_share(const struct axis_scale *s, double value);

/*
 * Sets ticks that cut the scale into about `intervals` or fewer, and are no
 * closer than `min_step`. scale_round first moves the ends out to round
 * numbers.
 */
void scale_tick(struct axis_scale *s, size_t intervals, double min_step);
void scale_round(struct axis_scale *s, size_t intervals, double min_step);

/*
 * Sets ticks on a scale of seconds since 1970. Steps are numbered from the
 * shortest, and one that is finer than `grain` gives no ticks. Returns false
 * past the last step.
 */
bool scale_tick_dates(struct axis_scale *s, size_t step, unsigned grain);

#endif
