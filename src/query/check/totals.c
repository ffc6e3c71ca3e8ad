/* The checks for rows and columns of totals, which would be counted twice. */

#include "engine/total_label.h"
#include "query/check/checks.h"

/* A total is looked for in a file's first row, and in this many of its last. */
#define LAST_ROWS 5

/* A row's first filled cell. It is empty unless a total there would do harm. */
struct label {
	size_t line, len;
	char bytes[MAX_LABEL + PADDING];
};

/*
 * The labels are only copied, which is cheap, and are judged at the file's end.
 */
struct totals {
	struct label first, last[LAST_ROWS];
	size_t oldest; /* `last` is a ring */

	/*
	 * If every early row has a total's label, that is just the rows' name.
	 */
	size_t early_rows;
	bool has_data;
};

static bool
is_selected(const struct batch *batch, size_t row)
{
	size_t low = 0, high = batch->count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (batch->selected[middle] < row)
			low = middle + 1;
		else
			high = middle;
	}
	return low < batch->count && batch->selected[low] == row;
}

/*
 * The next stage knows a total only if its label is still the first filled
 * cell.
 */
static bool
hides_label(const struct projection *projection, struct batch *batch,
    size_t row, size_t label_field)
{
	for (size_t i = 0; i < projection->count; i++) {
		const size_t column = projection->columns[i].column;

		if (column == NONE)
			return projection->columns[i].vector != NONE;
		if (!is_blank(cell_text(batch, row, column)))
			return batch->table->fields[column] != label_field;
	}
	return projection->count > 0;
}

static void
keep_label(struct label *kept, const struct check_subject *subject,
    struct batch *batch, size_t row)
{
	size_t field;
	const struct text label = batch_label(batch, row, &field);

	kept->len = 0;
	if (label.len > MAX_LABEL || !is_selected(batch, row) ||
	    (!subject->uses_totals &&
		!hides_label(subject->projection, batch, row, field)))
		return;
	kept->line = batch_line(batch, row);
	kept->len = label.len;
	memcpy(kept->bytes, label.data, label.len);
}

static bool
minds_totals(void *state, const struct check_subject *subject)
{
	(void)state;
	return !subject->table->options->no_totals &&
	    (subject->uses_totals || subject->projection != NULL);
}

static void
keep_labels(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct totals *const totals = state;
	struct batch *const batch = rows->batch;
	size_t last[LAST_ROWS], count = 0, field;

	for (size_t row = batch->first; row < batch->end && !totals->has_data &&
	     totals->early_rows < EARLY_ROW_COUNT;
	     row++) {
		if (batch_row_is_empty(batch, row))
			continue;
		if (totals->early_rows++ == 0)
			keep_label(&totals->first, subject, batch, row);
		totals->has_data =
		    !is_total_label(batch_label(batch, row, &field));
	}
	for (size_t row = batch->end;
	     row-- > batch->first && count < LAST_ROWS;)
		if (!batch_row_is_empty(batch, row))
			last[count++] = row;
	while (count > 0) {
		keep_label(&totals->last[totals->oldest], subject, batch,
		    last[--count]);
		totals->oldest = (totals->oldest + 1) % LAST_ROWS;
	}
}

static void
check_label(const struct label *kept, const struct check_subject *subject)
{
	const struct text label = { kept->bytes, kept->len };

	if (is_total_label(label))
		doubt(DOUBT_TOTAL, "%s:%zu: \"%s\" looks like a total, and %s",
		    subject->table->source.name.text, kept->line, SHOW(label),
		    subject->uses_totals ?
			"was used as data" :
			"is written without that label in front");
}

/* After an early stop, the latest rows are not the file's last. */
static void
check_labels(void *state, const struct check_subject *subject, bool whole)
{
	struct totals *const totals = state;

	if (!whole)
		check_label(&totals->first, subject);
	else if (totals->has_data) {
		check_label(&totals->first, subject);
		for (size_t i = 0; i < LAST_ROWS; i++)
			check_label(
			    &totals->last[(totals->oldest + i) % LAST_ROWS],
			    subject);
	}
	*totals = (struct totals){ 0 };
}

const struct check total_row_check = { sizeof(struct totals), minds_totals,
	keep_labels, .end_file = check_labels };

/*
 * Once it is melted, a column of totals would count each of the others again.
 */
static bool
check_melted(void *state, const struct check_subject *subject)
{
	const struct list *const melted = subject->melted;
	size_t totals = 0, found = 0;

	(void)state;
	if (melted == NULL || melted->count <= 2 ||
	    subject->table->options->no_totals)
		return false;
	for (size_t i = 0; i < melted->count; i++)
		if (is_total_label(melted->items[i].name)) {
			totals++;
			found = i;
		}
	if (totals == 1 && (found == 0 || found == melted->count - 1))
		doubt(DOUBT_TOTAL_COLUMN,
		    "%s: column %s looks like a total of the others",
		    subject->table->source.name.text,
		    SHOW(melted->items[found].name));
	return false;
}

const struct check total_column_check = { .start = check_melted };
