/*
 * A bookmark lets a regular file be read for a second time, with the same
 * bytes. The file may have grown or been renamed meanwhile. Any other change
 * ends the tool, because the result would be a mix of two files.
 */
#ifndef WEIR_READ_BOOKMARK_H
#define WEIR_READ_BOOKMARK_H

#include "csv/parse/source.h"

struct bookmark {
	int fd; /* or -1, if the file must be opened again by name */
	struct stat status; /* as it was first opened */
	uint32_t hashes[2]; /* of its first and last bytes */
	off_t start;        /* stdin need not start at 0 */
	size_t length;      /* the most bytes to read */
};

/* Marks the open source, which is the `index`th file of its table. */
void bookmark_set(
    struct bookmark *mark, const struct source *source, size_t index);

/* Notes where the reading ended. Call it before the source is closed. */
void bookmark_end(struct bookmark *mark, const struct source *source);

/* As source_open, for the second reading. The source takes the descriptor. */
void bookmark_open(const struct bookmark *mark, struct source *source,
    const char *path, const char *encoding);

/* Ends the tool if the file that is open as `fd` has changed. */
void bookmark_verify(const struct bookmark *mark, int fd, const char *path);

#endif
