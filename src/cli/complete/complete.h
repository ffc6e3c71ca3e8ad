/* Tab completion, which a shell asks for by setting WEIR_COMPLETE. */
#ifndef WEIR_COMPLETE_COMPLETE_H
#define WEIR_COMPLETE_COMPLETE_H

#include "cli/options/option.h"

/* Prints the completions and exits. complete.c describes the protocol. */
_Noreturn void print_completions(
    const struct command *command, int argc, char **argv);

#endif
