/*
 * One input file, as a stream of bytes. They are decompressed if need be, and
 * decoded to UTF-8 if a BOM or --encoding calls for that. One thread at a time
 * may read from a source.
 */
#ifndef WEIR_PARSE_SOURCE_H
#define WEIR_PARSE_SOURCE_H

#include <sys/stat.h>

#include <iconv.h>
#include <stdatomic.h>

#include "csv/parse/blanks.h"
#include "csv/parse/decompress.h"
#include "lib/base/buffer.h"
#include "lib/base/error.h"

struct source {
	struct shown name;
	int fd;
	struct stat status; /* as it was opened */
	off_t start;        /* stdin need not start at 0 */
	size_t length;      /* the most bytes to read in all */
	size_t read_limit;  /* WEIR_READ_SIZE, which tests set */
	bool ended;
	bool may_end_early;    /* `unwanted` may be set during a read */
	atomic_bool unwanted;  /* any thread may set this to end it */
	char error[256];       /* why it ended early, or empty */
	struct buffer pending; /* decoded, but not yet consumed */
	bool left_over;        /* a block left `pending` with no whole row */
	size_t bytes_read, bytes_in_blocks;

	struct decompressor decompressor;

	const char *encoding; /* NULL if the bytes pass as they are */
	iconv_t decoder;
	struct buffer undecoded;

	bool splits_at_blanks;
	struct blanks blanks;
	struct buffer unsplit;
};

/* Returns an environment variable's value if positive, or else `usual`. */
size_t size_for_tests(const char *variable, size_t usual);

/*
 * Opens `path`, or stdin for "-". A BOM is dropped, and overrides `encoding`,
 * which may be NULL. Ends the tool if the file cannot be opened or is plainly
 * not a table.
 */
void source_open(struct source *source, const char *path, const char *encoding);
void source_close(struct source *source);

/* As source_open, for at most `length` bytes of a file that is already open. */
void source_adopt(struct source *source, int fd, const char *path,
    const char *encoding, size_t length);

/* Applies -d blanks to a source that has just been opened. */
void source_split_at_blanks(struct source *source, size_t quotes);

/* Returns what messages call the file. */
struct shown source_name(const char *path);

/*
 * Appends the result of one read, of about `size` bytes at most, bypassing
 * `pending`. Returns false at the end, or after setting source->error.
 */
bool source_read(struct source *source, struct buffer *into, size_t size);

/*
 * How far into the file itself the reading is, once it has given so many bytes.
 */
size_t source_position(const struct source *source, size_t bytes_read);

/* Bytes of a regular file that were passed over, and are still to be read. */
struct gap {
	off_t offset;
	size_t len;
};

/*
 * Passes over `len` bytes, if they need no decoding and the file surely has
 * `more` after them. Otherwise it returns an empty gap.
 */
struct gap source_skip(struct source *source, size_t len, size_t more);

/* Reads a gap, on any thread. Returns 0, or an errno for the next function. */
int source_read_gap(const struct source *source, struct gap gap, char *into);
_Noreturn void source_die_of_gap(const struct source *source, int error);

/* Whether a read would have to wait. */
bool source_is_idle(const struct source *source);

/* Reads more into `pending`; false at the end. A failure ends the tool. */
bool source_fill(struct source *source);

/*
 * Returns up to `max` bytes of the line at offset `from` in `pending`, reading
 * more if needed. The text lasts until `pending` changes.
 */
struct text source_peek_line(struct source *source, size_t from, size_t max);

INLINE bool
source_is_file(const struct source *source)
{
	return S_ISREG(source->status.st_mode);
}

#endif
