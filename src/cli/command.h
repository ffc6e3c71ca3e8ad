/* A tool's command line: one table for getopt_long, --help and completion. */
#ifndef WEIR_CLI_COMMAND_H
#define WEIR_CLI_COMMAND_H

#include "cli/options/option.h"
#include "cli/options/shared.h"

/* Applies the options, opens the output, and returns the other operands. */
struct words parse_command(const struct command *, int argc, char **argv);

/* Removes the first operand; `what` is for the message if there is none. */
const char *take_first(struct words *, const char *what);

/* --help and --version. */

_Noreturn void print_help(const struct command *);
_Noreturn void print_version(const struct command *);

#endif
