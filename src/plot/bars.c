/* Lays out horizontal bars, and histograms. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "plot/layout.h"

/* An SVG grows wider to keep a label whole, up to this many characters. */
#define MAX_SVG_LABEL 200
#define MIN_SVG_BARS 60

static void
start_chart(struct text heading)
{
	static bool any;

	picture.y += any;
	any = true;
	add_paragraph(heading, ROLE_PLAIN);
}

/* Whole numbers keep all their digits, and others get six. */
static struct text
spell(char *room, size_t size, double value)
{
	snprintf(room, size,
	    fabs(value) >= 1e5 && fabs(value) < 1e15 ? "%.0f" : "%.6g",
	    value + 0.0);
	return text_of(room);
}

/* On a log scale there is no zero, so the bars start at a power of ten. */
static struct axis_scale
bar_scale(const struct bar *bars, size_t count, bool log)
{
	double low = log ? bars->value : 0, high = low;

	for (size_t i = 0; i < count; i++) {
		low = MIN(low, bars[i].value);
		high = MAX(high, bars[i].value);
	}
	if (log)
		low = pow(10, ceil(log10(low) - SLACK) - 1);
	return scale_between(low, high == low ? 1 : high, log);
}

void
picture_add_bars(
    struct text heading, const struct bar *bars, size_t count, bool log)
{
	const struct surface *const surface = picture.surface;
	const double pitch = surface->has_cells ? 1 : count <= 20 ? 1.4 : 1;
	struct text *const labels = allocate(count, sizeof(*labels));
	struct axis_scale scale = bar_scale(bars, count, log);
	double margin = 0, figures = 0;
	char room[32];

	start_chart(heading);
	for (size_t i = 0; i < count; i++) {
		labels[i] = fitted(bars[i].label,
		    surface->has_cells ? floor(picture.width * 0.4) :
					 MAX_SVG_LABEL);
		margin = MAX(margin, width_of(labels[i]));
		figures = MAX(figures,
		    width_of(spell(room, sizeof(room), bars[i].value)));
	}
	if (!surface->has_cells)
		picture.width = MAX(picture.width, margin + MIN_SVG_BARS);
	struct area a = area_beside(margin);

	a.right -= figures + 1;
	a.top = picture.y;
	a.bottom =
	    a.top + pitch * (double)count - (surface->has_cells ? 0.5 : 0);
	tick_horizontal(a, &scale, 0);
	for (size_t i = 0; i < scale.count; i++) {
		const double x = area_x(a, &scale, scale.ticks[i].at);

		surface->rule((struct vertex){ x, a.top },
		    (struct vertex){ x, a.bottom }, RULE_GRID);
	}
	const double zero = log ? a.left : area_x(a, &scale, 0);

	if (surface->has_cells)
		surface->rule((struct vertex){ a.left - 1, a.top },
		    (struct vertex){ a.left - 1, a.bottom + 1 }, RULE_AXIS);
	else
		surface->rule((struct vertex){ zero, a.top },
		    (struct vertex){ zero, a.bottom }, RULE_AXIS);
	for (size_t i = 0; i < count; i++) {
		const double y = a.top + pitch * ((double)i + 0.5);
		const double end = area_x(a, &scale, bars[i].value);

		put_text(margin, y, ANCHOR_END, ROLE_PLAIN, labels[i]);
		surface->box((struct vertex){ zero, y - 0.38 * pitch },
		    (struct vertex){ end, y + 0.38 * pitch }, BOX_BAR);
		put_text(surface->has_cells ? ceil(MAX(zero, end)) + 1 :
					      MAX(zero, end) + 0.6,
		    y, ANCHOR_START, ROLE_AXIS,
		    spell(room, sizeof(room), bars[i].value));
	}
	draw_horizontal_axis(a, &scale, text_of(log ? "log scale" : ""));
	free(labels);
}

/* The usual number of bins is twice the cube root of the count, Rice's rule. */
void
histogram_start(struct histogram *h, double low, double high, size_t values,
    size_t bins, bool log)
{
	const struct axis_scale range = scale_between(low, high, log);
	const double usual = MIN(MAX(ceil(2 * cbrt((double)values)), 5), 40);

	*h = (struct histogram){ range.low, range.high, log,
		bins > 0 ? bins : (size_t)usual };
	if (bins > 0 || log)
		return;
	const double step = round_step((range.high - range.low) / usual / 1.4);
	const double first = floor(range.low / step + SLACK);

	h->bins = (size_t)(floor(range.high / step + SLACK) + 1 - first);
	h->low = first * step;
	h->high = (first + (double)h->bins) * step;
}

void
histogram_add(struct histogram *h, double value)
{
	const double share = h->log ?
	    (log(value) - log(h->low)) / (log(h->high) - log(h->low)) :
	    (value - h->low) / (h->high - h->low);

	h->counts[MIN(
	    (size_t)MAX(share * (double)h->bins + SLACK, 0), h->bins - 1)]++;
}

void
picture_add_histogram(struct text heading, const struct histogram *h)
{
	const double bins = (double)h->bins;
	struct axis_scale values = { h->low, h->high, h->log },
			  counts = { 0, 1 };

	start_chart(heading);
	for (size_t i = 0; i < h->bins; i++)
		counts.high = MAX(counts.high, (double)h->counts[i]);
	const double height = round_vertical(&counts, chart_lines() * 3 / 4, 1);
	struct area a = area_beside(labels_width(&counts, ""));

	/* Among cells, bins look equal only if each is a whole number wide. */
	if (picture.surface->has_cells && picture.width - a.left >= bins)
		a.right = a.left +
		    floor((picture.width - a.left) / bins) * bins - 0.01;
	a.top = picture.y + 0.5;
	a.bottom = a.top + height;
	draw_vertical_axis(a, &counts, "");
	for (size_t i = 0; i < h->bins; i++)
		if (h->counts[i] > 0)
			picture.surface->box(
			    (struct vertex){
				a.left + (a.right - a.left) * (double)i / bins,
				area_y(a, &counts, (double)h->counts[i]) },
			    (struct vertex){ a.left +
				    (a.right - a.left) * (double)(i + 1) / bins,
				a.bottom },
			    BOX_COLUMN);
	tick_horizontal(a, &values, 0);
	draw_horizontal_axis(a, &values, text_of(h->log ? "log scale" : ""));
}
