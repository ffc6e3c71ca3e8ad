/* --help and --version. */
#ifndef WEIR_CLI_HELP_H
#define WEIR_CLI_HELP_H

#include "cli/options/option.h"

_Noreturn void print_help(const struct command *);
_Noreturn void print_version(const struct command *);

#endif
