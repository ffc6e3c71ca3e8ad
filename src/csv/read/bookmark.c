/* Keeping hold of a file, and noticing whether it has changed. */

#include <sys/resource.h>

#include <fcntl.h>
#include <unistd.h>

#include "csv/read/bookmark.h"
#include "lib/base/io.h"
#include "lib/base/keyset.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

#define HASHED_BYTES 4096

/*
 * Hashes one end of the first `size` bytes. An error just gives another hash.
 */
static uint32_t
hash_end(int fd, off_t size, bool last)
{
	char bytes[HASHED_BYTES + PADDING] = { 0 };
	const off_t len = MIN(size, HASHED_BYTES);

	read_all_at(fd, bytes, (size_t)len, last ? size - len : 0);
	return keyset_hash((struct text){ bytes, (size_t)len });
}

/* A table may have thousands of files, so most descriptors are left free. */
static bool
may_keep_open(size_t index)
{
	struct rlimit limit;

	return index == 0 ||
	    (getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
		(rlim_t)index + 16 < limit.rlim_cur / 2);
}

void
bookmark_set(struct bookmark *mark, const struct source *source, size_t index)
{
	const int fd = source->fd;
	const off_t size = source->status.st_size;

	*mark = (struct bookmark){ may_keep_open(index) ? dup(fd) : -1,
		source->status,
		{ hash_end(fd, size, false), hash_end(fd, size, true) },
		source->start };
}

void
bookmark_end(struct bookmark *mark, const struct source *source)
{
	mark->length = source->ended ? source->bytes_read : SIZE_MAX;
}

/* A file that was rewritten and is longer shows only in its contents. */
static bool
is_unchanged(const struct bookmark *mark, int fd)
{
	const struct stat *const old = &mark->status;
	struct stat now;

	if (fstat(fd, &now) != 0 || now.st_dev != old->st_dev ||
	    now.st_ino != old->st_ino || now.st_size < old->st_size)
		return false;
	if (now.st_size == old->st_size &&
	    (now.st_mtim.tv_sec != old->st_mtim.tv_sec ||
		now.st_mtim.tv_nsec != old->st_mtim.tv_nsec))
		return false;
	return hash_end(fd, old->st_size, false) == mark->hashes[0] &&
	    hash_end(fd, old->st_size, true) == mark->hashes[1];
}

void
bookmark_verify(const struct bookmark *mark, int fd, const char *path)
{
	if (!is_unchanged(mark, fd))
		die("%s: the file changed while it was read; try again when nothing is writing it",
		    source_name(path).text);
}

void
bookmark_open(const struct bookmark *mark, struct source *source,
    const char *path, const char *encoding)
{
	const int fd = mark->fd >= 0 ? mark->fd : open(path, O_RDONLY);

	bookmark_verify(mark, fd, path);
	lseek(fd, mark->start, SEEK_SET);
	source_adopt(source, fd, path, encoding, mark->length);
}
