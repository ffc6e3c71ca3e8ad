/* A summary's output: its table, and the limits that its figures must keep. */
#ifndef WEIR_SUMMARY_REPORT_H
#define WEIR_SUMMARY_REPORT_H

#include "option/option.h"
#include "store/groups.h"
#include "value/figure.h"

#define MOST_DECIMALS 15

struct reporting {
	const char *groups;
	size_t decimals;
	const char *above, *below;
	bool only_failing;
};

extern struct reporting reporting;
extern const struct option_spec metric_options[];

void check_limits(void);

/* First the headings, then report_start. A bare report does not show them. */
void report_heading(struct text);
void report_group_headings(const struct groups *);
void report_start(bool bare);

/* Each of these adds a cell to the row; the last, one for each group column. */
void report_text(struct text);
void report_count(uint64_t);
void report_figure(const struct figure *); /* rounded; NULL for an empty cell */
void report_group(struct groups *, uint32_t id);

/* Starts a cell, in which the caller may format a number or a date. */
struct buffer *report_value(void);

/* Holds the latest cell to the limits, as it is printed. */
void report_judge(void);

/* Ends the row, and writes it unless --only-failing holds it back. */
void report_row(void);

/* The same in two steps, for rows that must wait. The text is empty if held
 * back. */
struct text report_take_row(void);
void report_write(struct text row);

/* Writes the heading if no row has, and exits as the limits say. */
_Noreturn void report_finish(void);

#endif
