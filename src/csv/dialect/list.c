/* Parses column lists, and binds them to a header. */

#include "csv/dialect/list.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

/* list_has searches this many items, and finds the rest through `places`. */
#define SHORT_LIST 16

/* What follows a column's name. */
struct found_suffixes {
	unsigned suffixes;
	struct period period;
	bool two_periods;
};

bool
split_list(struct parser *parser, const char *list)
{
	struct text rest = text_of(list);

	/* A name may hold a line end, so treat line ends as ordinary bytes. */
	parser_start(parser, ",", true, MAX_ROW_LIMIT);
	parser->classes['\n'] = parser->classes['\r'] = 0;
	if (parser_feed(parser, &rest) != PARSED_NOTHING ||
	    parser->state == IN_QUOTES)
		return false;
	rest = text_of(",");
	parser_feed(parser, &rest);
	return parser->row.broken == NONE && parser->row.count > 0;
}

/* Removes one :SUFFIX from the end of *word, and returns its index or NONE. */
static size_t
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

/* `places` is never cleared, so an entry counts only if its item agrees. */
static void
index_item(struct list *list, size_t item)
{
	const size_t column = list->items[item].column;

	ENLARGE(list->places, list->places_capacity, column + 1);
	if (list->places[column] >= item ||
	    list->items[list->places[column]].column != column)
		list->places[column] = item;
}

void
list_add(struct list *list, struct header *header, size_t column)
{
	ENLARGE(list->items, list->capacity, list->count + 1);
	list->items[list->count++] =
	    (struct list_item){ column, header->names[column] };
	header->used[column] = true;
	if (list->count > SHORT_LIST)
		index_item(list, list->count - 1);
}

bool
list_has(const struct list *list, size_t column)
{
	for (size_t i = 0; i < MIN(list->count, SHORT_LIST); i++)
		if (list->items[i].column == column)
			return true;
	return column < list->places_capacity &&
	    list->places[column] < list->count &&
	    list->items[list->places[column]].column == column;
}

/* A range such as 2-5 or 3-, as written and as positions counted from 1. */
struct column_range {
	struct text from, to;
	size_t first, last;
};

static bool
parse_range(struct text word, size_t width, struct column_range *range)
{
	const char *const dash = memchr(word.data, '-', word.len);

	if (dash == NULL)
		return false;
	range->from = text_between(word.data, dash);
	range->to = text_after(word, range->from.len + 1);
	if (!text_to_size(range->from, &range->first))
		return false;
	range->last = MAX(width, range->first);
	return range->to.len == 0 || text_to_size(range->to, &range->last);
}

static bool
add_between(struct list *list, struct header *header, size_t first, size_t last)
{
	for (size_t column = first; column <= last; column++)
		list_add(list, header, column);
	return true;
}

/* Adds a range of names, such as 1960-2015 where each year has a column. */
static bool
add_named_range(
    struct list *list, struct header *header, struct column_range range)
{
	size_t first, last = header->count - 1;

	if (!header_find(header, range.from, &first) ||
	    (range.to.len > 0 && !header_find(header, range.to, &last)))
		return false;
	if (last < first)
		return header_complain(header,
		    "column \"%s\" comes after \"%s\"; write the range the other way",
		    SHOW(range.from), SHOW(range.to));
	return add_between(list, header, first, last);
}

static bool
add_range(struct list *list, struct header *header, struct column_range range)
{
	if (range.first >= 1 && range.first <= range.last &&
	    range.last <= header->count)
		return add_between(
		    list, header, range.first - 1, range.last - 1);
	if (header_has_name(header, range.from) &&
	    (header_has_name(header, range.to) ||
		!header_knows(header, range.to)))
		return add_named_range(list, header, range);
	return header_complain(header,
	    "the range %zu-%zu does not run upward within the %zu column%s: %s",
	    range.first, range.last, header->count, PLURAL(header->count),
	    header_listing(header));
}

/* Matches * and ?. On a mismatch, only the most recent * need be retried. */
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
    enum normal_form form)
{
	const size_t before = list->count;
	struct buffer pattern = { 0 }, name = { 0 };

	add_normal(&pattern, glob, form);
	for (size_t i = 0; i < header->count; i++, name.len = 0)
		if (glob_matches(buffer_text(&pattern),
			add_normal(&name, header->names[i], form)))
			list_add(list, header, i);
	buffer_free(&pattern);
	buffer_free(&name);
	header->named |= list->count > before && !text_is(glob, "*");
	return list->count > before;
}

static bool
add_columns(struct list *list, struct header *header, struct text word)
{
	struct column_range range;
	size_t column;

	if (!header_knows(header, word)) {
		if (parse_range(word, header->count, &range)) {
			list->plural = true;
			return add_range(list, header, range);
		}
		if (text_has_any(word, "*?") &&
		    (add_matches(list, header, word, SAME_TEXT) ||
			add_matches(list, header, word, SAME_NAME))) {
			list->plural = true;
			return true;
		}
	}
	if (!header_find(header, word, &column))
		return false;
	list_add(list, header, column);
	return true;
}

/* Divides a word at its last colon, if it has one. */
static bool
split_suffix(struct text word, struct text *stem, struct text *suffix)
{
	size_t len = word.len;

	while (len > 0 && word.data[len - 1] != ':')
		len--;
	if (len == 0)
		return false;
	*stem = text_head(word, len - 1);
	*suffix = text_after(word, len);
	return true;
}

/* Removes suffixes from *word, stopping as soon as the rest names a column. */
static struct found_suffixes
take_suffixes(
    struct header *header, struct text *word, const struct list_syntax *syntax)
{
	struct found_suffixes found = { 0 };
	struct text stem, suffix;

	while (split_suffix(*word, &stem, &suffix) &&
	    !header_knows(header, *word)) {
		const size_t index = take_suffix(word, syntax->suffixes);
		const struct period later = found.period;

		if (index != NONE)
			found.suffixes |= 1U << index;
		else if (syntax->cuts && period_parse(suffix, &found.period))
			found.two_periods |= is_period(later) &&
			    (later.grain != found.period.grain ||
				later.seconds != found.period.seconds);
		else
			break;
		*word = stem;
	}
	return found;
}

/* Improves the complaint if only the suffix is unknown. Returns false. */
static bool
complain_of_suffix(
    struct header *header, struct text word, const struct list_syntax *syntax)
{
	const char *const *const suffixes = syntax->suffixes;
	struct buffer known = { 0 };
	struct text stem, suffix;

	if ((suffixes == NULL && !syntax->cuts) ||
	    !split_suffix(word, &stem, &suffix) || !header_knows(header, stem))
		return false;
	for (size_t i = 0; suffixes != NULL && suffixes[i] != NULL; i++)
		buffer_printf(&known, " :%s", suffixes[i]);
	for (size_t i = 0; syntax->cuts && period_names[i] != NULL; i++)
		buffer_printf(&known, " :%s", period_names[i]);
	header_complain(header, "\"%s\" has an unknown ending; use one of%s%s",
	    SHOW(word), buffer_string(&known),
	    syntax->cuts ?
		", or a duration in s, min or h that divides a day, such as :5min" :
		"");
	buffer_free(&known);
	return false;
}

bool
list_add_word(struct list *list, struct header *header, struct text word,
    const struct list_syntax *syntax)
{
	static const struct list_syntax plain = { 0 };

	if (syntax == NULL)
		syntax = &plain;
	const size_t before = list->count;
	struct text old = word, renamed = { 0 };
	struct found_suffixes found = take_suffixes(header, &old, syntax);
	const char *const equals = memchr(word.data, '=', word.len);

	if (syntax->renames && equals != NULL && !header_knows(header, old)) {
		renamed = text_between(word.data, equals);
		old = text_after(word, renamed.len + 1);
		found = take_suffixes(header, &old, syntax);
	}
	if (!add_columns(list, header, old))
		return complain_of_suffix(header, old, syntax);
	if (found.two_periods)
		return header_complain(header,
		    "in \"%s\", a column is cut to one period at most",
		    SHOW(word));
	if (renamed.data != NULL && list->count != before + 1)
		return header_complain(header,
		    "\"%s\" gives one name to %zu "
		    "columns; rename each by itself",
		    SHOW(word), list->count - before);
	if (renamed.data != NULL)
		list->items[before].name = renamed;
	for (size_t i = before; i < list->count; i++) {
		list->items[i].suffixes = found.suffixes;
		list->items[i].period = found.period;
	}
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

	assert(count_unused(header) > 0);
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
