/* What --file-column calls each file. */
#ifndef WEIR_READ_FILE_NAME_H
#define WEIR_READ_FILE_NAME_H

#include "lib/value/missing.h"

/* Whether two different paths would get one short name. */
bool file_names_clash(struct words paths);

/* Returns the part of `path` between its folder and its last extension. */
struct text short_file_name(const char *path);

#endif
