/*
 * What a picture is drawn on. Both back ends measure in characters, x to the
 * right and y downward, so one layout serves both. The middle of the first line
 * of text is at y = 0.5.
 */
#ifndef WEIR_PLOT_SURFACE_H
#define WEIR_PLOT_SURFACE_H

#include "plot/chart.h"

enum anchor {
	ANCHOR_START,
	ANCHOR_MIDDLE,
	ANCHOR_END
};

enum text_role {
	ROLE_PLAIN,
	ROLE_TITLE,
	ROLE_AXIS
};

enum rule_kind {
	RULE_GRID,
	RULE_ZERO, /* the grid line at zero */
	RULE_AXIS,
	RULE_TICK /* where a label meets an axis; it has no length */
};

enum box_kind {
	BOX_BAR,    /* horizontal */
	BOX_COLUMN, /* vertical */
	BOX_BAND    /* a pale background */
};

/* The series of a panel's only line, and of a line of depths. */
#define ONLY_SERIES MAX_SERIES
#define DEPTH_SERIES (MAX_SERIES + 1)

/* Every text that reaches a back end is valid UTF-8, with no control codes. */
struct surface {
	bool has_cells;    /* text must sit on whole lines and columns */
	size_t resolution; /* how many x's can be told apart in one character */

	void (*start)(const struct plot_style *style);
	double (*measure)(struct text text, enum text_role role);
	void (*text)(struct vertex at, enum anchor anchor, enum text_role role,
	    struct text text);
	void (*rule)(struct vertex from, struct vertex to, enum rule_kind kind);
	void (*box)(
	    struct vertex corner, struct vertex opposite, enum box_kind kind);
	void (*line)(
	    const struct vertex *vertices, size_t count, size_t series);
	void (*marker)(struct vertex at, size_t series);
	void (*finish)(
	    struct buffer *out, struct vertex size, struct text title);
};

extern const struct surface text_surface, svg_surface;

#endif
