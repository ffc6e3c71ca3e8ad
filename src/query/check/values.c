/* The checks on whether numbers and text were read as they were meant. */

#include "csv/column/values.h"
#include "engine/sort/cell_key.h"
#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "query/check/checks.h"

static void
check_comparisons(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct batch *const batch = rows->batch;
	const struct suspect_cell cell = batch->text_against_number;

	(void)state;
	if (cell.row < rows_reached(rows))
		doubt_at_row(batch, cell.row, DOUBT_TEXT_AGAINST_NUMBER,
		    "%s is ordered against a number, and so both count as text",
		    cell.column != NONE ?
			batch_location(batch, cell.row, cell.column) :
			subject->table->source.name.text);
}

const struct check comparison_check = { .rows = check_comparisons };

static void
check_assumed_comma(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	(void)state, (void)rows;
	if (subject->table->doubtful_comma != NULL)
		doubt(DOUBT_DECIMAL_MARK,
		    "%s is read with a decimal comma, as other columns have, though "
		    "commas separate the cells",
		    subject->table->doubtful_comma);
}

/* The rest of the file may disagree with a decimal mark that was assumed. */
static void
check_assumed_marks(
    void *state, const struct check_subject *subject, bool whole)
{
	const struct table *const table = subject->table;
	const bool commas = table->early_mark == CONVENTION_COMMA;

	check_assumed_comma(state, subject, NULL);
	for (size_t i = 0; whole && i < table->header.count; i++) {
		const struct column *const column = &table->columns[i];

		if (column->decimal.assumed &&
		    column->decimal.convention == CONVENTION_POINT &&
		    (commas || column->seen == SEEN_WHOLE))
			doubt(DOUBT_DECIMAL_MARK,
			    "%s:%zu: column %s was read with a decimal point, but %s",
			    table->source.name.text, column->decimal.line,
			    SHOW(table->header.names[i]),
			    commas ?
				"other columns have a decimal comma" :
				"it has only whole numbers and ones like 1.234, which may be thousands");
		if (column->decimal.assumed &&
		    column->decimal.convention == CONVENTION_COMMA &&
		    column->seen == SEEN_WHOLE)
			doubt(DOUBT_DECIMAL_MARK,
			    "%s:%zu: column %s was read with a decimal comma, but it has only whole numbers and ones like 1,234, which may be thousands",
			    table->source.name.text, column->decimal.line,
			    SHOW(table->header.names[i]));
	}
}

const struct check decimal_mark_check = { .rows = check_assumed_comma,
	.end_file = check_assumed_marks };

/* One text at the top makes a sort key text, though the rest may be numbers. */
struct key_sample {
	size_t rows;
	struct key_cells {
		size_t texts, values;
		const char *location; /* of the first filled cell */
	} * keys;
};

static bool
start_keys(void *state, const struct check_subject *subject)
{
	struct key_sample *const s = state;

	if (subject->sort_keys != NULL)
		s->keys = allocate(subject->sort_keys->count, sizeof(*s->keys));
	return subject->sort_keys != NULL;
}

static void
sample_key(struct key_cells *cells, const struct list_item *key,
    struct batch *batch, size_t row)
{
	if (batch->table->columns[key->column].type != TYPE_TEXT ||
	    (key->suffixes & TYPE_SUFFIX_BITS) != 0 ||
	    cell_is_missing(batch, row, key->column))
		return;
	if (cells->location == NULL)
		cells->location = batch_keep_location(batch, row, key->column);
	const struct text cell = cell_text(batch, row, key->column);

	if (is_any_numeral(cell) || is_any_date(cell))
		cells->values++;
	else
		cells->texts++;
}

static void
sample_keys(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct key_sample *const s = state;
	struct batch *const batch = rows->batch;

	for (size_t i = 0; i < batch->count && s->rows < EARLY_ROW_COUNT;
	     i++, s->rows++)
		for (size_t k = 0; k < subject->sort_keys->count; k++)
			sample_key(&s->keys[k], &subject->sort_keys->items[k],
			    batch, batch->selected[i]);
}

static void
check_keys(void *state, const struct check_subject *subject)
{
	const struct key_sample *const s = state;

	for (size_t k = 0; k < subject->sort_keys->count; k++)
		if (s->keys[k].values > s->keys[k].texts)
			doubt(DOUBT_SORTED_AS_TEXT,
			    "%s makes the column sort as text, though most of its first cells can be read as numbers or dates",
			    s->keys[k].location);
}

const struct check sorted_as_text_check = { sizeof(struct key_sample),
	start_keys, sample_keys, .end_input = check_keys };
