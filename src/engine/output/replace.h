/*
 * Replaces a file atomically, by renaming a temporary file over it. A process
 * can replace one file: call replace_resolve, replace_begin and replace_commit
 * in that order. On failure they return false or -1, and set errno.
 */
#ifndef WEIR_OUTPUT_REPLACE_H
#define WEIR_OUTPUT_REPLACE_H

#include <sys/stat.h>

#include <stdbool.h>

/*
 * Follows symbolic links from `path` to the target file. Sets *fd to -1, or to
 * the writable descriptor that the links lead to, as with /dev/stderr.
 */
bool replace_resolve(const char *path, int *fd);

/*
 * Opens a temporary file beside the target, and returns its descriptor. `old`
 * is the target's status, or NULL if there is no such file; its permissions are
 * copied. replace_abandon or a fatal signal removes the temporary file.
 */
int replace_begin(const struct stat *old);
bool replace_commit(int fd); /* syncs and closes fd, then renames */
void replace_abandon(void);

/* After a failure, returns the folder if the folder denied access, or NULL. */
const char *replace_refusing_folder(void);

/*
 * Copies the old file's owner, group, ACL and mode to `fd`, a new file that
 * only its owner can open. If the group or ACL cannot be kept, grants less
 * access, never more, and warns.
 */
void copy_access(int fd, const char *old_path, const struct stat *old);

#endif
