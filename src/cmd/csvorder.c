/* csvorder: a stable sort of rows. */

#include "cli/command.h"
#include "project/draft.h"
#include "store/cell_key.h"
#include "store/sorter.h"
#include "table/list.h"

/* The first three are in the order of enum type. */
static const char *const endings[] = { "num", "date", "text", "desc", NULL };

#define TYPE_ENDINGS 7U
#define DESCENDING 8U

static struct sorter sorter = { .memory = DEFAULT_MEMORY };

static const struct option_spec options[] = {
	{ 0, "top", "N", "write only the first N rows, and keep no more",
	    ARG_COUNT, .count = &sorter.wanted, .least = 1, .most = SIZE_MAX },
	{ 0, "memory", "SIZE",
	    "sort in this much, then spill to $TMPDIR (256M)", ARG_SIZE,
	    .count = &sorter.memory, .least = 1, .most = SIZE_MAX / 2 },
	{ 0 },
};

static const struct command command = {
	.name = "csvorder",
	.summary = "Sort the rows of a CSV table. Equal rows keep their order.",
	.example = "csvorder opened_tickets:desc,date --top=10 data.csv",
	.operands = "KEYS [FILE]...",
	.notes =
	    "A key is COLUMN[:num|:date|:text][:desc]. Without a type, the column's first\n"
	    "value decides. Missing cells sort last, both ways.\n",
	.options = options,
	.operand_kind = ARG_COLUMNS,
	.operand_choices = endings,
};

static const char *key_names;
static struct list keys;
static struct projection projection;

static bool
bind(struct header *header)
{
	static const struct list_syntax syntax = { false, endings };

	header_use_all(header);
	return list_bind(&keys, header, key_names, &syntax);
}

/* Each key opens with a byte that puts missing cells last, and is never
 * reversed. */
static bool
add_key(struct batch *batch, size_t row, const struct list_item *key,
    enum type type)
{
	struct buffer *const out = &batch->out;
	const enum strictness strictness =
	    key->suffixes & TYPE_ENDINGS ? STRICT : LENIENT;
	const size_t start = out->len;

	buffer_add_byte(out, 0);
	if (!add_cell_key(out, batch, row, key->column, type, strictness))
		return false;
	if (out->len > start + 1) {
		if (key->suffixes & DESCENDING)
			key_reverse(out, start + 1);
		return true;
	}
	out->data[start] = 1;
	return cell_is_missing(batch, row, key->column) ||
	    batch_trouble(batch, TROUBLE_ERROR, row, key->column,
		type == TYPE_NUMBER ?
		    "is not a number, as the column's first value is; add :text to sort as text" :
		    "is not a date, as the column's first value is; add :text to sort as text");
}

static bool
map(struct batch *batch, struct draft *draft, void *scratch)
{
	enum type *const types = scratch;
	struct buffer *const out = &batch->out;

	for (size_t k = 0; k < keys.count; k++) {
		const unsigned stated = keys.items[k].suffixes & TYPE_ENDINGS;

		if (stated != 0)
			types[k] =
			    (enum type)(TYPE_NUMBER + __builtin_ctz(stated));
		else if (!read_type(
			     batch, keys.items[k].column, LENIENT, &types[k]))
			return false;
	}
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = record_begin(out);

		for (size_t k = 0; k < keys.count; k++)
			if (!add_key(batch, batch->live[i], &keys.items[k],
				types[k]))
				return false;
		record_divide(out, start);
		draft_copy(draft, out, batch->live[i]);
		record_end(out, start);
	}
	return true;
}

static bool
commit(struct batch *batch, struct draft *draft, void *scratch)
{
	(void)draft;
	(void)scratch;
	sorter_add(&sorter, buffer_text(&batch->out));
	return true;
}

int
main(int argc, char **argv)
{
	static struct row_filter filter = {
		.map = map, .commit = commit, .saves_rows = true
	};
	struct words files = parse_command(&command, argc, argv);

	key_names = take_first(&files, "the columns to sort by");
	projection_open(&projection, files, bind, false);
	for (size_t k = 0; k < keys.count; k++)
		usage_if(__builtin_popcount(
			     keys.items[k].suffixes & TYPE_ENDINGS) > 1,
		    "a key has one type: :num, :date or :text");
	filter.scratch_size = keys.count * sizeof(enum type);
	filter.drops_saved_rows = sorter.wanted > 0;
	projection_copy_all(&projection);
	projection_run(&projection, &filter);
	for (const char *record; (record = sorter_next(&sorter)) != NULL;)
		projection_write_saved(
		    &projection, record_payload(record), NULL);
	projection_finish(&projection, STATUS_DONE);
}
