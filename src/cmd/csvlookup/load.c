/*
 * Loads TABLE. The map makes a record of each row's key and formatted cells,
 * and the commit adds the records to the hash table.
 */

#include "cmd/csvlookup/lookup.h"
#include "engine/sort/sort_record.h"
#include "lib/base/memory.h"
#include "query/check/checks.h"

struct loaded loaded;

static size_t first_capacity, later_capacity, later_count;

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct key_column *const keys =
	    read_keys(scratch, &job.table_keys, batch);

	(void)context;
	for (size_t i = 0; keys != NULL && i < batch->count; i++) {
		const size_t start = record_begin(&batch->out);

		add_key(&batch->out, keys, batch, i);
		record_end_key(&batch->out, start);
		appended_copy(
		    &job.appended, &batch->out, batch, batch->selected[i]);
		record_end(&batch->out, start);
	}
	return keys != NULL;
}

static void
add_partner(struct batch *batch, size_t row, const char *record)
{
	const struct text key = record_key(record);
	const struct text cells = record_payload(record);
	const uint32_t count = loaded.keys.count;
	const uint32_t id = keyset_add(&loaded.keys, key, keyset_hash(key));
	const struct partner partner = { loaded.cells.len, cells.len, NONE,
		NONE, batch_line(batch, row) };

	buffer_add(&loaded.cells, cells);
	loaded.has_utf8 |=
	    find_non_ascii(&job.table_keys, batch, row, true) != NONE;
	loaded.has_non_utf8 |=
	    find_non_ascii(&job.table_keys, batch, row, false) != NONE;
	ENLARGE(loaded.first, first_capacity, loaded.keys.count);
	if (id == count) {
		loaded.first[id] = partner;
		return;
	}
	if (!job.all_partners)
		die("%s repeats the key of line %zu; remove one, or give --all for a row with each",
		    batch_location(batch, row, job.table_keys.items[0].column),
		    loaded.first[id].line);
	ENLARGE(loaded.later, later_capacity, later_count + 1);
	loaded.later[later_count] = partner;
	if (loaded.first[id].last == NONE)
		loaded.first[id].next = later_count;
	else
		loaded.later[loaded.first[id].last].next = later_count;
	loaded.first[id].last = later_count++;
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	const char *record = batch->out.data;

	(void)scratch;
	checks_rows(context, &(struct checked_rows){ batch });
	for (size_t i = 0; i < batch->count; i++, record += record_size(record))
		if (record_key(record).len > 0)
			add_partner(batch, batch->selected[i], record);
	appended_watch(&job.appended, batch);
	return true;
}

void
load_table(void)
{
	struct checks *const checks =
	    checks_for((struct check_subject){ .table = &job.table });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks, .scratch_size = sizeof(struct buffer),
		.skips_empty_rows = true };

	appended_start(&job.appended, &job.table, &job.projection.writer);
	buffer_room(&loaded.cells, 1);
	run_tool(&job.table, &tool);
}
