/* Reads a file with read(2), and decodes it with iconv(3). */

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "csv/parse/not_csv.h"
#include "csv/parse/source.h"
#include "lib/base/io.h"
#include "lib/base/utf8.h"

#define FILL_SIZE (16 << 10)
#define POLL_MILLISECONDS 100
#define SHRANK \
	"the file shrank while it was read; try again when nothing is writing it"

/* UTF-32 must come first, since UTF-16LE's BOM is a prefix of UTF-32LE's. */
static const struct {
	struct text bytes;
	const char *encoding;
} boms[] = {
	{ { "\xff\xfe\0\0", 4 }, "UTF-32LE" },
	{ { "\0\0\xfe\xff", 4 }, "UTF-32BE" },
	{ { "\xff\xfe", 2 }, "UTF-16LE" },
	{ { "\xfe\xff", 2 }, "UTF-16BE" },
	{ { UTF8_BOM, 3 }, NULL },
};

static bool
has_shrunk(const struct source *source)
{
	struct stat now;

	return source_is_file(source) && fstat(source->fd, &now) == 0 &&
	    now.st_size < source->status.st_size;
}

/*
 * A read cannot be interrupted, so wait in short spells if it may be unwanted.
 */
static bool
is_wanted(const struct source *source)
{
	while (source->may_end_early && !source->unwanted &&
	    !readable_within(source->fd, POLL_MILLISECONDS))
		continue;
	return !source->unwanted;
}

static bool
read_raw(struct source *source, struct buffer *into, size_t size)
{
	if (source->ended || !is_wanted(source))
		return false;
	size = MIN(size, source->read_limit);
	size = MIN(size, source->length - source->bytes_read);
	const bool compressed = source->decompressor.program != NULL;
	const int fd = compressed ? source->decompressor.output : source->fd;
	const ssize_t got = read_some(fd, buffer_room(into, size), size);

	if (got <= 0) {
		if (got < 0)
			snprintf(source->error, sizeof(source->error),
			    "cannot read: %s", strerror(errno));
		else if (has_shrunk(source))
			snprintf(source->error, sizeof(source->error), SHRANK);
		decompressor_finish(&source->decompressor, source->error,
		    sizeof(source->error));
		source->ended = true;
		return false;
	}
	if ((compressed || S_ISFIFO(source->status.st_mode)) &&
	    source->bytes_read < WIDEN_AFTER &&
	    source->bytes_read + (size_t)got >= WIDEN_AFTER)
		widen_pipe(fd);
	into->len += (size_t)got;
	source->bytes_read += (size_t)got;
	return true;
}

static void
stop_decoding(struct source *source)
{
	snprintf(source->error, sizeof(source->error),
	    "the bytes here are not %.40s; "
	    "name the right encoding with --encoding",
	    source->encoding);
	source->ended = true;
	source->undecoded.len = 0;
}

/* Decodes all but an unfinished last character. */
static void
decode(struct source *source, struct buffer *into)
{
	struct buffer *const undecoded = &source->undecoded;
	char *from = undecoded->data;
	int error = E2BIG;

	while (error == E2BIG && undecoded->len > 0) {
		size_t room = 2 * undecoded->len + 16;
		char *to = buffer_room(into, room);

		error = iconv(source->decoder, &from, &undecoded->len, &to,
			    &room) == (size_t)-1 ?
		    errno :
		    0;
		buffer_set_end(into, to);
	}
	if (error == EILSEQ)
		stop_decoding(source);
	else if (undecoded->len > 0)
		memmove(undecoded->data, from, undecoded->len);
}

/* Some decoders hold a letter back, in case a combining mark follows it. */
static void
finish_decoding(struct source *source, struct buffer *into)
{
	size_t room = 16;
	char *to = buffer_room(into, room);

	iconv(source->decoder, NULL, NULL, &to, &room);
	buffer_set_end(into, to);
	if (source->undecoded.len > 0 && source->error[0] == '\0')
		stop_decoding(source);
}

static bool
read_decoded(struct source *source, struct buffer *into, size_t size)
{
	const size_t before = into->len;

	if (source->encoding == NULL)
		return read_raw(source, into, size);
	while (
	    into->len == before && read_raw(source, &source->undecoded, size))
		decode(source, into);
	if (into->len == before)
		finish_decoding(source, into);
	return into->len > before;
}

bool
source_read(struct source *source, struct buffer *into, size_t size)
{
	const size_t before = into->len;

	if (!source->splits_at_blanks)
		return read_decoded(source, into, size);
	for (source->unsplit.len = 0; into->len == before &&
	     read_decoded(source, &source->unsplit, size);
	     source->unsplit.len = 0)
		blanks_convert(
		    &source->blanks, into, buffer_text(&source->unsplit));
	return into->len > before;
}

void
source_split_at_blanks(struct source *source, size_t quotes)
{
	source->splits_at_blanks = true;
	source->blanks.quotes = quotes;
	source->unsplit = source->pending;
	source->pending = (struct buffer){ 0 };
	blanks_convert(
	    &source->blanks, &source->pending, buffer_text(&source->unsplit));
}

struct gap
source_skip(struct source *source, size_t len, size_t more)
{
	const size_t end = source->bytes_read + len + more;

	if (!source_is_file(source) || source->decompressor.program != NULL ||
	    source->encoding != NULL || source->splits_at_blanks ||
	    source->ended || source->unwanted || len > source->read_limit ||
	    end > source->length ||
	    source->start + (off_t)end > source->status.st_size ||
	    lseek(source->fd, (off_t)len, SEEK_CUR) < 0)
		return (struct gap){ 0 };
	source->bytes_read += len;
	return (struct gap){ source->start + (off_t)(source->bytes_read - len),
		len };
}

int
source_read_gap(const struct source *source, struct gap gap, char *into)
{
	return read_all_at(source->fd, into, gap.len, gap.offset) ? 0 : errno;
}

_Noreturn void
source_die_of_gap(const struct source *source, int error)
{
	if (has_shrunk(source))
		die("%s: " SHRANK, source->name.text);
	die("%s: cannot read: %s", source->name.text, strerror(error));
}

/* The decompressor shares the file's offset. */
size_t
source_position(const struct source *source, size_t bytes_read)
{
	return source->decompressor.program != NULL ?
	    (size_t)lseek(source->fd, 0, SEEK_CUR) :
	    bytes_read;
}

bool
source_is_idle(const struct source *source)
{
	struct pollfd input = { .fd = source->fd, .events = POLLIN };

	return !source_is_file(source) && poll(&input, 1, 0) == 0;
}

bool
source_fill(struct source *source)
{
	if (source_read(source, &source->pending, FILL_SIZE))
		return true;
	if (source->error[0] != '\0')
		die("%s: %s", source->name.text, source->error);
	return false;
}

struct text
source_peek_line(struct source *source, size_t from, size_t max)
{
	size_t len = 0;

	while (len < max &&
	    (from + len < source->pending.len || source_fill(source)) &&
	    !is_line_end(source->pending.data[from + len]))
		len++;
	return text_head(buffer_since(&source->pending, from), len);
}

/* Drops a BOM, and returns the encoding that then applies. */
static const char *
take_bom(struct source *source, const char *encoding)
{
	struct buffer *const pending = &source->pending;

	source_peek_line(source, 0, 4);
	for (size_t i = 0; i < LENGTH(boms); i++) {
		const struct text bom = boms[i].bytes;

		if (pending->len >= bom.len &&
		    text_equal(text_head(buffer_text(pending), bom.len), bom)) {
			buffer_drop(pending, bom.len);
			return boms[i].encoding;
		}
	}
	return encoding;
}

static void
start_decoding(struct source *source, const char *encoding)
{
	source->decoder = iconv_open("UTF-8", encoding);
	if ((intptr_t)source->decoder == -1)
		die("cannot decode %s: %s", SHOW_STRING(encoding),
		    errno != EINVAL ?
			strerror(errno) :
			"no such encoding; iconv -l lists those for --encoding");
	source->encoding = encoding;
	source->undecoded = source->pending;
	source->pending = (struct buffer){ 0 };
	decode(source, &source->pending);
}

static void
start_decompressing(struct source *source)
{
	char magic[MAGIC_BYTES];
	const ssize_t got = pread(source->fd, magic, sizeof(magic), 0);

	source->decompressor.program =
	    decompressor_for((struct text){ magic, (size_t)MAX(got, 0) });
	if (source->decompressor.program != NULL)
		decompressor_start(&source->decompressor, source->fd);
}

static void
refuse_non_csv(struct source *source)
{
	const struct text start = source_peek_line(source, 0, 64);
	const char *const what = non_csv_format(start);
	const char *const program = decompressor_for(start);

	if (program != NULL)
		die("%s: this looks like %s data; give the file as an operand, or pipe it through %s -dc",
		    source->name.text, program, program);
	if (what != NULL)
		die("%s: this looks like %s", source->name.text, what);
}

size_t
size_for_tests(const char *variable, size_t usual)
{
	const char *const value = getenv(variable);
	size_t size;

	return value != NULL && text_to_size(text_of(value), &size) &&
		size > 0 ?
	    size :
	    usual;
}

struct shown
source_name(const char *path)
{
	return show_within(
	    text_of(strcmp(path, "-") == 0 ? "stdin" : path), 240);
}

void
source_adopt(struct source *source, int fd, const char *path,
    const char *encoding, size_t length)
{
	*source = (struct source){ .name = source_name(path),
		.fd = fd,
		.length = length,
		.read_limit = size_for_tests("WEIR_READ_SIZE", SIZE_MAX) };
	if (source->fd < 0 || fstat(source->fd, &source->status) != 0)
		die("%s: cannot open: %s%s", source->name.text, strerror(errno),
		    errno == ENOENT && strpbrk(path, "./") == NULL ?
			"; if it is no file, check the commas and quotes in the arguments" :
			"");
	if (source_is_file(source))
		source->start = lseek(fd, 0, SEEK_CUR);
	if (source_is_file(source) && strcmp(path, "-") != 0)
		start_decompressing(source);
	encoding = take_bom(source, encoding);
	refuse_non_csv(source);
	if (encoding != NULL) {
		start_decoding(source, encoding);
		refuse_non_csv(source);
	}
}

void
source_open(struct source *source, const char *path, const char *encoding)
{
	if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO))
		warning(
		    "waiting for CSV from the terminal; end it with Ctrl-D, or press Ctrl-C and name a file");
	source_adopt(source,
	    strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY), path,
	    encoding, SIZE_MAX);
}

void
source_close(struct source *source)
{
	if (source->decompressor.pid != 0) {
		decompressor_finish(&source->decompressor, source->error,
		    sizeof(source->error));
		if (source->error[0] != '\0')
			die("%s: %s", source->name.text, source->error);
	}
	if (source->fd != STDIN_FILENO)
		close(source->fd);
	if (source->encoding != NULL)
		iconv_close(source->decoder);
	buffer_free(&source->pending);
	buffer_free(&source->undecoded);
	buffer_free(&source->unsplit);
}
