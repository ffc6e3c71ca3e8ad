/* Replacing a file all at once, or not at all. One at a time. */
#ifndef WEIR_OUTPUT_REPLACE_H
#define WEIR_OUTPUT_REPLACE_H

#include <sys/stat.h>

#include <stdbool.h>

/*
 * Opens a temporary file beside the one that `path` leads to, with the mode of
 * `old` if that exists. A fatal signal removes it. These set errno on failure.
 */
int replace_begin(const char *path, const struct stat *old);
bool replace_commit(int fd);
void replace_abandon(void);

#endif
