/* Who may use a file that takes the place of another. */
#ifndef WEIR_OUTPUT_ACCESS_H
#define WEIR_OUTPUT_ACCESS_H

#include <sys/stat.h>

/*
 * Gives a new file, open to its owner alone, the owner, group, ACL and mode of
 * the old one. Where it cannot, it grants less, with a warning, and never more.
 */
void copy_access(int fd, const char *old_path, const struct stat *old);

#endif
