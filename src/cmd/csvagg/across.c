/*
 * --across turns long into wide. Its column is the last group column, and the
 * groups that differ only in that column form one output row. There are far
 * fewer rows and columns than groups, so only one group of each is sorted.
 */

#include <stdlib.h>

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "query/summary/results.h"

#define MAX_COLUMNS 100000
#define MAX_CELLS 1000000000

/* The distinct values of the --across column, and the rest of the keys. */
static struct keyset values, row_keys;

bool
across_bind(struct groups *groups, struct header *header, const char *name)
{
	static struct list across;
	struct list *const columns = &groups->columns;

	if (!list_bind(&across, header, name, &group_syntax))
		return false;
	if (across.count != 1)
		return header_complain(header,
		    "--across takes one column, and \"%s\" names %zu",
		    SHOW_STRING(name), across.count);
	list_add(columns, header, across.items[0].column);
	columns->items[columns->count - 1] = across.items[0];
	return true;
}

static struct text
last_part(const struct groups *groups, uint32_t id)
{
	return group_key_part(groups, id, groups->columns.count - 1);
}

/* Returns the id in `values` of a group's last key part, adding it if new. */
static uint32_t
value_id(const struct groups *groups, uint32_t id)
{
	const struct text part = last_part(groups, id);

	return keyset_add(&values, part, keyset_hash(part));
}

static uint32_t
row_id(const struct groups *groups, uint32_t id)
{
	const struct text start = text_between(
	    group_key(groups, id).data, last_part(groups, id).data);

	return keyset_add(&row_keys, start, keyset_hash(start));
}

/* The groups of each output row, as a linked list. */
struct wide_rows {
	uint32_t *firsts; /* by id in row_keys */
	size_t capacity;
	uint32_t *next; /* by group; NO_GROUP ends a list */
};

/* Fills the keysets, and returns one example group for each value, sorted. */
static uint32_t *
find_cells(
    const struct summary *s, struct group_list all, struct wide_rows *rows)
{
	uint32_t *const examples =
	    allocate(MIN(all.count, MAX_COLUMNS + 1), sizeof(*examples));

	ENLARGE(rows->firsts, rows->capacity, 1);
	rows->next = allocate(s->groups.count, sizeof(*rows->next));
	for (size_t i = 0; i < all.count; i++) {
		const uint32_t id = all.ids[i], known = row_keys.count;
		const uint32_t row = row_id(&s->groups, id);

		ENLARGE(rows->firsts, rows->capacity, row_keys.count);
		rows->next[id] = row < known ? rows->firsts[row] : NO_GROUP;
		rows->firsts[row] = id;
		examples[value_id(&s->groups, id)] = id;
		if (values.count * s->output_count > MAX_COLUMNS ||
		    values.count * s->output_count * row_keys.count > MAX_CELLS)
			die("--across would write over 100,000 columns or a billion cells; "
			    "choose a column with fewer values, or leave it in -g");
	}
	summary_sort(s, examples, values.count, s->groups.columns.count - 1);
	return examples;
}

static void
write_headings(const struct summary *s, const uint32_t *examples)
{
	const size_t n = s->output_count;
	struct buffer *const names = allocate(values.count * n, sizeof(*names));
	const size_t last = s->groups.columns.count - 1;

	for (size_t i = 0; i < last; i++)
		report_heading(s->groups.columns.items[i].name);
	for (size_t i = 0; i < values.count * n; i++) {
		const struct value value = group_name(
		    &s->groups, last, last_part(&s->groups, examples[i / n]));

		value_format(&names[i], &value, (struct notation){ NONE });
		if (n > 1) {
			buffer_add_byte(&names[i], '_');
			buffer_add(&names[i], s->outputs[i % n].name);
		}
		report_heading(buffer_text(&names[i]));
	}
	report_start(false);
}

/*
 * Writes one group's cells. NO_GROUP means a combination without rows, which
 * reads the spare zeroed states. The limits apply to it only if those give a
 * value, as a count does.
 */
static void
write_cells(struct report_rows *row, const struct summary *s, uint32_t id)
{
	struct rational room;

	for (size_t m = 0; m < s->output_count; m++) {
		const struct value value = summary_result(s, m,
		    id != NO_GROUP ? id : (uint32_t)groups_count(&s->groups),
		    &room);

		report_cell(row, value, s->outputs[m].metric->rounding,
		    m == 0 && (id != NO_GROUP || value.type != TYPE_NONE));
	}
}

void
across_write(const struct summary *s, struct group_list all)
{
	static struct report_rows row;
	const struct groups *const g = &s->groups;
	struct wide_rows rows = { 0 };
	uint32_t *const examples = find_cells(s, all, &rows);
	uint32_t *const positions = allocate(values.count, sizeof(*positions));
	uint32_t *const cells = allocate(values.count, sizeof(*cells));

	for (uint32_t i = 0; i < values.count; i++)
		positions[value_id(g, examples[i])] = i;
	write_headings(s, examples);
	summary_sort(s, rows.firsts, row_keys.count, 0);
	for (size_t i = 0; i < row_keys.count; i++) {
		const uint32_t first = rows.firsts[i];

		/* Set every cell to NO_GROUP. */
		memset(cells, 0xff, values.count * sizeof(*cells));
		for (uint32_t id = first; id != NO_GROUP; id = rows.next[id])
			cells[positions[value_id(g, id)]] = id;
		results_group_names(&row, g, first, g->columns.count - 1);
		for (size_t v = 0; v < values.count; v++)
			write_cells(&row, s, cells[v]);
		report_end_row(&row);
		report_flush(&row);
	}
	free(rows.firsts);
	free(rows.next);
	free(examples);
	free(positions);
	free(cells);
}
