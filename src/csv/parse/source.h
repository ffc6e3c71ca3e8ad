/* One input file, as a stream of decoded bytes. */
#ifndef WEIR_PARSE_SOURCE_H
#define WEIR_PARSE_SOURCE_H

#include <sys/stat.h>

#include <iconv.h>
#include <stdatomic.h>

#include "lib/base/buffer.h"
#include "lib/base/error.h"

struct source {
	struct shown name;
	int fd;
	struct stat status; /* as it was opened */
	size_t read_limit;  /* WEIR_READ_SIZE, which tests set */
	bool ended;
	atomic_bool unwanted;  /* any thread may end it so */
	char error[256];       /* why it ended early */
	struct buffer pending; /* read, but not yet handed on */
	bool left_over;        /* by a block, and known to hold no whole row */
	size_t bytes_read, bytes_in_blocks;

	const char *encoding; /* NULL if the bytes pass as they are */
	iconv_t decoder;
	struct buffer undecoded;
};

/* The variable's value if that is a positive number, else the usual size. */
size_t size_for_tests(const char *variable, size_t usual);

/* Deals with any BOM, and refuses files that are plainly not tables. */
void source_open(struct source *, const char *path, const char *encoding);
void source_close(struct source *);

/* Appends what one read gives, about `size` bytes at most; false at the end. */
bool source_read(struct source *, struct buffer *, size_t size);

/* Whether a read would have to wait. */
bool source_is_idle(const struct source *);

/* Adds to the pending bytes; false at the end. A failure ends the tool. */
bool source_fill(struct source *);

/* The pending line at `from`, which is read for up to `max` bytes. */
struct text source_peek_line(struct source *, size_t from, size_t max);

INLINE bool
source_is_file(const struct source *source)
{
	return S_ISREG(source->status.st_mode);
}

#endif
