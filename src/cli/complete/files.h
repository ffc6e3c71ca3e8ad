/*
 * The files that completion may read. They are regular ones alone: reading a
 * FIFO would take its data, or hang.
 */
#ifndef WEIR_COMPLETE_FILES_H
#define WEIR_COMPLETE_FILES_H

#include "lib/base/text.h"

#define MAX_NEARBY 16

bool is_regular_file(const char *path);

/*
 * The file that a word of the command line names, or NULL. A leading ~ or $NAME
 * is expanded, and a glob stands for its first match.
 */
const char *named_file(const char *word);

/* Counts the names that could finish a word; a sole file goes in *path. */
size_t count_endings(const char *word, const char **path);

/* The newest .csv files in the current folder; returns how many. */
size_t nearby_tables(const char *paths[MAX_NEARBY]);

#endif
