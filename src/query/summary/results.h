/* A summary's results as a table: a row for each group and lane. */
#ifndef WEIR_SUMMARY_RESULTS_H
#define WEIR_SUMMARY_RESULTS_H

#include "query/summary/summary.h"

/* The columns that say which row is which: the groups', then the lanes'. */
void results_label_headings(const struct summary *);
void results_labels(
    struct report_rows *, const struct summary *, uint32_t group, size_t v);

/* The first few of those alone. */
void results_group_names(struct report_rows *, const struct groups *,
    uint32_t group, size_t columns);

/* Whether more than counts was asked for, and all of that is missing. */
bool results_lack_figure(const struct summary *);

/* Writes these groups' rows. The limits apply to measure `limited` of each. */
void results_write(const struct summary *, const uint32_t *order, size_t count,
    size_t limited, bool may_be_bare);

/* The usual way: every group in order, judged by its first measure. */
_Noreturn void results_finish(const struct summary *);

#endif
