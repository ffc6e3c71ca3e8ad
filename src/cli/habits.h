/* Each function ends the tool with advice if it has any, and else returns. */
#ifndef WEIR_CLI_HABITS_H
#define WEIR_CLI_HABITS_H

#include "lib/base/text.h"

/* `option` is unknown to this tool, and `value` is what follows it. */
void refuse_foreign_option(struct text option, const char *value);

/* `operand` has proved not to be `what`, such as "the aggregates". */
void refuse_early_file(const char *operand, const char *what);

#endif
