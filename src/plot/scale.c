/* Chooses ticks for numbers, and spells their labels. */

#include <math.h>
#include <stdio.h>

#include "lib/base/error.h"
#include "plot/scale.h"

#define MAX_SIZE 1e300
#define MIN_SIZE 1e-300

double
round_step(double size)
{
	const double power = pow(10, floor(log10(size)));
	const double lead = size / power - SLACK;

	return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

struct axis_scale
scale_between(double low, double high, bool log)
{
	const double size = MAX(fabs(low), fabs(high));

	if (size > MAX_SIZE || (log && low < MIN_SIZE))
		die("a value is too large or too small to be drawn; scale it with csvderive");
	if (high - low > size * 1e-12 && size > MIN_SIZE)
		return (struct axis_scale){ low, high, log };
	const double margin = size > MIN_SIZE ? size / 10 : 1;

	return (struct axis_scale){ low - margin, high + margin, log };
}

double
scale_share(const struct axis_scale *s, double value)
{
	return s->log ?
	    (log(value) - log(s->low)) / (log(s->high) - log(s->low)) :
	    (value - s->low) / (s->high - s->low);
}

/* Millions and more are shortened, unless that would need many decimals. */
static void
add_tick(struct axis_scale *s, double at, double step, double size)
{
	static const char *const suffixes[] = { "", "", "M", "B", "T" };
	struct tick *const tick = &s->ticks[s->count];
	const int digits = (int)floor(log10(size) + SLACK);
	const int last = (int)floor(log10(step) + SLACK);
	const int thousands =
	    digits >= 6 && digits < 15 && last >= digits / 3 * 3 - 2 ?
	    digits / 3 :
	    0;

	if (s->count == MAX_TICKS)
		return;
	s->count++;
	tick->at = at;
	if (at == 0)
		snprintf(tick->label, sizeof(tick->label), "0");
	else if (digits >= 15 || digits < -5)
		snprintf(tick->label, sizeof(tick->label), "%.*g",
		    MIN(digits - last + 1, 15), at);
	else
		snprintf(tick->label, sizeof(tick->label), "%.*f%s",
		    MIN(MAX(3 * thousands - last, 0), 18),
		    at / pow(1000, thousands), suffixes[thousands]);
}

static double
step_for(const struct axis_scale *s, size_t intervals, double min_step)
{
	return MAX(
	    round_step((s->high - s->low) / (double)intervals), min_step);
}

/* Within one power of ten, plain round numbers suit a log scale too. */
static bool
spans_powers(const struct axis_scale *s)
{
	return s->log && s->high >= 10 * s->low;
}

/*
 * Uses 1, 2 and 5 times each power if there is room, and otherwise some powers.
 */
static void
tick_powers(struct axis_scale *s, size_t intervals)
{
	static const double leads[] = { 1, 2, 5 };
	const double powers = log10(s->high) - log10(s->low);
	const size_t lead_count = 3 * powers <= (double)intervals + 2 ? 3 : 1;
	const int stride = (int)ceil(powers / (double)intervals - SLACK);

	for (int power = (int)floor(log10(s->low));
	     power <= log10(s->high) + SLACK; power++)
		for (size_t i = 0; i < lead_count && power % stride == 0; i++) {
			const double at = leads[i] * pow(10, power);

			if (at >= s->low * (1 - SLACK) &&
			    at <= s->high * (1 + SLACK))
				add_tick(s, at, at, at);
		}
}

static void
tick_steps(struct axis_scale *s, double step)
{
	const double first = ceil(s->low / step - SLACK);
	const double last = floor(s->high / step + SLACK);

	for (int i = 0; i < MAX_TICKS && first + i <= last; i++)
		if (!s->log || first + i > 0)
			add_tick(s, (first + i) * step, step,
			    MAX(fabs(s->low), fabs(s->high)));
}

void
scale_tick(struct axis_scale *s, size_t intervals, double min_step)
{
	s->count = 0;
	if (spans_powers(s))
		tick_powers(s, intervals);
	else
		tick_steps(s, step_for(s, intervals, min_step));
}

void
scale_round(struct axis_scale *s, size_t intervals, double min_step)
{
	const double step = step_for(s, intervals, min_step);
	const double low = floor(s->low / step + SLACK) * step;

	s->count = 0;
	if (spans_powers(s)) {
		/* The reciprocals of 1, 2 and 5 are the same series. */
		s->low = 1 / round_step(1 / s->low);
		s->high = round_step(s->high);
		tick_powers(s, intervals);
		return;
	}
	s->low = s->log && low <= 0 ? s->low : low;
	s->high = MAX(ceil(s->high / step - SLACK) * step, low + step);
	tick_steps(s, step);
}
