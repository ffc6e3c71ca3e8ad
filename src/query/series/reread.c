/*
 * Reading regular files for a second time, when their rows need sorting after
 * all.
 */

#include "lib/base/memory.h"
#include "query/series/timeline.h"

bool
can_reread(const struct table *table)
{
	struct stat status;

	if (table->files.count <= 1)
		return source_is_file(&table->source);
	for (size_t i = 0; i < table->files.count; i++)
		if (strcmp(table->files.items[i], "-") == 0 ||
		    stat(table->files.items[i], &status) != 0 ||
		    !S_ISREG(status.st_mode))
			return false;
	return true;
}

static bool
bind_as_before(void *context, struct header *header)
{
	const struct header *const known = context;
	bool same = header->count == known->count;

	for (size_t i = 0; same && i < header->count; i++) {
		same = text_equal(header->names[i], known->names[i]);
		header->used[i] = known->used[i];
	}
	header->named = known->named;
	return same ||
	    header_complain(header, "the file changed while it was read");
}

void
reread(struct table *table, const struct tool *tool)
{
	struct table *const again = allocate(1, sizeof(*again));
	struct tool unchecked = *tool;

	remark(
	    "the rows are not in time order, so they are read again and sorted");
	messages.muted = true;
	table_reopen(again, table, bind_as_before, &table->header);
	unchecked.checks = NULL;
	run_tool(again, &unchecked);
	messages.muted = false;
}
