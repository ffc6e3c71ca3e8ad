#include "base/utf8.h"
#include "cli/command.h"
#include "cmd/csvlookup/lookup.h"
#include "store/cell_key.h"

/* In the order of enum type. */
const char *const endings[] = { "num", "date", "text", NULL };

/* A name that holds = beats the reading INPUT=TABLE. */
static bool
bind_keys(struct side *side, struct header *header)
{
	static const struct list_syntax syntax = { false, endings };
	const struct row *const words = &side->keys.words.row;

	if (!split_list(&side->keys.words, job.key_names))
		die_usage("-k takes names between commas, quoted as in CSV");
	side->keys.count = 0;
	for (size_t i = 0; i < words->count; i++) {
		struct text word = row_cell(words, i);
		const char *const equals = memchr(word.data, '=', word.len);

		if (equals != NULL && !header_knows(header, word))
			word = side == &job.input ?
			    text_between(word.data, equals) :
			    text_between(equals + 1, word.data + word.len);
		if (!list_add_word(&side->keys, header, word, &syntax))
			return false;
	}
	header_use_all(header);
	return true;
}

bool
bind_input(struct header *header)
{
	return bind_keys(&job.input, header);
}

bool
bind_lookup(struct header *header)
{
	return bind_keys(&job.lookup, header);
}

/* A type may be stated on either side of =, and holds for both. */
void
agree_on_types(void)
{
	usage_if(job.input.keys.count != job.lookup.keys.count,
	    "-k names a different number of columns in the input and in TABLE");
	for (size_t k = 0; k < job.input.keys.count; k++) {
		const unsigned stated = job.input.keys.items[k].suffixes |
		    job.lookup.keys.items[k].suffixes;

		usage_if(__builtin_popcount(stated) > 1,
		    "a key has one type: :num, :date or :text");
		job.input.keys.items[k].suffixes =
		    job.lookup.keys.items[k].suffixes =
			stated != 0 ? stated : 1U << (TYPE_TEXT - TYPE_NUMBER);
	}
}

bool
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

size_t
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
