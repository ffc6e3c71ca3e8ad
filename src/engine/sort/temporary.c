/* Temporary files, by O_TMPFILE or else by mkstemp and unlink. */

#define _GNU_SOURCE /* O_TMPFILE */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/sort/temporary.h"
#include "lib/base/buffer.h"
#include "lib/base/error.h"

static const char *
folder(void)
{
	const char *const chosen = getenv("TMPDIR");

	return chosen != NULL && *chosen != '\0' ? chosen : "/tmp";
}

_Noreturn void
temporary_fail(const char *doing)
{
	die("cannot %s a temporary file in %s: %s; point TMPDIR at a folder with "
	    "room, or raise --memory",
	    doing, SHOW_STRING(folder()), strerror(errno));
}

int
temporary_open(void)
{
	struct buffer path = { 0 };
	int fd;

#ifdef O_TMPFILE
	if ((fd = open(folder(), O_TMPFILE | O_RDWR | O_EXCL, 0600)) >= 0)
		return fd;
#endif
	buffer_printf(&path, "%s/weir.XXXXXX", folder());
	if ((fd = mkstemp(path.data)) >= 0 && unlink(path.data) != 0)
		temporary_fail("make");
	const int error = errno;

	buffer_free(&path);
	errno = error;
	return fd;
}
