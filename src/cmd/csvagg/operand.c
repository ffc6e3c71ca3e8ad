/*
 * The AGGREGATES operand. Its words are parsed once. Binding expands each word
 * into a call for every column that it names, and each call becomes an output
 * column.
 */

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"

#define MAX_PERCENT_DECIMALS 15

struct aggregate_call {
	const struct metric *function;
	struct text name; /* the heading; `data` is NULL until it is known */
	struct number percent;  /* the NN of pNN, or missing */
	size_t column, partner; /* `column` is NONE for a bare count */
};

/* [NAME=]FUNCTION:COLUMNS as written. `call` is the template for its calls. */
static struct aggregate_word {
	struct aggregate_call call;
	struct text function, columns;
} * words;
static size_t word_count;

static struct aggregate_call *calls;
static size_t count, capacity;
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

static bool
parse_percentile(struct text name, struct number *percent)
{
	struct numeral numeral;

	if (!text_take_word(&name, "p") ||
	    !numeral_parse_plain(name, &numeral) || !is_digit(name.data[0]) ||
	    numeral.scale < 0 || numeral.scale > MAX_PERCENT_DECIMALS)
		return false;
	*percent = number_from_numeral(&numeral);
	return number_compare(*percent, number_whole(100)) <= 0;
}

static bool
find_function(struct text name, struct aggregate_call *a)
{
	if (parse_percentile(name, &a->percent))
		name = text_of("p90");

	for (a->function = functions; a->function->name != NULL; a->function++)
		if (text_is_word(name, a->function->name))
			return true;
	return false;
}

static _Noreturn void
refuse_word(struct text word)
{
	static struct buffer names;

	for (const struct metric *f = functions; f->name != NULL; f++)
		buffer_printf(&names, "%s%s",
		    f == functions        ? "" :
			f[1].name != NULL ? ", " :
					    " or ",
		    strcmp(f->name, "p90") == 0 ? "p0 to p100" : f->name);
	die_usage(
	    "unknown aggregate \"%s\"; write count, or FUNCTION:COLUMN with %s",
	    SHOW(word), buffer_string(&names));
}

static struct aggregate_word
parse_word(struct text whole)
{
	struct aggregate_word w = { .call.column = NONE, .columns = whole };
	struct text start = whole;

	/* In sum:a=b, the = belongs to the column's name. */
	if (!find_function(take_through(&start, ':'), &w.call) &&
	    text_has(whole, '='))
		w.call.name = take_through(&w.columns, '=');
	const bool has_column = text_has(w.columns, ':');

	w.function = take_through(&w.columns, ':');
	if (!has_column && text_is_word(w.function, row_count.name))
		w.call.function = &row_count;
	else if (!has_column || !find_function(w.function, &w.call))
		refuse_word(whole);
	return w;
}

void
operand_parse(const char *operand)
{
	static struct parser list;

	usage_if(!split_list(&list, operand),
	    "separate the aggregates by commas, and quote them as in CSV");
	words = allocate(word_count = list.row.count, sizeof(*words));
	for (size_t i = 0; i < word_count; i++)
		words[i] = parse_word(row_cell(&list.row, i));
}

/*
 * Whether an earlier call pairs the same column under the same function, as in
 * corr:y:a,corr:y:b. The later heading must then name its partner too.
 */
static bool
has_other_partner(const struct aggregate_call *a)
{
	if (!(a->function->traits & TAKES_PAIRS))
		return false;
	for (size_t i = 0; i < count; i++)
		if (calls[i].function == a->function &&
		    calls[i].column == a->column)
			return true;
	return false;
}

/* Adds a call. Its default heading is COLUMN_FUNCTION, as in price_sum. */
static void
add_call(
    const struct header *header, const struct aggregate_word *w, size_t column)
{
	struct aggregate_call a = w->call;
	struct buffer name = { 0 };

	a.column = column;
	if (a.name.data == NULL && column == NONE)
		a.name = text_of(a.function->name);
	if (a.name.data == NULL) {
		buffer_add(&name, header->names[column]);
		buffer_add_byte(&name, '_');
		if (has_other_partner(&a)) {
			buffer_add(&name, header->names[a.partner]);
			buffer_add_byte(&name, '_');
		}
		buffer_add(&name, w->function);
		a.name = buffer_text(&name);
	}
	ENLARGE(calls, capacity, count + 1);
	calls[count++] = a;
}

/*
 * Removes the second column from the end of Y:X, and binds it. Either name may
 * contain colons, so X is the longest suffix that the header knows, or else the
 * shortest.
 */
static bool
take_partner(struct header *header, struct aggregate_word *w)
{
	static struct list partner;
	const char *const name = w->call.function->name;
	struct text rest = w->columns;

	if (!text_has(rest, ':') || header_has_name(header, rest))
		return header_complain(
		    header, "%s takes two columns, as in %s:Y:X", name, name);
	do
		take_through(&rest, ':');
	while (text_has(rest, ':') && !header_knows(header, rest));
	w->columns.len -= rest.len + 1;
	partner.count = 0;
	if (!list_add_word(&partner, header, rest, NULL))
		return false;
	w->call.partner = partner.items[0].column;
	return partner.count == 1 ||
	    header_complain(header,
		"the second column of %s is one, and \"%s\" names %zu", name,
		SHOW(rest), partner.count);
}

static bool
bind_word(struct header *header, struct aggregate_word w)
{
	static struct list columns;

	if ((w.call.function->traits & TAKES_PAIRS) &&
	    !take_partner(header, &w))
		return false;
	if (w.call.function == &row_count) {
		add_call(header, &w, NONE);
		return true;
	}
	columns.count = 0;
	if (!list_add_word(&columns, header, w.columns, NULL))
		return false;
	usage_if(w.call.name.data != NULL && columns.count > 1,
	    "NAME= names the aggregate of one column only");
	for (size_t i = 0; i < columns.count; i++)
		add_call(header, &w, columns.items[i].column);
	plural |= columns.plural;
	return true;
}

bool
operand_bind(struct header *header)
{
	count = 0;
	for (size_t i = 0; i < word_count; i++)
		if (!bind_word(header, words[i]))
			return false;
	return true;
}

bool
operand_has(unsigned traits)
{
	for (size_t i = 0; i < word_count; i++)
		if (words[i].call.function->traits & traits)
			return true;
	return false;
}

bool
operand_is_single(void)
{
	return word_count == 1 && !plural;
}

const struct list *
operand_add_columns(struct summary *s, struct bindings bindings)
{
	static struct list added;
	size_t *const nodes = bindings.nodes;

	for (const struct aggregate_call *a = calls; a < calls + count; a++) {
		if (a->column != NONE)
			nodes[COLUMN] = graph_column(&s->graph, a->column);
		if (a->function->traits & (TAKES_NUMBERS | TAKES_PAIRS))
			nodes[NUMBERS] = graph_numbers(&s->graph, a->column);
		if (a->function->traits & TAKES_PAIRS)
			nodes[PARTNER] = graph_numbers(&s->graph, a->partner);
		struct summary_column *const output =
		    summary_add_column(s, a->function, &bindings);

		output->name = a->name;
		if (a->percent.kind != NUMBER_MISSING)
			output->argument = a->percent;
		if ((a->function->traits & ADDS) &&
		    !list_has(&added, a->column))
			list_add(&added, &s->table.header, a->column);
	}
	return &added;
}
