/* The options that every tool has. */
#ifndef WEIR_RUN_OPTIONS_H
#define WEIR_RUN_OPTIONS_H

#include "option/option.h"

/* Those of weir-csv(5), of weir-values(5), and of weir(7). */
extern const struct option_spec layout_options[], value_options[],
    general_options[];

extern const char *const separator_choices[];

/* Called once all the options are applied. */
void check_layout_options(void);
void apply_value_options(void);

/* Fills `all` with the command's options, its own first; returns how many. */
size_t command_options(const struct command *, const struct option_spec **all);

#endif
