/*
 * csvorder sorts rows stably. The map turns each row into a record of a binary
 * key and the output cells, and engine/sort sorts the records. Under -g, the
 * row's group comes before the cells.
 */

#include "cli/command.h"
#include "csv/dialect/list.h"
#include "engine/sort/cell_key.h"
#include "engine/sort/sorter.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

static const char *const suffixes[] = { TYPE_SUFFIXES, "desc", NULL };

#define DESCENDING (TYPE_SUFFIX_BITS + 1) /* the suffix bit of :desc */

static size_t top, memory = DEFAULT_SORT_MEMORY;
static bool reverse, ignore_case;
static const char *group_names;

static const struct option_spec options[] = {
	{ 'r', "reverse", NULL, "reverse the direction of every key", ARG_NONE,
	    .flag = &reverse },
	{ 0, "top", "N", "write only the first N rows", ARG_COUNT,
	    .count = &top, .min = 1, .max = SIZE_MAX },
	{ 'g', "group", "LIST", "with --top, the first N rows of each group",
	    ARG_COLUMNS, .text = &group_names, .choices = group_suffixes },
	{ 'i', "ignore-case", NULL,
	    "ignore letter case in -g, but not in the sort", ARG_NONE,
	    .flag = &ignore_case },
	{ 0, "memory", "SIZE",
	    "memory for sorting; the rest uses $TMPDIR (256M)", ARG_SIZE,
	    .count = &memory, .min = 1, .max = SIZE_MAX / 2 },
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
	.operand_choices = suffixes,
};

static const char *key_names;
static struct list keys;
static struct sorter sorter;
static struct projection projection;
static struct groups groups;

struct order_scratch {
	struct group_scratch grouping;
	struct key_column columns[]; /* by key */
};

static bool
bind(void *context, struct header *header)
{
	static const struct list_syntax syntax = { false, suffixes };

	(void)context;
	header_use_all(header);
	return list_bind(&keys, header, key_names, &syntax) &&
	    groups_bind(&groups, header, group_names);
}

/* Reads a key column as its stated type, or else as its inferred type. */
static bool
read_key(
    struct key_column *column, const struct list_item *key, struct batch *batch)
{
	const unsigned stated = key->suffixes & TYPE_SUFFIX_BITS;
	enum type type;

	if (stated != 0)
		type = type_of_suffix(stated);
	else if (!read_type(batch, key->column, LENIENT, &type))
		return false;
	key_column_init(column, key, type, false);
	return key_column_read(column, batch, stated != 0 ? STRICT : LENIENT);
}

/*
 * Appends the key of one cell. Its first byte is 1 for a missing cell and
 * otherwise 0, and is never reversed, so missing cells sort last in both
 * directions.
 */
INLINE bool
add_key(struct batch *batch, size_t index, const struct key_column *key,
    bool descending)
{
	struct buffer *const out = &batch->out;
	const size_t start = out->len, row = batch->selected[index];

	buffer_add_byte(out, 0);
	if (add_cell_key(out, key, batch, index)) {
		if (descending)
			key_reverse(out, start + 1);
		return true;
	}
	out->data[start] = 1;
	return cell_is_missing(batch, row, key->column) ||
	    batch_fail(batch, CELL_FATAL, row, key->column,
		key->type == TYPE_NUMBER ?
		    "is not a number, as the column's first value is; add :text to sort as text" :
		    "is not a date, as the column's first value is; add :text to sort as text");
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;
	struct order_scratch *const own = scratch;
	struct key_column *const columns = own->columns;
	struct buffer *const out = &batch->out;

	(void)context;
	for (size_t k = 0; k < keys.count; k++)
		if (!read_key(&columns[k], &keys.items[k], batch))
			return false;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = record_begin(out);

		for (size_t k = 0; k < keys.count; k++)
			if (!add_key(batch, i, &columns[k],
				!(keys.items[k].suffixes & DESCENDING) ==
				    reverse))
				return false;
		record_end_key(out, start);
		if (sorter.grouped)
			buffer_add_bytes(
			    out, &(uint32_t){ 0 }, sizeof(uint32_t));
		row_writer_copy(rw, out, batch->selected[i]);
		record_end(out, start);
	}
	return !sorter.grouped || groups_map(&groups, batch, &own->grouping);
}

/* A new group has no number until now, so the map left room for it. */
static bool
number_records(void *context, struct row_writer *rw, void *scratch)
{
	struct order_scratch *const own = scratch;
	char *record = rw->batch->out.data;

	(void)context;
	rw->groups = groups_commit(&groups, rw->batch, &own->grouping);
	for (size_t i = 0; i < rw->batch->count;
	     i++, record += record_size(record))
		memcpy(record + RECORD_HEAD + record_key(record).len,
		    &rw->groups[i], sizeof(uint32_t));
	return true;
}

static void
save(void *context, struct row_writer *rw, void *scratch)
{
	(void)scratch;
	sorter_add(context, buffer_text(&rw->batch->out));
}

int
main(int argc, char **argv)
{
	struct row_filter filter = { .map = map, .save = save };
	struct words files = parse_command(&command, argc, argv);

	key_names = take_list(&files, "the columns to sort by");
	usage_if(group_names != NULL && top == 0,
	    "-g keeps the first rows of each group, so it needs --top=N; to sort by a column first, put it first among the keys");
	usage_if(ignore_case && group_names == NULL,
	    "-i is for the groups of -g; to sort in any letter case, sort by a column from csvderive's lower()");
	groups_init(&groups, ignore_case);
	projection_open(&projection, files, bind, &sorter, false);
	for (size_t k = 0; k < keys.count; k++)
		usage_if(__builtin_popcount(
			     keys.items[k].suffixes & TYPE_SUFFIX_BITS) > 1,
		    "a key has one type: :num, :date or :text");

	filter.scratch_size = sizeof(struct order_scratch) +
	    keys.count * sizeof(struct key_column);
	sorter_init(&sorter, memory, usable_threads(), top);
	if ((sorter.grouped = group_names != NULL))
		filter.commit = number_records;

	projection_copy_all(&projection);
	projection_run(&projection, &filter,
	    checks_for((struct check_subject){ .projection = &projection,
		.groups = sorter.grouped ? &groups : NULL,
		.sort_keys = &keys,
		.uses_totals = true,
		.drops_saved_rows = top > 0 }));

	for (const char *record; (record = sorter_next(&sorter)) != NULL;)
		projection_write_saved(&projection,
		    text_after(record_payload(record),
			sorter.grouped ? sizeof(uint32_t) : 0),
		    NULL);
	projection_finish(&projection, STATUS_DONE);
}
