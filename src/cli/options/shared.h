/* The options that every tool has. */
#ifndef WEIR_OPTIONS_SHARED_H
#define WEIR_OPTIONS_SHARED_H

#include "cli/options/option.h"

/* Those of weir-csv(5), of weir-values(5), and of weir(7). */
extern const struct option_spec layout_options[], value_options[],
    general_options[];

extern const char *const separator_choices[];

/* -t, --ties and --input-order; and --sorted and --memory, for a timeline. */
extern const struct option_spec time_options[], timeline_options[];

void check_time_options(void);

/* -p, which is 2 by default; and after it the groups and the limits. */
extern const struct option_spec metric_options[];
#define SUMMARY_OPTIONS (&metric_options[1])

/* Called once all the options are applied. */
void check_layout_options(void);
void apply_value_options(void);

/* Fills `all` with the command's options, its own first; returns how many. */
size_t command_options(const struct command *, const struct option_spec **all);

#endif
