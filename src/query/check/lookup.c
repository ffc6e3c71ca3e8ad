/*
 * The check for a csvlookup in which no row has a partner, because the two
 * tables spell a key differently. It builds both tables' keys again, as if each
 * text were a date, a number or in lower case, and sees whether any then match.
 */

#include "csv/column/convention.h"
#include "engine/sort/cell_key.h"
#include "lib/date/date_parse.h"
#include "lib/value/key.h"
#include "query/check/checks.h"

/* csvlookup(1) states this limit. */
#define MAX_TABLE_KEYS 1000000

/* Appends the key of a text's value, and returns the value's type. */
static enum type
add_loose_part(struct buffer *out, struct text text, bool month_first)
{
	const enum convention order = looks_like_date(text) ?
	    cell_convention(TYPE_DATE, text) :
	    CONVENTION_NONE;
	struct numeral numeral;
	struct date date;
	bool order_matters;

	if (order != CONVENTION_NONE &&
	    date_parse(text,
		is_decisive(order) ? order == CONVENTION_MDY : month_first,
		&date, &order_matters)) {
		key_add_date(out, date);
		return TYPE_DATE;
	}
	if (numeral_parse(text, '.', &numeral) ||
	    numeral_parse(text, ',', &numeral)) {
		key_add_numeral(out, &numeral);
		return TYPE_NUMBER;
	}
	add_normal(out, text, SAME_LETTERS);
	return TYPE_TEXT;
}

/* Returns a key's part for column `k`. A text loses its terminator. */
static struct text
take_part(const struct failed_lookup *lookup, struct text *key, size_t k)
{
	const enum type type = type_of_suffix(lookup->keys->items[k].suffixes);
	const struct text part = key_take(key, type);

	return text_head(part, part.len - (type == TYPE_TEXT));
}

/* The result lasts until the next call. */
static struct text
loosen(const struct failed_lookup *lookup, struct text key, bool month_first)
{
	static struct buffer loose;

	loose.len = 0;
	for (size_t k = 0; k < lookup->keys->count; k++) {
		const struct text part = take_part(lookup, &key, k);

		if (lookup->untyped[k])
			add_loose_part(&loose, part, month_first);
		else
			buffer_add(&loose, part);
		buffer_add_byte(&loose, '\0');
	}
	return buffer_text(&loose);
}

/* Names what would make these two keys equal. */
static void
doubt_keys(const struct check_subject *subject, struct text a, struct text b)
{
	const struct failed_lookup *const lookup = subject->lookup;
	struct buffer advice = { 0 }, unused = { 0 };
	bool ignores_case = false;

	for (size_t k = 0; k < lookup->keys->count; k++) {
		const struct text part = take_part(lookup, &a, k);

		if (text_equal(part, take_part(lookup, &b, k)))
			continue;
		const enum type type = add_loose_part(&unused, part, false);

		if (type == TYPE_TEXT && ignores_case)
			continue;
		buffer_add_string(&advice, advice.len > 0 ? " and " : "");
		if (type == TYPE_TEXT)
			buffer_add_string(&advice, "-i");
		else
			buffer_printf(&advice, "%s:%s",
			    SHOW(subject->table->header
				     .names[lookup->keys->items[k].column]),
			    type == TYPE_DATE ? "date" : "num");
		ignores_case |= type == TYPE_TEXT;
	}
	doubt(DOUBT_KEY_SPELLING,
	    "no row has a partner in %s, but some would with %s",
	    lookup->table_name, buffer_string(&advice));
	buffer_free(&advice);
	buffer_free(&unused);
}

static void
match_loosely(const struct check_subject *subject, bool month_first)
{
	const struct failed_lookup *const lookup = subject->lookup;
	struct buffer originals = {
		0
	}; /* by id in `loose`, an input key's id */
	struct keyset loose = { 0 };

	for (uint32_t id = 0; id < lookup->input_keys.count; id++) {
		const struct text key = loosen(
		    lookup, keyset_key(&lookup->input_keys, id), month_first);

		if (keyset_add(&loose, key, keyset_hash(key)) ==
		    originals.len / sizeof(id))
			buffer_add_bytes(&originals, &id, sizeof(id));
	}
	for (size_t n = 0;
	     n < MAX_TABLE_KEYS && !has_doubted(DOUBT_KEY_SPELLING); n++) {
		const struct text original = lookup->next_table_key(n == 0);

		if (original.len == 0)
			break;
		const struct text key = loosen(lookup, original, month_first);
		const uint32_t found =
		    keyset_find(&loose, key, keyset_hash(key));

		if (found != NO_KEY)
			doubt_keys(subject,
			    keyset_key(&lookup->input_keys,
				load32(buffer_text(&originals).data +
				    found * sizeof(found))),
			    original);
	}
	buffer_free(&originals);
	keyset_free(&loose);
}

static bool
looks_up(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->lookup != NULL;
}

static void
check_keys(void *state, const struct check_subject *subject)
{
	const size_t order = subject->table->options->date_order;

	(void)state;
	if (subject->lookup->input_keys.count == 0)
		return;
	if (order != CONVENTION_MDY)
		match_loosely(subject, false);
	if (order != CONVENTION_DMY)
		match_loosely(subject, true);
}

const struct check lookup_check = { 0, looks_up, .end_input = check_keys };
