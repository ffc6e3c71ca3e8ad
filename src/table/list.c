#include "table/list.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "table/options.h"
#include "value/unicode.h"

bool
split_list(struct parser *parser, const char *list)
{
	struct text rest = text_of(list);

	/* A name may hold a line end, so only the last one ends the list. */
	parser_start(parser, ",", true, GREATEST_MAX_ROW);
	parser->classes['\n'] = parser->classes['\r'] = 0;
	if (parser_feed(parser, &rest) != PARSED_NOTHING ||
	    parser->state == IN_QUOTES)
		return false;
	rest = text_of(",");
	parser_feed(parser, &rest);
	return parser->row.broken == NONE && parser->row.count > 0;
}

size_t
take_suffix(struct text *word, const char *const *suffixes)
{
	for (size_t i = 0; suffixes != NULL && suffixes[i] != NULL; i++) {
		struct text rest = *word;

		if (text_take_end(&rest, suffixes[i]) &&
		    text_take_end(&rest, ":")) {
			*word = rest;
			return i;
		}
	}
	return NONE;
}

void
list_add(struct list *list, struct header *header, size_t column)
{
	ENLARGE(list->items, list->capacity, list->count + 1);
	list->items[list->count++] =
	    (struct list_item){ column, header->names[column], 0 };
	header->used[column] = true;
}

bool
list_has(const struct list *list, size_t column)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i].column == column)
			return true;
	return false;
}

/* 2-5 or 3-. */
static bool
parse_range(struct text word, size_t width, size_t *first, size_t *last)
{
	const char *const dash = memchr(word.data, '-', word.len);

	if (dash == NULL || !text_to_size(text_between(word.data, dash), first))
		return false;
	word = text_between(dash + 1, word.data + word.len);
	*last = MAX(width, *first);
	return word.len == 0 || text_to_size(word, last);
}

static bool
add_range(struct list *list, struct header *header, size_t first, size_t last)
{
	if (first == 0 || last < first || last > header->count)
		return header_complain(header,
		    "the range %zu-%zu does not run "
		    "upward within the %zu column%s: %s",
		    first, last, header->count, PLURAL(header->count),
		    header_listing(header));
	for (size_t column = first - 1; column < last; column++)
		list_add(list, header, column);
	return true;
}

/* Only the last * need ever be retried. */
static bool
glob_matches(struct text glob, struct text name)
{
	struct text retry_glob = { 0 }, retry_name = { 0 };

	while (name.len > 0) {
		if (text_take(&glob, "*")) {
			retry_glob = glob;
			retry_name = name;
			continue;
		}
		const uint32_t wanted =
		    glob.len > 0 ? utf8_take(&glob) : UINT32_MAX;

		if (utf8_take(&name) == wanted || wanted == '?')
			continue;
		if (retry_glob.data == NULL)
			return false;
		utf8_take(&retry_name);
		glob = retry_glob;
		name = retry_name;
	}
	while (text_take(&glob, "*"))
		continue;
	return glob.len == 0;
}

static bool
add_matches(struct list *list, struct header *header, struct text glob,
    enum likeness likeness)
{
	const size_t before = list->count;
	struct buffer pattern = { 0 }, name = { 0 };

	add_normal(&pattern, glob, likeness);
	for (size_t i = 0; i < header->count; i++, name.len = 0)
		if (glob_matches(buffer_text(&pattern),
			add_normal(&name, header->names[i], likeness)))
			list_add(list, header, i);
	buffer_free(&pattern);
	buffer_free(&name);
	header->named |= list->count > before && !text_is(glob, "*");
	return list->count > before;
}

static bool
add_columns(struct list *list, struct header *header, struct text word)
{
	size_t first, last;

	if (!header_knows(header, word)) {
		if (parse_range(word, header->count, &first, &last)) {
			list->plural = true;
			return add_range(list, header, first, last);
		}
		if (text_has_any(word, "*?") &&
		    (add_matches(list, header, word, SAME_TEXT) ||
			add_matches(list, header, word, SAME_NAME))) {
			list->plural = true;
			return true;
		}
	}
	if (!header_find(header, word, &first))
		return false;
	list_add(list, header, first);
	return true;
}

/* Takes suffixes only until what is left names a column. */
static unsigned
take_suffixes(
    struct header *header, struct text *word, const char *const *suffixes)
{
	unsigned found = 0;
	size_t suffix;

	while (!header_knows(header, *word) &&
	    (suffix = take_suffix(word, suffixes)) != NONE)
		found |= 1U << suffix;
	return found;
}

static bool
complain_of_suffix(
    struct header *header, struct text word, const char *const *suffixes)
{
	struct buffer known = { 0 };
	size_t len = word.len;

	while (len > 0 && word.data[len - 1] != ':')
		len--;
	if (suffixes == NULL || len == 0 ||
	    !header_knows(header, text_head(word, len - 1)))
		return false;
	for (size_t i = 0; suffixes[i] != NULL; i++)
		buffer_printf(&known, " :%s", suffixes[i]);
	header_complain(header, "\"%s\" has an unknown ending; use one of%s",
	    SHOW(word), buffer_string(&known));
	buffer_free(&known);
	return false;
}

bool
list_add_word(struct list *list, struct header *header, struct text word,
    const struct list_syntax *syntax)
{
	const char *const *const suffixes =
	    syntax != NULL ? syntax->suffixes : NULL;
	const size_t before = list->count;
	struct text old = word, renamed = { 0 };
	unsigned found = take_suffixes(header, &old, suffixes);
	const char *const equals = memchr(word.data, '=', word.len);

	if (syntax != NULL && syntax->renames && equals != NULL &&
	    !header_knows(header, old)) {
		renamed = text_between(word.data, equals);
		old = text_after(word, renamed.len + 1);
		found = take_suffixes(header, &old, suffixes);
	}
	if (!add_columns(list, header, old))
		return complain_of_suffix(header, old, suffixes);
	if (renamed.data != NULL && list->count != before + 1)
		return header_complain(header,
		    "\"%s\" gives one name to %zu "
		    "columns; rename each by itself",
		    SHOW(word), list->count - before);
	if (renamed.data != NULL)
		list->items[before].name = renamed;
	for (size_t i = before; i < list->count; i++)
		list->items[i].suffixes = found;
	return true;
}

bool
list_bind(struct list *list, struct header *header, const char *text,
    const struct list_syntax *syntax)
{
	const struct row *const words = &list->words.row;

	list->count = 0;
	list->plural = false;
	if (text == NULL)
		return true;
	if (header_knows(header, text_of(text)))
		return add_columns(list, header, text_of(text));
	if (!split_list(&list->words, text))
		return header_complain(header,
		    "\"%s\" is no list of columns; "
		    "separate names by commas, and quote them as in CSV",
		    SHOW(text_of(text)));
	list->plural = words->count > 1;
	for (size_t i = 0; i < words->count; i++)
		if (!list_add_word(list, header, row_cell(words, i), syntax))
			return false;
	return true;
}

bool
list_bind_one(struct list *list, struct header *header, const char *text,
    const char *option)
{
	return list_bind(list, header, text, NULL) &&
	    (list->count <= 1 ||
		header_complain(header,
		    "%s takes one column, and \"%s\" names %zu", option,
		    SHOW(text_of(text)), list->count));
}

size_t
count_unused(const struct header *header)
{
	size_t count = 0;

	for (size_t i = 0; i < header->count; i++)
		count += !header->used[i];
	return count;
}

void
list_add_unused(struct list *list, struct header *header)
{
	size_t column = 0;

	while (header->used[column])
		column++;
	list_add(list, header, column);
}

bool
list_complete_pair(struct list *first, struct list *second,
    struct header *header, const char *options)
{
	const size_t lacking =
	    (size_t)(first->count == 0) + (second->count == 0);

	if (lacking > 0 && count_unused(header) != lacking)
		return header_complain(header,
		    "name the columns with %s; the header has %s", options,
		    header_listing(header));
	if (first->count == 0)
		list_add_unused(first, header);
	if (second->count == 0)
		list_add_unused(second, header);
	return true;
}
