/* Answers a shell's Tab in place of running the tool. */
#ifndef WEIR_COMPLETE_COMPLETE_H
#define WEIR_COMPLETE_COMPLETE_H

#include "cli/options/option.h"

_Noreturn void print_completions(const struct command *, int argc, char **argv);

#endif
