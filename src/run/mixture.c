#include "run/mixture.h"
#include "base/memory.h"
#include "cell/convention.h"

#define WATCHED_ROWS 200

/* The first cell of a column that could be read only one way. */
struct evidence {
	enum way way;
	size_t file;
};

static bool
agrees(struct evidence *known, enum type type, struct text cell, size_t file)
{
	const enum way way = ways_to_read(type, cell);

	if (!is_one_way(way))
		return true;
	if (known->way == WAY_NONE)
		*known = (struct evidence){ way, file };
	return known->way == way || known->file == file;
}

void
watch_for_mixture(struct batch *batch)
{
	static struct evidence *numbers, *dates;
	static bool warned;
	const struct table *const table = batch->table;

	if (numbers == NULL) {
		numbers = allocate(table->header.count, sizeof(*numbers));
		dates = allocate(table->header.count, sizeof(*dates));
	}
	for (size_t row = 0;
	     row < batch->rows && batch->first_row + row < WATCHED_ROWS; row++)
		for (size_t i = 0; !warned && i < table->header.count; i++) {
			if (!table->header.used[i])
				continue;
			const struct text cell = cell_text(batch, row, i);

			warned = !agrees(&numbers[i], TYPE_NUMBER, cell,
				     table->file) ||
			    !agrees(&dates[i], TYPE_DATE, cell, table->file);
			if (warned)
				warning(
				    "%s has another convention than an earlier file, so a later "
				    "stage may misread the column; rewrite it with csvselect and "
				    "COLUMN:num or COLUMN:date",
				    batch_blame(batch, row, i));
		}
}
