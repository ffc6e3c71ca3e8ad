/* What the cursor is on, by the tool's options. */
#ifndef WEIR_COMPLETE_POSITION_H
#define WEIR_COMPLETE_POSITION_H

#include "cli/complete/line.h"
#include "cli/options/option.h"

struct cursor_position {
	const struct option_spec *option; /* whose value it is, or NULL */
	const char *value;
	bool on_option; /* on its name, so the two above mean nothing */
	size_t operands_before;
};

/*
 * Also applies the options that say how to read a table, and gives the values
 * of all options WORD_OTHER, so that they are not taken for input.
 */
struct cursor_position find_position(const struct command *, struct line *);

#endif
