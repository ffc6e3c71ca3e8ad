/* Looks up column names in two hash indexes, one exact and one loose. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "csv/dialect/header.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

#define LISTED_BYTES 400

/* Returns the name's key in the index, padded, in header->scratch. */
static struct text
index_key(
    struct header *header, const struct name_index *index, struct text name)
{
	header->scratch.len = 0;
	if (index == &header->loose)
		return add_normal(&header->scratch, name, SAME_NAME);
	buffer_add(&header->scratch, name);
	return buffer_text(&header->scratch);
}

static void
build_index(struct header *header, struct name_index *index)
{
	keyset_free(&index->names);
	index->first = reallocate(index->first, header->count, sizeof(size_t));
	index->next = reallocate(index->next, header->count, sizeof(size_t));
	for (size_t i = header->count; i-- > 0;) {
		const struct text key =
		    index_key(header, index, header->names[i]);
		const uint32_t known = index->names.count;
		const uint32_t id =
		    keyset_add(&index->names, key, keyset_hash(key));

		index->next[i] = id < known ? index->first[id] : NONE;
		index->first[id] = i;
	}
}

static size_t
search(struct header *header, const struct name_index *index, struct text name)
{
	const struct text key = index_key(header, index, name);
	const uint32_t id = keyset_find(&index->names, key, keyset_hash(key));

	return id == NO_KEY ? NONE : index->first[id];
}

/* Loggers write their header as a comment, so hostname matches "# hostname". */
static bool
is_commented_first(struct header *header, struct text name)
{
	struct text first = header->names[0];

	if (!text_take(&first, "#") || is_blank(first))
		return false;
	const size_t len = index_key(header, &header->loose, name).len;
	const struct text known =
	    add_normal(&header->scratch, first, SAME_NAME);

	return text_equal(known, (struct text){ header->scratch.data, len });
}

/*
 * Returns the first column of that name, or NONE. *next is set to the chain
 * that leads to any others.
 */
static size_t
search_name(struct header *header, struct text name, const size_t **next)
{
	size_t column = search(header, &header->exact, name);

	*next = column != NONE ? header->exact.next : header->loose.next;
	if (column == NONE)
		column = search(header, &header->loose, name);
	return column == NONE && is_commented_first(header, name) ? 0 : column;
}

static size_t
search_position(const struct header *header, struct text name)
{
	size_t position;

	name = trim_spaces(name);
	text_take(&name, "@");
	return text_to_size(name, &position) && position >= 1 &&
		position <= header->count ?
	    position - 1 :
	    NONE;
}

void
header_set(struct header *header, const struct row *row)
{
	header->count = row->count;
	header->named = header->may_be_position = false;
	header->has_file_column = header->not_utf8 = false;
	header->bytes.len = 0;
	buffer_add(&header->bytes, buffer_text(&row->text));
	header->names =
	    reallocate(header->names, row->count, sizeof(struct text));
	header->used = reallocate(header->used, row->count, sizeof(bool));
	for (size_t i = 0, start = 0; i < row->count; start = row->ends[i++]) {
		header->names[i] = text_head(
		    buffer_since(&header->bytes, start), row->ends[i] - start);
		header->not_utf8 |= !utf8_is_valid(header->names[i]);
		header->used[i] = false;
	}
	build_index(header, &header->exact);
	build_index(header, &header->loose);
}

bool
header_complain(struct header *header, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(header->complaint, sizeof(header->complaint), format, args);
	va_end(args);
	return false;
}

const char *
header_listing(struct header *header)
{
	struct buffer *const out = &header->scratch;
	size_t i;

	out->len = 0;
	for (i = 0; i < header->count && out->len < LISTED_BYTES; i++)
		buffer_printf(
		    out, "%s\"%s\"", i > 0 ? ", " : "", SHOW(header->names[i]));
	if (i < header->count)
		buffer_printf(out, " and %zu more", header->count - i);
	return buffer_string(out);
}

static bool
is_word_byte(char c)
{
	return (c & 0x80) != 0 || is_digit(c) || (c >= 'a' && c <= 'z');
}

bool
holds_word(struct text name, struct text word)
{
	for (size_t at = 0; word.len > 0 && at + word.len <= name.len; at++)
		if ((at == 0 || !is_word_byte(name.data[at - 1])) &&
		    (at + word.len == name.len ||
			!is_word_byte(name.data[at + word.len])) &&
		    memcmp(name.data + at, word.data, word.len) == 0)
			return true;
	return false;
}

/*
 * Picks a column to suggest: the shortest name that holds `name` as a word, or
 * else the nearest by edit distance. Returns NONE if no name is close.
 */
static size_t
nearest_column(struct header *header, struct text name)
{
	const struct text wanted = index_key(header, &header->loose, name);
	size_t nearest = NONE, min = SIZE_MAX, shortest = SIZE_MAX;

	for (uint32_t id = header->loose.names.count; id-- > 0;) {
		const struct text known = keyset_key(&header->loose.names, id);
		const size_t distance = edit_distance(wanted, known);

		if (known.len < shortest && holds_word(known, wanted)) {
			shortest = known.len;
			min = 0;
			nearest = header->loose.first[id];
		} else if (distance < min &&
		    3 * distance <=
			2 * MIN(MAX(wanted.len, known.len), COMPARED_BYTES)) {
			min = distance;
			nearest = header->loose.first[id];
		}
	}
	return nearest;
}

static bool
is_range_of_names(
    struct header *header, struct text name, size_t *from, size_t *to)
{
	const size_t *next;

	for (size_t i = 1; i + 1 < name.len; i++)
		if (name.data[i] == '-' &&
		    (*from = search_name(header, text_head(name, i), &next)) !=
			NONE &&
		    (*to = search_name(
			 header, text_after(name, i + 1), &next)) != NONE &&
		    *from < *to)
			return true;
	return false;
}

static bool
complain_unknown(struct header *header, struct text name)
{
	const size_t nearest = nearest_column(header, name);
	char guess[300] = "";
	size_t from, to;

	if ((header->not_utf8 && !text_is_ascii(name)) ||
	    text_has(buffer_text(&header->bytes), '\0'))
		return header_complain(header,
		    "no column \"%s\", and the header "
		    "is not UTF-8; name its encoding with --encoding",
		    SHOW(name));
	if (is_range_of_names(header, name, &from, &to))
		snprintf(guess, sizeof(guess),
		    " (a range takes positions, here %zu-%zu)", from + 1,
		    to + 1);
	else if (nearest != NONE)
		snprintf(guess, sizeof(guess), " (did you mean \"%s\"?)",
		    SHOW(header->names[nearest]));
	return header_complain(header, "no column \"%s\"%s; the header has %s",
	    SHOW(name), guess, header_listing(header));
}

size_t
header_column_named(struct header *header, struct text name)
{
	const size_t *next;

	return search_name(header, name, &next);
}

bool
header_has_name(struct header *header, struct text name)
{
	return header_column_named(header, name) != NONE;
}

bool
header_knows(struct header *header, struct text name)
{
	return header_has_name(header, name) ||
	    search_position(header, name) != NONE;
}

static bool
is_file_column(const struct header *header, size_t column)
{
	return header->has_file_column && column == header->count - 1;
}

bool
header_find(struct header *header, struct text name, size_t *column)
{
	const size_t position = search_position(header, name);
	const size_t *next;

	*column = position != NONE && name.data[0] == '@' ?
	    NONE :
	    search_name(header, name, &next);
	if (*column != NONE && next[*column] != NONE)
		return header_complain(header,
		    "\"%s\" fits both column %zu and column %zu; write @%zu or @%zu",
		    SHOW(name), *column + 1, next[*column] + 1, *column + 1,
		    next[*column] + 1);
	if (*column != NONE) {
		header->named |= !is_file_column(header, *column);
		header->may_be_position |= position != NONE;
	} else if ((*column = position) == NONE)
		return complain_unknown(header, name);
	header->used[*column] = true;
	return true;
}

void
header_use_all(struct header *header)
{
	for (size_t i = 0; i < header->count; i++)
		header->used[i] = true;
}

struct text
add_unique_name(struct keyset *taken, struct text name, enum normal_form form)
{
	const uint32_t known = taken->count;
	struct buffer unique = { 0 }, normal = { 0 };

	buffer_add(&unique, name);
	for (size_t tries = 2;; tries++, normal.len = 0) {
		const struct text key =
		    add_normal(&normal, buffer_text(&unique), form);

		if (keyset_add(taken, key, keyset_hash(key)) == known)
			break;
		unique.len = name.len;
		/* Jump ahead, lest many equal names take quadratic time. */
		buffer_printf(
		    &unique, "_%zu", tries < 100 ? tries : tries + known);
	}
	buffer_free(&normal);
	return buffer_text(&unique);
}

void
make_names_unique(struct text *names, size_t count, enum normal_form form)
{
	bool *const repeats = allocate(count, sizeof(*repeats));
	struct keyset taken = { 0 };
	struct buffer normal = { 0 };

	for (size_t i = 0; i < count; i++, normal.len = 0) {
		const struct text key = add_normal(&normal, names[i], form);
		const uint32_t known = taken.count;

		repeats[i] = keyset_add(&taken, key, keyset_hash(key)) < known;
	}
	for (size_t i = 0; i < count; i++)
		if (repeats[i])
			names[i] = add_unique_name(&taken, names[i], form);
	buffer_free(&normal);
	keyset_free(&taken);
	free(repeats);
}

bool
header_match(struct header *later, struct header *first, size_t *fields)
{
	for (uint32_t id = first->exact.names.count; id-- > 0;) {
		const struct text name = keyset_key(&first->exact.names, id);
		const size_t *next;
		size_t field = search_name(later, name, &next);

		/* Columns that share a name pair off in order. */
		for (size_t column = first->exact.first[id]; column != NONE;
		     column = first->exact.next[column]) {
			const size_t spare = field == NONE ? NONE : next[field];

			if (first->used[column] && field == NONE)
				return complain_unknown(later, name);
			if (first->used[column] && spare != NONE &&
			    first->exact.next[column] == NONE)
				return header_complain(later,
				    "\"%s\" fits both column %zu and column %zu; rename one",
				    SHOW(name), field + 1, spare + 1);
			later->named |= first->used[column] &&
			    !is_file_column(first, column);
			fields[column] = field;
			field = spare;
		}
	}
	return true;
}
