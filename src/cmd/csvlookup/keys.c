/* The key columns of both tables, and each row's key. */

#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

static const char *const suffixes[] = { TYPE_SUFFIXES, NULL };

/*
 * Takes this table's side of INPUT=TABLE, unless the header has a column whose
 * name is the whole word.
 */
static struct text
own_name(const struct side *side, struct header *header, struct text word)
{
	const char *const equals = memchr(word.data, '=', word.len);

	if (equals == NULL || header_knows(header, word))
		return word;
	return side == &job.input_side ?
	    text_between(word.data, equals) :
	    text_between(equals + 1, word.data + word.len);
}

bool
bind_side(void *context, struct header *header)
{
	static const struct list_syntax syntax = { false, suffixes, true };
	struct side *const side = context;
	const struct row *const words = &side->keys.words.row;
	size_t column;

	if (job.key_names != NULL &&
	    !split_list(&side->keys.words, job.key_names))
		die_usage("-k takes names between commas, quoted as in CSV");
	side->keys.count = side->time.columns.count = 0;
	for (size_t i = 0; i < words->count; i++)
		if (!list_add_word(&side->keys, header,
			own_name(side, header, row_cell(words, i)), &syntax))
			return false;
	if (job.time_names != NULL) {
		if (!header_find(header,
			own_name(side, header, text_of(job.time_names)),
			&column))
			return false;
		list_add(&side->time.columns, header, column);
	}
	header_use_all(header);
	return true;
}

bool
is_matched_on(const struct side *side, size_t column)
{
	return list_has(&side->keys, column) ||
	    list_has(&side->time.columns, column);
}

size_t
matched_column(const struct side *side, size_t index)
{
	if (index < side->keys.count)
		return side->keys.items[index].column;
	return index < side->keys.count + side->time.columns.count ?
	    side->time.columns.items[0].column :
	    NONE;
}

static bool
periods_clash(struct period a, struct period b)
{
	return is_period(a) && is_period(b) &&
	    (a.grain != b.grain || a.seconds != b.seconds);
}

/*
 * Gives both sides of each key the type or period that either side states. The
 * default type is text.
 */
void
agree_on_types(void)
{
	usage_if(job.input_side.keys.count != job.table_side.keys.count,
	    "-k names a different number of columns in the input and in TABLE");
	job.untyped = allocate(job.input_side.keys.count, sizeof(*job.untyped));
	for (size_t k = 0; k < job.input_side.keys.count; k++) {
		struct list_item *const a = &job.input_side.keys.items[k];
		struct list_item *const b = &job.table_side.keys.items[k];
		unsigned stated = a->suffixes | b->suffixes;

		usage_if(periods_clash(a->period, b->period),
		    "a key can be cut to only one period, which then applies to both tables");
		a->period = b->period =
		    is_period(a->period) ? a->period : b->period;
		if (is_period(a->period))
			stated |= suffix_for(TYPE_DATE);
		usage_if(__builtin_popcount(stated) > 1,
		    "a key has one type: :num, :text, or :date or a cut such as :day");
		job.untyped[k] = stated == 0;
		a->suffixes = b->suffixes =
		    stated != 0 ? stated : suffix_for(TYPE_TEXT);
	}
}

const struct key_column *
read_keys(struct buffer *room, const struct list *keys, struct batch *batch)
{
	struct key_column *const columns =
	    buffer_array(room, keys->count, sizeof(*columns));

	for (size_t k = 0; k < keys->count; k++) {
		const struct list_item *const key = &keys->items[k];

		key_column_init(&columns[k], key, type_of_suffix(key->suffixes),
		    job.ignore_case);
		if (!key_column_read(&columns[k], batch, STRICT))
			return NULL;
	}
	return columns;
}

void
add_key(struct buffer *out, const struct key_column *columns,
    struct batch *batch, size_t index)
{
	const size_t start = out->len;

	/* --asof needs no -k, and every row then has the same key. */
	if (job.key_names == NULL)
		buffer_add_byte(out, '\0');
	for (size_t k = 0; k < job.input_side.keys.count; k++) {
		if (add_cell_key(out, &columns[k], batch, index))
			continue;
		if (columns[k].type != TYPE_TEXT) {
			out->len = start;
			return;
		}
		buffer_add_byte(out, '\0');
	}
}

size_t
find_non_ascii(
    const struct list *keys, struct batch *batch, size_t row, bool utf8)
{
	for (size_t k = 0; k < keys->count; k++) {
		const struct text cell =
		    cell_text(batch, row, keys->items[k].column);

		if (!text_is_ascii(cell) && utf8_is_valid(cell) == utf8)
			return keys->items[k].column;
	}
	return NONE;
}
