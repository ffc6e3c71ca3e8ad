/*
 * A summary's results as a table, with a row for each group and value column.
 */
#ifndef WEIR_SUMMARY_RESULTS_H
#define WEIR_SUMMARY_RESULTS_H

#include "query/summary/summary.h"

/*
 * A row starts with its labels: its group's names, and any value column's name.
 */
void results_label_headings(const struct summary *s);
void results_labels(struct report_rows *rows, const struct summary *s,
    uint32_t group, size_t v);

/* Adds a group's names in only its first `columns` columns. */
void results_group_names(struct report_rows *rows, const struct groups *groups,
    uint32_t group, size_t columns);

/*
 * Whether figures other than counts were asked for, and all of them are
 * missing.
 */
bool results_lack_figure(const struct summary *s);

/*
 * Writes the headings, and the rows of the groups in `order`. The limits apply
 * to output column `limited`. With `may_be_bare`, a lone figure gets no
 * heading.
 */
void results_write(const struct summary *s, const uint32_t *order, size_t count,
    size_t limited, bool may_be_bare);

/*
 * Writes every group in order, with the limits on the first column, and exits.
 */
_Noreturn void results_finish(const struct summary *s);

#endif
