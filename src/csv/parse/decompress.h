/*
 * Reads a compressed file through the program that decompresses it, which runs
 * as a child process.
 */
#ifndef WEIR_PARSE_DECOMPRESS_H
#define WEIR_PARSE_DECOMPRESS_H

#include <sys/types.h>

#include "lib/base/text.h"

#define MAGIC_BYTES 8 /* enough to recognize any of the formats */

struct decompressor {
	const char *program; /* NULL if the file is not compressed */
	pid_t pid;           /* 0 once it has ended */
	int output;          /* the pipe from it */
};

/* Returns the program for a file that starts with these bytes, or NULL. */
const char *decompressor_for(struct text start);

/* Removes an extension such as .gz. */
struct text without_compression_extension(struct text name);

/*
 * Starts d->program on the file that is open as `fd`. Only the main thread may
 * call it, because Linux ends the child when the calling thread ends.
 */
void decompressor_start(struct decompressor *d, int fd);

/*
 * Lets the program run to its end, since only there can it check the data. If
 * it has failed, this puts the reason in `error`.
 */
void decompressor_finish(struct decompressor *d, char *error, size_t size);

#endif
