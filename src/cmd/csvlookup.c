/* csvlookup: appends the columns of another table's row with the same key. */

#include <stdio.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "run/rows.h"
#include "store/cell_key.h"
#include "store/record.h"
#include "table/list.h"

/* In the order of enum type. */
static const char *const endings[] = { "num", "date", "text", NULL };

static const char *key_names;
static bool inner, unmatched_only, all_partners;

static const struct option_spec options[] = {
	{ 'k', "key", "KEYS",
	    "NAME or INPUT=TABLE, as text unless :num or :date", VALUE_COLUMNS,
	    .text = &key_names, .choices = endings },
	{ 0, "inner", NULL, "drop the rows that have no partner", VALUE_NONE,
	    .flag = &inner },
	{ 0, "unmatched", NULL, "write only those rows, as they are",
	    VALUE_NONE, .flag = &unmatched_only },
	{ 0, "all", NULL, "write a row for each partner, if a key repeats",
	    VALUE_NONE, .flag = &all_partners },
	{ 0 },
};

static const struct command command = {
	.name = "csvlookup",
	.summary =
	    "Append to each CSV row the other columns of TABLE's row with the same key.",
	.example = "csvlookup -k sku,date:date forecasts.csv actuals.csv",
	.operands = "-k KEYS TABLE [FILE]...",
	.options = options,
	.operand_kind = VALUE_FILE,
};

/* The streamed input, or TABLE. */
struct side {
	struct table table;
	struct list keys;
};

/* One of TABLE's rows. Those of one key form a chain. */
struct partner {
	size_t start, len; /* of its cells, ready to be appended */
	size_t next, last, line;
};

/* An input row's key, in the scratch's bytes. */
struct probe {
	uint32_t hash, id;
	size_t start, len;
};

struct scratch {
	struct buffer keys;
	struct probe *probes;
	size_t lonely, first_lonely;
};

static struct side input, lookup;
static struct writer writer;
static size_t *appended, appended_count; /* TABLE's columns that are no key */

static struct keyset known;
static struct partner *partners, *later_partners; /* the first are by key */
static size_t partners_capacity, later_capacity, later_count;
static struct buffer partner_cells;
static bool table_beyond_ascii, table_foreign;

static size_t lonely;
static char first_lonely[MESSAGE_SIZE / 2];

/* A name that holds = beats the reading INPUT=TABLE. */
static bool
bind_keys(struct side *side, struct header *header)
{
	static const struct list_syntax syntax = { false, endings };
	const struct row *const words = &side->keys.words.row;

	if (!split_list(&side->keys.words, key_names))
		die_usage("-k takes names between commas, quoted as in CSV");
	side->keys.count = 0;
	for (size_t i = 0; i < words->count; i++) {
		struct text word = row_cell(words, i);
		const char *const equals = memchr(word.data, '=', word.len);

		if (equals != NULL && !header_knows(header, word))
			word = side == &input ?
			    text_between(word.data, equals) :
			    text_between(equals + 1, word.data + word.len);
		if (!list_add_word(&side->keys, header, word, &syntax))
			return false;
	}
	header_use_all(header);
	return true;
}

static bool
bind_input(struct header *header)
{
	return bind_keys(&input, header);
}

static bool
bind_lookup(struct header *header)
{
	return bind_keys(&lookup, header);
}

/* Appends the row's key; nothing if it lacks a number or a date, and so has
 * none. */
static bool
add_key(struct buffer *out, const struct side *side, struct batch *batch,
    size_t row)
{
	const size_t start = out->len;
	bool whole = true;

	for (size_t k = 0; k < side->keys.count; k++) {
		const struct list_item *const key = &side->keys.items[k];
		const enum type type =
		    (enum type)(TYPE_NUMBER + __builtin_ctz(key->suffixes));
		const size_t before = out->len;

		if (!add_cell_key(out, batch, row, key->column, type, STRICT))
			return false;
		if (out->len == before && type == TYPE_TEXT)
			buffer_add_byte(out, '\0');
		whole &= out->len > before;
	}
	if (!whole)
		out->len = start;
	return true;
}

/* The first key cell that is not ASCII and is, or is not, UTF-8; else NONE. */
static size_t
find_non_ascii(
    const struct side *side, struct batch *batch, size_t row, bool utf8)
{
	for (size_t k = 0; k < side->keys.count; k++) {
		const struct text cell =
		    cell_text(batch, row, side->keys.items[k].column);

		if (!text_is_ascii(cell) && utf8_is_valid(cell) == utf8)
			return side->keys.items[k].column;
	}
	return NONE;
}

static bool
map_lookup(struct batch *batch, void *scratch)
{
	(void)scratch;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = record_begin(&batch->out);

		if (!add_key(&batch->out, &lookup, batch, batch->live[i]))
			return false;
		record_divide(&batch->out, start);
		write_cells(&batch->out, &writer, batch, batch->live[i],
		    appended, appended_count);
		record_end(&batch->out, start);
	}
	return check_marks(
	    &writer, batch, appended, appended_count, TROUBLE_ERROR);
}

static void
add_partner(struct batch *batch, size_t row, const char *record)
{
	const struct text key = record_key(record),
			  cells = record_payload(record);
	const uint32_t count = known.count,
		       id = keyset_add(&known, key, keyset_hash(key));
	const struct partner partner = { partner_cells.len, cells.len, NONE,
		NONE, batch_line(batch, row) };

	buffer_add(&partner_cells, cells);
	table_beyond_ascii |= find_non_ascii(&lookup, batch, row, true) != NONE;
	table_foreign |= find_non_ascii(&lookup, batch, row, false) != NONE;
	ENLARGE(partners, partners_capacity, known.count);
	if (id == count) {
		partners[id] = partner;
		return;
	}
	if (!all_partners)
		die("%s repeats the key of line %zu; remove one, or give --all for a row with each",
		    batch_blame(batch, row, lookup.keys.items[0].column),
		    partners[id].line);
	ENLARGE(later_partners, later_capacity, later_count + 1);
	later_partners[later_count] = partner;
	if (partners[id].last == NONE)
		partners[id].next = later_count;
	else
		later_partners[partners[id].last].next = later_count;
	partners[id].last = later_count++;
}

static bool
commit_lookup(struct batch *batch, void *scratch)
{
	const char *record = batch->out.data;

	(void)scratch;
	for (size_t i = 0; i < batch->count; i++, record += record_size(record))
		if (record_key(record).len > 0)
			add_partner(batch, batch->live[i], record);
	return true;
}

/* In passes, so that each look-up's memory is on its way before it is needed.
 */
static bool
find_partners(struct batch *batch, struct scratch *s)
{
	struct probe *const probes = s->probes =
	    batch_vector(batch, sizeof(*probes));
	const size_t count = batch->count;

	s->keys.len = 0;
	for (size_t i = 0; i < count; i++) {
		const size_t start = s->keys.len;

		if (!add_key(&s->keys, &input, batch, batch->live[i]))
			return false;
		probes[i] = (struct probe){ .start = start,
			.len = s->keys.len - start };
	}
	for (size_t i = 0; i < count; i++)
		probes[i].hash = keyset_hash(text_head(
		    buffer_since(&s->keys, probes[i].start), probes[i].len));
	for (size_t i = 0; i < count; i++) {
		if (i + 3 * PREFETCH_AHEAD < count)
			keyset_prefetch(&known,
			    probes[i + 3 * PREFETCH_AHEAD].hash,
			    probes[i + 2 * PREFETCH_AHEAD].hash,
			    probes[i + PREFETCH_AHEAD].hash);
		probes[i].id = keyset_find(&known,
		    text_head(
			buffer_since(&s->keys, probes[i].start), probes[i].len),
		    probes[i].hash);
		if (probes[i].id != NO_KEY)
			__builtin_prefetch(&partners[probes[i].id]);
	}
	return true;
}

static void
write_pairs(struct batch *batch, size_t row, const struct partner *partner)
{
	for (;; partner = &later_partners[partner->next]) {
		write_all_cells(&batch->out, &writer, batch, row);
		buffer_add_padded(&batch->out,
		    (struct text){
			partner_cells.data + partner->start, partner->len });
		end_row(&batch->out);
		if (partner->next == NONE)
			return;
	}
}

static bool
write_lonely(struct batch *batch, size_t row)
{
	size_t column = table_beyond_ascii ?
	    find_non_ascii(&input, batch, row, false) :
	    NONE;

	if (column == NONE && table_foreign)
		column = find_non_ascii(&input, batch, row, true);
	if (column != NONE)
		return batch_trouble(batch, TROUBLE_ERROR, row, column,
		    "cannot be matched, since only one of the two files is UTF-8; convert the "
		    "other with csvselect --encoding=NAME 1-");
	if (!inner) {
		write_all_cells(&batch->out, &writer, batch, row);
		for (size_t i = 0; i < appended_count; i++)
			write_text(&batch->out, &writer, text_of(""));
		end_row(&batch->out);
	}
	return true;
}

static bool
map_input(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	if (!find_partners(batch, s))
		return false;
	s->lonely = 0;
	for (size_t i = 0; i < batch->count; i++) {
		const uint32_t soon =
		    s->probes[MIN(i + PREFETCH_AHEAD, batch->count - 1)].id;

		if (soon != NO_KEY)
			__builtin_prefetch(
			    partner_cells.data + partners[soon].start);
		if (s->probes[i].id == NO_KEY) {
			if (s->lonely++ == 0)
				s->first_lonely = batch->live[i];
			if (!write_lonely(batch, batch->live[i]))
				return false;
		} else if (!unmatched_only)
			write_pairs(
			    batch, batch->live[i], &partners[s->probes[i].id]);
	}
	return mind_marks(&writer, batch);
}

static bool
commit_input(struct batch *batch, void *scratch)
{
	const struct scratch *const s = scratch;

	if (lonely == 0 && s->lonely > 0)
		snprintf(first_lonely, sizeof(first_lonely), "%s",
		    batch_blame(
			batch, s->first_lonely, input.keys.items[0].column));
	lonely += s->lonely;
	output_write(buffer_text(&batch->out));
	return true;
}

/* A type may be stated on either side of =, and holds for both. */
static void
agree_on_types(void)
{
	exclude(input.keys.count != lookup.keys.count, true,
	    "-k names a different number of columns in the input and in TABLE");
	for (size_t k = 0; k < input.keys.count; k++) {
		const unsigned stated = input.keys.items[k].suffixes |
		    lookup.keys.items[k].suffixes;

		exclude(__builtin_popcount(stated) > 1, true,
		    "a key has one type: :num, :date or :text");
		input.keys.items[k].suffixes = lookup.keys.items[k].suffixes =
		    stated != 0 ? stated : 1U << (TYPE_TEXT - TYPE_NUMBER);
	}
}

static struct text *
name_columns(void)
{
	const struct header *const left = &input.table.header,
				   *const right = &lookup.table.header;
	struct text *const names =
	    allocate(left->count + right->count, sizeof(*names));
	struct keyset taken = { 0 };

	appended = allocate(right->count, sizeof(*appended));
	for (size_t i = 0; i < left->count; i++) {
		names[i] = left->names[i];
		add_unique_name(&taken, names[i], SAME_NAME);
	}
	for (size_t i = 0; i < right->count && !unmatched_only; i++)
		if (!list_has(&lookup.keys, i)) {
			names[left->count + appended_count] =
			    add_unique_name(&taken, right->names[i], SAME_NAME);
			appended[appended_count++] = i;
		}
	keyset_free(&taken);
	return names;
}

int
main(int argc, char **argv)
{
	static const struct tool loader = { .map = map_lookup,
		.commit = commit_lookup,
		.skips_empty_rows = true };
	static const struct tool joiner = { .map = map_input,
		.commit = commit_input,
		.scratch_size = sizeof(struct scratch) };
	struct words files = parse_command(&command, argc, argv);
	static const char *table_file;

	table_file = take_first(&files, "the TABLE to look rows up in");
	exclude(key_names == NULL, true, "name the key columns with -k");
	exclude(inner, unmatched_only,
	    "--inner drops the very rows that --unmatched writes");
	exclude(strcmp(table_file, "-") == 0, files.count == 0,
	    "TABLE and the input cannot both be stdin");
	open_input(
	    &lookup.table, (struct words){ &table_file, 1 }, bind_lookup);
	open_input(&input.table, files, bind_input);
	agree_on_types();
	const struct text *const names = name_columns();
	const size_t width = input.table.header.count + appended_count;

	writer = writer_like(&input.table, width);
	buffer_room(&partner_cells, 1);
	run(&lookup.table, &loader);
	write_header(&writer, names, width);
	run(&input.table, &joiner);
	if (lonely > 0 && !inner && !unmatched_only)
		warning(
		    "%zu row%s had no partner in %s, the first at %s; --inner drops such rows, "
		    "and --unmatched shows them",
		    lonely, PLURAL(lonely), SHOW_STRING(table_file),
		    first_lonely);
	finish(STATUS_DONE);
}
