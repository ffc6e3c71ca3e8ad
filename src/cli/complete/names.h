/* The column names of a file, for completion. */
#ifndef WEIR_COMPLETE_NAMES_H
#define WEIR_COMPLETE_NAMES_H

#include "lib/base/keyset.h"

/* Takes a regular file. One that cannot be read as a table adds nothing. */
void add_column_names(struct keyset *, const char *path);

#endif
