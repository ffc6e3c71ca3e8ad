/* Gives a replacement file the permissions of the file that it replaces. */

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <errno.h>
#include <unistd.h>

#include "engine/output/replace.h"
#include "lib/base/error.h"

#ifdef __linux__
#define ACL_NAME "system.posix_acl_access"
#define MAX_ATTRIBUTE (64 << 10)

static bool
found_no_acl(void)
{
	return errno == ENODATA || errno == ENOTSUP;
}

/*
 * Copies the old file's ACL or, if there is none, removes any that the new file
 * inherited from its folder. An ACL has an entry for the owning group, so the
 * copy fails if the groups differ.
 */
static bool
copy_acl(int fd, const char *old_path, bool same_group)
{
	static char acl[MAX_ATTRIBUTE];
	const ssize_t len = getxattr(old_path, ACL_NAME, acl, sizeof(acl));

	if (len >= 0)
		return same_group &&
		    fsetxattr(fd, ACL_NAME, acl, (size_t)len, 0) == 0;
	return found_no_acl() &&
	    (fremovexattr(fd, ACL_NAME) == 0 || found_no_acl());
}
#else
static bool
copy_acl(int fd, const char *old_path, bool same_group)
{
	(void)fd;
	(void)old_path;
	(void)same_group;
	return true;
}
#endif

/*
 * When a file's group changes, users move between "group" and "others". Both
 * classes therefore get only the permissions that both had.
 */
static mode_t
for_another_group(mode_t mode)
{
	const mode_t both = mode >> 3 & mode & S_IRWXO;

	return (mode_t)((mode & S_IRWXU) | both << 3 | both);
}

void
copy_access(int fd, const char *old_path, const struct stat *old)
{
	/* Only root may give a file away. A new owner gets no set-ID bits. */
	const bool same_owner = fchown(fd, old->st_uid, old->st_gid) == 0;
	const bool same_group =
	    same_owner || fchown(fd, (uid_t)-1, old->st_gid) == 0;
	const mode_t wanted = old->st_mode & (same_owner ? 07777 : 0777);
	mode_t mode = same_group ? wanted : for_another_group(wanted);

	if (!copy_acl(fd, old_path, same_group))
		mode &= S_IRWXU;
	if (fchmod(fd, mode) == 0 && mode != wanted)
		warning("%s: cannot keep its %s, so its mode will be %03o",
		    SHOW_STRING(old_path), same_group ? "ACL" : "group",
		    (unsigned)mode);
}
