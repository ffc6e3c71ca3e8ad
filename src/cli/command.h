/*
 * Parses a tool's command line. One struct command drives getopt_long, --help
 * and completion. Call parse_command first in main, before any thread starts.
 */
#ifndef WEIR_CLI_COMMAND_H
#define WEIR_CLI_COMMAND_H

#include "cli/options/option.h"
#include "cli/options/shared.h"

/*
 * Applies the options, opens the output, and returns the operands that
 * take_operand did not take. Does not return after a usage error, --help,
 * --version or a request for completions.
 */
struct words parse_command(
    const struct command *command, int argc, char **argv);

/* Removes and returns the first operand, or else dies with "give WHAT". */
const char *take_first(struct words *operands, const char *what);

/* The same for a list of columns, which users often put after the file. */
const char *take_list(struct words *operands, const char *what);

/* With `in_full`, the options that every tool has are explained too. */
_Noreturn void print_help(const struct command *command, bool in_full);
_Noreturn void print_version(const struct command *command);

#endif
