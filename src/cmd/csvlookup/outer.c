/* --outer writes TABLE's rows that had no partner, after the input's. */

#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"

void
write_unused_rows(const bool *used)
{
	const struct store *const store = &job.store;
	const size_t width = job.projection.table.header.count;
	struct text *const cells = allocate(width, sizeof(*cells));
	struct buffer line = { 0 };

	for (struct walk w = { 0 }; store_walk(store, &w, store->span_count);
	     line.len = 0) {
		struct text part =
		    text_head(stored_notes(w.row), sizeof(struct row_notes));

		if (used[notes_of(w.row).number])
			continue;
		for (size_t k = 0, column;
		     (column = matched_column(&job.input_side, k)) != NONE; k++)
			cells[column] = part = short_part_after(part);
		for (size_t i = 0; i < width; i++)
			if (cells[i].len > 0)
				buffer_add(&line, cells[i]);
			else
				write_text(
				    &line, &job.projection.writer, text_of(""));
		buffer_add(&line, stored_cells(w.row));
		projection_write_saved(
		    &job.projection, buffer_text(&line), NULL);
	}
}
