#include "engine/totals.h"
#include "lib/base/doubt.h"

/* If so many rows start a table with such a label, it is just their name. */
#define LEADING_ROWS 200

#define SHORT_LABEL_WORDS 3

static const char *const total_words[] = { "total", "totals", "subtotal",
	"totale", "totali", "totales", "totaux", "totaal", "totalt", "summe",
	"gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "razem",
	"celkem", "toplam", "yhteensä", "összesen", "итого", "итог", "всего" };

/* These scripts put no spaces between words. */
static const char *const total_signs[] = { "合计", "合計", "总计", "總計",
	"総計", "小计", "小計", "합계" };

static bool
has_letter(struct text text)
{
	for (size_t i = 0; i < text.len; i++)
		if ((unsigned char)text.data[i] >= 'A')
			return true;
	return false;
}

/* In the middle of a longer phrase, as in a fund's name, it says nothing. */
static bool
features_word(struct text label, struct text word)
{
	size_t spaces = 0, first = label.len, last = 0;

	for (size_t i = 0; i < label.len; i++)
		if (label.data[i] == ' ') {
			first = MIN(first, i);
			last = i;
			spaces++;
		}
	if (spaces < SHORT_LABEL_WORDS)
		return holds_word(label, word);
	return holds_word(text_head(label, first), word) ||
	    holds_word(text_after(label, last), word);
}

bool
is_total_label(struct text label)
{
	struct buffer lower = { 0 };

	/* A name such as requests_total, or a path, is no label. */
	if (label.len > MAX_LABEL || text_has(label, '_') ||
	    text_starts(label, "/") || !has_letter(label))
		return false;
	label = add_normal(&lower, label, SAME_LETTERS);
	text_take_end(&label, ":");
	bool found = text_is(label, "sum") || text_starts(label, "grand total");

	for (size_t i = 0; i < LENGTH(total_words); i++)
		found |= features_word(label, text_of(total_words[i]));
	for (size_t i = 0; i < LENGTH(total_signs); i++)
		found |= strstr(buffer_string(&lower), total_signs[i]) != NULL;
	buffer_free(&lower);
	return found;
}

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

static void
keep_label(struct label *kept, const struct tool *tool, struct batch *batch,
    size_t row)
{
	size_t field;
	const struct text label = batch_label(batch, row, &field);

	kept->len = 0;
	if (label.len > MAX_LABEL || !is_selected(batch, row) ||
	    (!tool->minds_totals &&
		!tool->hides_total(tool->context, batch, row, field)))
		return;
	kept->line = batch_line(batch, row);
	kept->len = label.len;
	memcpy(kept->bytes, label.data, label.len);
}

static void
watch_leading(struct totals *totals, const struct tool *tool,
    struct batch *batch, size_t row)
{
	size_t field;

	if (totals->leading++ == 0)
		keep_label(&totals->first, tool, batch, row);
	totals->has_data = !is_total_label(batch_label(batch, row, &field));
}

void
watch_totals(struct totals *totals, const struct tool *tool,
    struct batch *batch, size_t first, size_t end)
{
	size_t rows[LAST_ROWS], count = 0;

	if (batch->table->options->no_totals ||
	    (!tool->minds_totals && tool->hides_total == NULL))
		return;
	for (size_t row = first;
	     row < end && !totals->has_data && totals->leading < LEADING_ROWS;
	     row++)
		if (!batch_row_is_empty(batch, row))
			watch_leading(totals, tool, batch, row);
	for (; end > first && count < LAST_ROWS; end--)
		if (!batch_row_is_empty(batch, end - 1))
			rows[count++] = end - 1;
	while (count > 0) {
		keep_label(
		    &totals->last[totals->oldest], tool, batch, rows[--count]);
		totals->oldest = (totals->oldest + 1) % LAST_ROWS;
	}
}

static void
doubt_label(const struct label *kept, const struct tool *tool,
    const struct table *table)
{
	const struct text label = { kept->bytes, kept->len };

	if (is_total_label(label))
		doubt(DOUBT_TOTAL, "%s:%zu: \"%s\" looks like a total, and %s",
		    table->source.name.text, kept->line, SHOW(label),
		    tool->minds_totals ?
			"was used as data" :
			"is written without that label in front");
}

void
doubt_totals(const struct totals *totals, const struct tool *tool,
    const struct table *table, bool whole)
{
	if (whole && !totals->has_data)
		return;
	doubt_label(&totals->first, tool, table);
	for (size_t i = 0; whole && i < LAST_ROWS; i++)
		doubt_label(&totals->last[(totals->oldest + i) % LAST_ROWS],
		    tool, table);
}
