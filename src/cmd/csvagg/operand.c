/*
 * The AGGREGATES operands. They are split into items once. Binding expands each
 * word into a call for every column that it names.
 */

#include <unistd.h>

#include "cli/habits.h"
#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"

/* [NAME=]FUNCTION:COLUMNS, or [NAME=]FORMULA. */
static struct aggregate_item {
	struct aggregate_call call; /* a template; no function for a formula */
	struct text rest;           /* the columns, or the formula */
} * items;
static size_t item_count, item_capacity;
static bool plural; /* a range or a glob was given */

/*
 * Removes the text through the first `byte`, and returns what preceded that
 * byte. Takes the whole text if the byte is absent.
 */
static struct text
take_through(struct text *word, char byte)
{
	const char *const found = memchr(word->data, byte, word->len);
	const struct text before =
	    found != NULL ? text_between(word->data, found) : *word;

	*word = text_after(*word, before.len + (found != NULL));
	return before;
}

static _Noreturn void
refuse_word(struct text word)
{
	static struct buffer names;

	refuse_early_file(text_copy(word).data, "the aggregates");
	for (const struct metric *f = functions; f->name != NULL; f++)
		buffer_printf(&names, "%s%s",
		    f == functions        ? "" :
			f[1].name != NULL ? ", " :
					    " or ",
		    strcmp(f->name, "p90") == 0 ? "p0 to p100" : f->name);
	die_usage(
	    "unknown aggregate \"%s\"; write count, or FUNCTION(COLUMN) with %s",
	    SHOW(word), buffer_string(&names));
}

static bool
parse_word(struct text whole, struct aggregate_item *w)
{
	struct text start = whole;

	*w = (struct aggregate_item){ .call.argument.column = NONE,
		.rest = whole };
	/* In sum:a=b, the = belongs to the column's name. */
	if (!find_aggregate(take_through(&start, ':'), &w->call) &&
	    text_has(whole, '='))
		w->call.name = take_through(&w->rest, '=');
	const bool has_column = text_has(w->rest, ':');
	const struct text function = take_through(&w->rest, ':');

	if (has_column)
		return find_aggregate(function, &w->call);
	w->call.function = &row_count;
	return text_is_word(trim_spaces(function), row_count.name);
}

/* Returns the length of any NAME= that starts a formula. sum(a=1) has none. */
static size_t
name_length(struct text text)
{
	size_t open = 0;

	for (size_t i = 0; i < text.len && !is_one_of(text.data[i], "<>!,");
	     i++) {
		if (text.data[i] == '=')
			return open == 0 && i > 0 ? i + 1 : 0;
		if (text.data[i] == '(' && (i == 0 || text.data[i - 1] != ' '))
			break;
		open = open + (text.data[i] == '(') - (text.data[i] == ')');
	}
	return 0;
}

/* A formula has a bracket before any colon or comma. */
static bool
starts_formula(struct text text)
{
	struct aggregate_item word;
	struct text rest = text;

	if (parse_word(take_through(&rest, ','), &word))
		return false;
	for (size_t i = name_length(text);
	     i < text.len && !is_one_of(text.data[i], ":,"); i++)
		if (text.data[i] == '(')
			return true;
	return false;
}

static struct aggregate_item
parse_item(struct text whole)
{
	struct aggregate_item item;

	if (parse_word(whole, &item))
		return item;
	if (!starts_formula(whole))
		refuse_word(whole);
	const size_t len = name_length(whole);

	item = (struct aggregate_item){ .rest = trim_spaces(
					    text_after(whole, len)) };
	if (len > 0)
		item.call.name = trim_spaces(text_head(whole, len - 1));
	return item;
}

/* Puts CSV quotes round each formula, whose commas do not end the item. */
static const char *
quote_formulas(struct buffer *out, struct text rest)
{
	while (rest.len > 0) {
		size_t len = 0;

		if (rest.data[0] != '"' && starts_formula(rest)) {
			/*
			 * A stray bracket stays in, for the parser to report.
			 */
			for (len = name_length(rest);
			     len < rest.len && rest.data[len] != ',';)
				len += MAX(
				    argument_length(text_after(rest, len)), 1);
			buffer_add_quoted(out, text_head(rest, len));
		} else {
			for (bool quoted = false; len < rest.len &&
			     (quoted || rest.data[len] != ',');
			     len++)
				quoted ^= rest.data[0] == '"' &&
				    rest.data[len] == '"';
			buffer_add(out, text_head(rest, len));
		}
		rest = text_after(rest, len);
		buffer_repeat(out, ",", text_take(&rest, ","));
	}
	return buffer_string(out);
}

void
operand_add(const char *operand)
{
	struct parser *const list = allocate(1, sizeof(*list));
	struct buffer quoted = { 0 };

	usage_if(!split_list(list, quote_formulas(&quoted, text_of(operand))),
	    "separate the aggregates by commas, and quote them as in CSV");
	ENLARGE(items, item_capacity, item_count + list->row.count);
	for (size_t i = 0; i < list->row.count; i++)
		items[item_count++] = parse_item(row_cell(&list->row, i));
	buffer_free(&quoted);
}

/* A missing file such as "data (1).csv" should be reported as a file. */
bool
looks_like_aggregates(const char *operand)
{
	struct text text = text_of(operand), rest = text;
	struct aggregate_item word;

	if (access(operand, F_OK) == 0 || text_starts(text, "/") ||
	    text_starts(text, "./"))
		return false;
	text_take(&rest, "\"");
	return parse_word(take_through(&rest, ','), &word) ||
	    (starts_formula(text) && strstr(operand, ").") == NULL);
}

/*
 * Removes the second column from the end of Y:X, and binds it. Either name may
 * contain colons, so X is the longest suffix that the header knows, or else the
 * shortest.
 */
static bool
take_partner(struct header *header, struct aggregate_item *w)
{
	static struct list partner;
	const char *const name = w->call.function->name;
	struct text rest = w->rest;

	if (!text_has(rest, ':') || header_has_name(header, rest))
		return header_complain(
		    header, "%s takes two columns, as in %s:Y:X", name, name);
	do
		take_through(&rest, ':');
	while (text_has(rest, ':') && !header_knows(header, rest));
	w->rest.len -= rest.len + 1;
	partner.count = 0;
	if (!list_add_word(&partner, header, rest, NULL))
		return false;
	w->call.partner.column = partner.items[0].column;
	return partner.count == 1 ||
	    header_complain(header,
		"the second argument of %s must be one column, but \"%s\" names %zu",
		name, SHOW(rest), partner.count);
}

/* Replaces the complaint about sum:qty*price with the way to write that. */
static bool
suggest_call(struct header *header, const struct aggregate_item *w)
{
	struct program trial = { .tentative = true };
	char complaint[MESSAGE_SIZE];

	memcpy(complaint, header->complaint, sizeof(complaint));
	program_add(&trial, w->rest, w->rest);
	if (!program_bind(&trial, header) ||
	    result_node(&trial, 0)->kind != NODE_CALL ||
	    result_node(&trial, 0)->column == NONE)
		return header_complain(header, "%s", complaint);
	return header_complain(header,
	    "\"%s\" is no column; to calculate, write '%s(%s)'", SHOW(w->rest),
	    SHOW(w->call.spelling), SHOW(w->rest));
}

static bool
bind_word(struct header *header, struct aggregate_item w)
{
	static struct list columns;

	if ((w.call.function->traits & TAKES_PAIRS) &&
	    !take_partner(header, &w))
		return false;
	if (w.call.function == &row_count) {
		calls_add(header, w.call);
		return true;
	}
	columns.count = 0;
	if (!list_add_word(&columns, header, w.rest, NULL))
		return suggest_call(header, &w);
	usage_if(w.call.name.data != NULL && columns.count > 1,
	    "NAME= names the aggregate of one column only");
	for (size_t i = 0; i < columns.count; i++) {
		w.call.argument.column = columns.items[i].column;
		calls_add(header, w.call);
	}
	plural |= columns.plural;
	return true;
}

bool
operands_bind(struct header *header)
{
	calls.count = 0;
	for (const struct aggregate_item *item = items;
	     item < items + item_count; item++)
		if (item->call.function != NULL ?
			!bind_word(header, *item) :
			!formula_bind(header, item->call.name, item->rest))
			return false;
	return true;
}

bool
operand_is_single(void)
{
	return item_count == 1 && !plural;
}
