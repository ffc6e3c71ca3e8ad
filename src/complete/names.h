/* The column names of the files on a command line, for completion. */
#ifndef WEIR_COMPLETE_NAMES_H
#define WEIR_COMPLETE_NAMES_H

#include "base/keyset.h"

/*
 * Adds the header of the file that a word names, and says whether it names one.
 * Only a regular file is opened: reading a FIFO would take its data, or hang.
 */
bool add_column_names(struct keyset *, const char *word);

#endif
