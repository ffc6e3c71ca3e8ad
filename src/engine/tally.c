/* Counting rows, and enforcing the limit on bad rows. */

#include "engine/tally.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"

#define MAX_REASONS 8 /* any further reasons share the last entry */

static struct tally {
	const struct table_options *options;
	size_t read, bad, blank_lines, repeated_headers;
	struct {
		const char *reason;
		size_t rows;
	} unused[MAX_REASONS];
} tally;

void
tally_start(const struct table_options *options)
{
	tally = (struct tally){ .options = options };
}

void
tally_read(size_t rows)
{
	tally.read += rows;
}

void
tally_passed_over(size_t blank_lines, size_t repeated_headers)
{
	tally.blank_lines += blank_lines;
	tally.repeated_headers += repeated_headers;
}

void
tally_unused(const char *reason, size_t rows)
{
	size_t i = 0;

	assert(!in_map);
	while (i < MAX_REASONS - 1 && tally.unused[i].reason != NULL &&
	    tally.unused[i].reason != reason)
		i++;
	tally.unused[i].reason = reason;
	tally.unused[i].rows += rows;
}

static bool
has_too_many_bad(void)
{
	const struct table_options *const options = tally.options;
	const double bad = (double)tally.bad;

	if (options->bad_in_percent)
		return 100 * bad >
		    options->max_bad * (double)(tally.read + tally.bad);
	return options->bad_limit != NULL && bad > options->max_bad;
}

bool
tally_bad_row(const char *file, size_t line)
{
	tally.bad++;
	if (!tally.options->bad_in_percent && has_too_many_bad())
		die("%s:%zu: this makes more bad rows than --skip-bad=%s allows; "
		    "correct them, or raise the limit",
		    file, line, tally.options->bad_limit);
	return tally.bad == 1;
}

static void
remark_skipped(size_t count, const char *reason)
{
	if (count > 0)
		remark("%zu skipped: %s", count, reason);
}

void
tally_report(void)
{
	size_t used = tally.read;

	if (has_too_many_bad())
		die("%zu of %zu rows are bad, which is more bad rows than --skip-bad=%s allows; "
		    "correct them, or raise the limit",
		    tally.bad, tally.read + tally.bad,
		    tally.options->bad_limit);
	if (tally.bad > 0)
		warning("skipped %zu bad row%s in all", tally.bad,
		    PLURAL(tally.bad));
	for (size_t i = 0; i < MAX_REASONS; i++)
		used -= tally.unused[i].rows;
	remark("%zu row%s read, %zu used", tally.read + tally.bad,
	    PLURAL(tally.read + tally.bad), used);
	for (size_t i = 0; i < MAX_REASONS; i++)
		remark_skipped(tally.unused[i].rows, tally.unused[i].reason);
	remark_skipped(tally.bad, "bad row");
	remark_skipped(tally.blank_lines, "blank line");
	remark_skipped(tally.repeated_headers, "the header again");
}
