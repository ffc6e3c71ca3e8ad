#include "base/memory.h"
#include "cell/convention.h"
#include "cmd/csvlookup/lookup.h"
#include "store/record.h"

struct loaded loaded;

static size_t first_capacity, later_capacity, later_count;

/* For each appended column: TABLE's convention, and the output's default. */
static struct marks {
	enum way settled, assumed;
} * marks;

static bool
map(struct batch *batch, void *scratch)
{
	(void)scratch;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = record_begin(&batch->out);

		if (!add_key(&batch->out, &job.lookup, batch, batch->live[i]))
			return false;
		record_divide(&batch->out, start);
		write_cells(&batch->out, &job.writer, batch, batch->live[i],
		    job.appended, job.appended_count);
		record_end(&batch->out, start);
	}
	return check_marks(&job.writer, batch, job.appended, job.appended_count,
	    TROUBLE_ERROR);
}

static void
add_partner(struct batch *batch, size_t row, const char *record)
{
	const struct text key = record_key(record),
			  cells = record_payload(record);
	const uint32_t count = loaded.keys.count,
		       id = keyset_add(&loaded.keys, key, keyset_hash(key));
	const struct partner partner = { loaded.cells.len, cells.len, NONE,
		NONE, batch_line(batch, row) };

	buffer_add(&loaded.cells, cells);
	loaded.beyond_ascii |=
	    find_non_ascii(&job.lookup, batch, row, true) != NONE;
	loaded.foreign |=
	    find_non_ascii(&job.lookup, batch, row, false) != NONE;
	ENLARGE(loaded.first, first_capacity, loaded.keys.count);
	if (id == count) {
		loaded.first[id] = partner;
		return;
	}
	if (!job.all_partners)
		die("%s repeats the key of line %zu; remove one, or give --all for a row with each",
		    batch_blame(batch, row, job.lookup.keys.items[0].column),
		    loaded.first[id].line);
	ENLARGE(loaded.later, later_capacity, later_count + 1);
	loaded.later[later_count] = partner;
	if (loaded.first[id].last == NONE)
		loaded.first[id].next = later_count;
	else
		loaded.later[loaded.first[id].last].next = later_count;
	loaded.first[id].last = later_count++;
}

/* The rows that settle a column may find no partner, and so never be seen. */
static void
guard_convention(struct batch *batch, size_t row, size_t index)
{
	struct marks *const seen = &marks[index];
	const struct text cell = cell_text(batch, row, job.appended[index]);
	const enum way way = text_has_any(cell, ".,") ?
	    ways_to_read(TYPE_NUMBER, cell) :
	    WAY_NONE;

	if (way == WAY_AMBIGUOUS &&
	    usual_way(job.writer.dialect, cell) != WAY_NONE)
		seen->assumed = usual_way(job.writer.dialect, cell);
	else if (seen->settled == WAY_NONE && is_one_way(way))
		seen->settled = way;
	if (seen->assumed != WAY_NONE && seen->settled != WAY_NONE &&
	    seen->assumed != seen->settled)
		die("%s is in a column where a cell such as 1,234 may be read as another number "
		    "downstream; rewrite the column with csvselect and COLUMN:num",
		    batch_blame(batch, row, job.appended[index]));
}

static bool
commit(struct batch *batch, void *scratch)
{
	const char *record = batch->out.data;

	(void)scratch;
	for (size_t i = 0; i < batch->count; i++, record += record_size(record))
		if (record_key(record).len > 0)
			add_partner(batch, batch->live[i], record);
	for (size_t i = 0; i < batch->count; i++)
		for (size_t index = 0; index < job.appended_count; index++)
			guard_convention(batch, batch->live[i], index);
	return true;
}

void
load_table(void)
{
	static const struct tool tool = {
		.map = map, .commit = commit, .skips_empty_rows = true
	};

	marks = allocate(job.appended_count, sizeof(*marks));
	for (size_t i = 0; i < job.appended_count; i++)
		marks[i].settled = (enum way)settings.table.decimal;
	buffer_room(&loaded.cells, 1);
	run(&job.lookup.table, &tool);
}
