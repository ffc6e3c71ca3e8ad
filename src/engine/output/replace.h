/* Replacing a file all at once, or not at all. One at a time. */
#ifndef WEIR_OUTPUT_REPLACE_H
#define WEIR_OUTPUT_REPLACE_H

#include <sys/stat.h>

#include <stdbool.h>

/*
 * Follows `path` to the file that is to be replaced. If it leads through an
 * open descriptor, as /dev/stderr does, it stops there and sets *fd, else -1.
 * It and the next two set errno on failure.
 */
bool replace_resolve(const char *path, int *fd);

/*
 * Opens a temporary file beside that one, with the access of `old` if that
 * exists. A fatal signal removes it.
 */
int replace_begin(const struct stat *old);
bool replace_commit(int fd);
void replace_abandon(void);

/* After a failure: the file's folder, if that is what refused, else NULL. */
const char *replace_refusing_folder(void);

/* Who may use a file that takes the place of another. */

/*
 * Gives a new file, open to its owner alone, the owner, group, ACL and mode of
 * the old one. Where it cannot, it grants less, with a warning, and never more.
 */
void copy_access(int fd, const char *old_path, const struct stat *old);

#endif
