/* Finds the files from which completion may read column names. */

#include <sys/stat.h>

#include <dirent.h>
#include <glob.h>
#include <stdlib.h>

#include "cli/complete/parts.h"

#define MAX_ENTRIES 2000 /* Tab must answer at once */

struct nearby {
	const char *path;
	time_t changed;
};

bool
is_regular_file(const char *path)
{
	struct stat status;

	return strcmp(path, "-") != 0 && stat(path, &status) == 0 &&
	    S_ISREG(status.st_mode);
}

/* Returns `word` in a new buffer, with a leading ~ or $NAME expanded. */
static struct buffer
expand(const char *word)
{
	const size_t len = strcspn(word, "/");
	const char *start = NULL;
	struct buffer path = { 0 };

	buffer_add_bytes(&path, word, len);
	if (word[0] == '$' || (word[0] == '~' && len == 1))
		start =
		    getenv(word[0] == '~' ? "HOME" : buffer_string(&path) + 1);
	path.len = 0;
	buffer_printf(&path, "%s%s", start != NULL ? start : "",
	    start != NULL ? word + len : word);
	return path;
}

/* Replaces the pattern with its first match, and returns the match count. */
static size_t
match_glob(struct buffer *pattern)
{
	glob_t matches;

	if (glob(buffer_string(pattern), 0, NULL, &matches) != 0)
		return 0;
	const size_t count = matches.gl_pathc;

	pattern->len = 0;
	buffer_printf(pattern, "%s", matches.gl_pathv[0]);
	globfree(&matches);
	return count;
}

static const char *
keep_if_regular(struct buffer *path)
{
	if (is_regular_file(buffer_string(path)))
		return path->data;
	buffer_free(path);
	return NULL;
}

const char *
named_file(const char *word)
{
	struct buffer path = expand(word);

	if (!is_regular_file(buffer_string(&path)))
		match_glob(&path);
	return keep_if_regular(&path);
}

size_t
count_path_matches(const char *word, const char **path)
{
	struct buffer pattern = expand(word);

	buffer_add_byte(&pattern, '*');
	const size_t count = match_glob(&pattern);

	if (count != 1)
		pattern.len = 0;
	*path = keep_if_regular(&pattern);
	return count;
}

static int
newest_first(const void *left, const void *right)
{
	const struct nearby *const a = left, *const b = right;

	if (a->changed != b->changed)
		return ORDER(b->changed, a->changed);
	return strcmp(a->path, b->path);
}

size_t
nearby_tables(const char *paths[MAX_NEARBY])
{
	static struct nearby found[MAX_ENTRIES];
	DIR *const folder = opendir(".");
	const struct dirent *entry;
	size_t count = 0;

	if (folder == NULL)
		return 0;
	for (size_t i = 0; i < MAX_ENTRIES && (entry = readdir(folder)) != NULL;
	     i++) {
		const char *const ending = strrchr(entry->d_name, '.');
		struct stat status;

		if (ending != NULL && text_is_word(text_of(ending), ".csv") &&
		    stat(entry->d_name, &status) == 0 &&
		    S_ISREG(status.st_mode))
			found[count++] = (struct nearby){
				text_copy(text_of(entry->d_name)).data,
				status.st_mtime
			};
	}
	closedir(folder);
	qsort(found, count, sizeof(*found), newest_first);
	count = MIN(count, MAX_NEARBY);
	for (size_t i = 0; i < count; i++)
		paths[i] = found[i].path;
	return count;
}
