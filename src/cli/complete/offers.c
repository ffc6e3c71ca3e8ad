/*
 * Lists the completions for each kind of option value and operand. Throughout,
 * `item` is the part of the typed word that an offer replaces.
 */

#include "cli/complete/parts.h"
#include "lib/date/period.h"
#include "lib/unicode/unicode.h"
#include "query/filter/filter.h"

/* What may follow a column. Several offers keep the shell's quote open. */
static const char *const arithmetic[] = { "+", "-", "*", "/", NULL };
static const char *const equals[] = { "=", NULL };

/* Appends a column's name, with the quoting that it or `item` calls for. */
typedef void quoter(struct buffer *, struct text name, struct text item);

static void
add_offer(
    struct offers *offers, struct text item, struct text word, const char *help)
{
	buffer_add(&offers->lines, text_between(offers->typed.data, item.data));
	buffer_add(&offers->lines, word);
	if (help != NULL)
		buffer_printf(&offers->lines, "\t%s", help);
	buffer_add_byte(&offers->lines, '\n');
	offers->count++;
}

void
offer(
    struct offers *offers, struct text item, struct text word, const char *help)
{
	if (word.len >= item.len && text_equal(text_head(word, item.len), item))
		add_offer(offers, item, word, help);
}

static bool
starts_in_any_case(struct text word, struct text item)
{
	static struct buffer a, b;

	a.len = b.len = 0;
	return word.len >= item.len &&
	    text_equal(add_normal(&a, text_head(word, item.len), SAME_LETTERS),
		add_normal(&b, item, SAME_LETTERS));
}

/* Returns what follows the last of `bytes` in `text`, or else all of `text`. */
static struct text
after_last(struct text text, const char *bytes)
{
	size_t len = text.len;

	while (len > 0 && !text_has(text_of(bytes), text.data[len - 1]))
		len--;
	return text_after(text, len);
}

/* Returns the last of csvagg's items, whose calls may hold commas. */
static struct text
last_aggregate(struct text list)
{
	size_t len;

	while ((len = argument_length(list)) < list.len)
		list = text_after(list, len + 1);
	return list;
}

/* Returns the last item of a comma-separated list that may have CSV quotes. */
static struct text
last_item(struct text list)
{
	size_t start = 0;
	bool quoted = false;

	for (size_t i = 0; i < list.len; i++) {
		quoted ^= list.data[i] == '"';
		if (!quoted && list.data[i] == ',')
			start = i + 1;
	}
	return text_after(list, start);
}

static void
offer_choices(struct offers *offers, struct text item,
    const char *const *choices, const char *after)
{
	struct buffer word = { 0 };

	for (; choices != NULL && *choices != NULL; choices++, word.len = 0) {
		buffer_printf(&word, "%s%s", *choices, after);
		offer(offers, item, buffer_text(&word), NULL);
	}
	buffer_free(&word);
}

static void
quote_nothing(struct buffer *out, struct text name, struct text item)
{
	(void)item;
	buffer_add(out, name);
}

static void
quote_for_list(struct buffer *out, struct text name, struct text item)
{
	if (text_starts(item, "\"") || text_has_any(name, ",\""))
		buffer_add_quoted(out, name);
	else
		buffer_add(out, name);
}

static void
quote_for_expression(struct buffer *out, struct text name, struct text item)
{
	const bool braced = text_starts(item, "{") || is_digit(name.data[0]) ||
	    name.data[0] == '.' ||
	    text_has_any(name, " !\"#$%&'()*+,-/:;<=>?[\\]^`{|}~");

	buffer_repeat(out, "{", braced);
	for (size_t i = 0; i < name.len; i++) {
		buffer_repeat(out, "}", name.data[i] == '}');
		buffer_add_byte(out, name.data[i]);
	}
	buffer_repeat(out, "}", braced);
}

/*
 * Offers the columns that start with `item`, in any letter case. If just one
 * fits and `endings` is not NULL, offers that column with each ending.
 */
static void
offer_columns(struct offers *offers, struct text item, quoter *quote,
    const char *const *endings)
{
	const struct keyset *const names = offers->columns();
	const size_t start = offers->lines.len, before = offers->count;
	struct buffer word = { 0 };
	uint32_t last = 0;

	for (uint32_t id = 0; id < names->count; id++, word.len = 0) {
		quote(&word, keyset_key(names, id), item);
		if (starts_in_any_case(buffer_text(&word), item)) {
			add_offer(offers, item, buffer_text(&word), NULL);
			offers->columns_fitting++;
			last = id;
		}
	}
	if (endings != NULL && offers->count == before + 1) {
		offers->lines.len = start;
		offers->count = before;
		for (; *endings != NULL; endings++, word.len = 0) {
			quote(&word, keyset_key(names, last), item);
			buffer_add_string(&word, *endings);
			add_offer(offers, item, buffer_text(&word), NULL);
		}
	}
	buffer_free(&word);
}

/* A number may start a duration, such as 5min. */
static void
offer_durations(struct offers *offers, struct text cut)
{
	static const char *const units[] = { "s", "min", "h" };
	const int digits = (int)strspn(cut.data, "0123456789");
	struct buffer word = { 0 };
	struct period period;

	for (size_t i = 0; i < LENGTH(units); i++, word.len = 0) {
		buffer_printf(&word, "%.*s%s", digits, cut.data, units[i]);
		if (period_parse(buffer_text(&word), &period))
			offer(offers, cut, buffer_text(&word), NULL);
	}
	buffer_free(&word);
}

/* Completes COLUMN, NAME=COLUMN or COLUMN:SUFFIX. */
static void
offer_list_item(
    struct offers *offers, struct text item, const char *const *suffixes)
{
	const struct text old = after_last(item, "=");

	offer_columns(offers, item, quote_for_list, NULL);
	if (offers->count == 0 && old.len < item.len)
		offer_columns(offers, old, quote_for_list, NULL);
	if (offers->count > 0 || !text_has(item, ':'))
		return;
	offer_choices(offers, after_last(item, ":"), suffixes, "");
	if (is_choice(suffixes, period_names[0]))
		offer_durations(offers, after_last(item, ":"));
}

/* Lists the operators. Two columns cannot be compared as patterns. */
static const char *const *
operator_signs(bool with_patterns)
{
	static struct words signs;

	signs.count = 0;
	for (const struct condition_operator *op = condition_operators;
	     op->sign != NULL; op++)
		if (!op->alias &&
		    (with_patterns || op->family != OPERATOR_PATTERN))
			add_word(&signs, op->sign);
	add_word(&signs, NULL);
	return signs.items;
}

static void
offer_functions(struct offers *offers, struct text item, bool across_rows)
{
	for (const struct function *f = expression_functions; f->name != NULL;
	     f++)
		if (f->signature != NULL &&
		    (across_rows || f->reach == REACH_ROW) &&
		    f == find_function(text_of(f->name)))
			offer_choices(offers, item,
			    (const char *const[]){ f->name, NULL },
			    f->max == 0 ? "()" : "(");
}

/* Returns the name that is being typed at the end of an expression. */
static struct text
last_name(struct text expression)
{
	const struct text item = after_last(expression, "{}");

	if (item.len < expression.len && item.data[-1] == '{')
		return (struct text){ item.data - 1, item.len + 1 };
	return after_last(expression, "=<>+-*/^(),!&|~ ");
}

static void
offer_expression(
    struct offers *offers, struct text expression, bool across_rows)
{
	const struct text item = last_name(expression);

	offer_columns(offers, item, quote_for_expression, arithmetic);
	offer_functions(offers, item, across_rows);
}

static void
offer_condition(struct offers *offers, struct text operand)
{
	static const char *const clock_words[] = { "now", "today", NULL };
	struct text test = operand;
	const char *path;

	offer_columns(offers, operand, quote_nothing, operator_signs(true));
	for (struct text t = operand; t.len > 0; t = text_after(t, 1))
		if (joiner_length(t) > 0)
			test = text_after(t, joiner_length(t));
	while (text_take(&test, " ") || text_take(&test, "("))
		continue;
	if (offers->count == 0 && test.len < operand.len)
		offer_columns(
		    offers, test, quote_nothing, operator_signs(true));
	const size_t left = strcspn(test.data, OPERATOR_BYTES);
	const struct condition_operator *const op =
	    operator_at(text_after(test, left));
	const bool ordered = op != NULL && op->family == OPERATOR_ORDER;

	if (ordered)
		offer_choices(offers, text_after(test, left + strlen(op->sign)),
		    clock_words, "");
	/* What follows a plain column and = is text, and a file comes first. */
	if (offers->count == 0 &&
	    count_path_matches(operand.data, &path) == 0 &&
	    (op == NULL || ordered ||
		text_has_any(text_head(test, left), "({+*/")))
		offer_expression(offers, test, false);
}

/* Columns belong inside an aggregate's call, and other aggregates outside. */
static void
offer_formula(
    struct offers *offers, struct text formula, const char *const *aggregates)
{
	size_t depth = 0, inside = NONE;

	for (size_t i = 0; i < formula.len; i++) {
		const struct text name = last_name(text_head(formula, i));

		if (formula.data[i] == ')' && --depth == inside)
			inside = NONE;
		if (formula.data[i] != '(')
			continue;
		if (inside == NONE && name.len > 0 &&
		    (is_choice(aggregates, text_copy(name).data) ||
			find_function(name) == NULL))
			inside = depth;
		depth++;
	}
	if (inside != NONE)
		offer_expression(offers, formula, false);
	else
		offer_choices(offers, last_name(formula), aggregates, "(");
	if (offers->count == 0)
		offer_functions(offers, last_name(formula), false);
}

static void
offer_aggregate(
    struct offers *offers, struct text item, const char *const *names)
{
	static const char *const bare[] = { "count", NULL };
	const char *const colon = memchr(item.data, ':', item.len);

	if (item.data[strcspn(item.data, ":(")] == '(') {
		offer_formula(offers, item, names);
		return;
	}
	if (colon != NULL) {
		const struct text columns =
		    text_between(colon + 1, item.data + item.len);

		/* A colon is part of a name, or separates two: corr:X:Y. */
		offer_columns(offers, columns, quote_nothing, NULL);
		if (offers->count == 0)
			offer_columns(offers, after_last(columns, ":"),
			    quote_nothing, NULL);
		return;
	}
	offer_choices(offers, after_last(item, "="), bare, "");
	offer_choices(offers, after_last(item, "="), names, ":");
}

void
offer_values(struct offers *offers, struct text value, enum argument_kind kind,
    const char *const *choices)
{
	offers->open = kind == ARG_PICKS || kind >= ARG_COLUMNS;
	switch (kind) {
	case ARG_FILE:
		offers->files = true;
		break;
	case ARG_PICKS:
		offer_choices(offers, last_item(value), choices, "");
		break;
	case ARG_COLUMNS:
		offer_list_item(offers, last_item(value), choices);
		break;
	case ARG_CONDITION:
		offer_condition(offers, value);
		break;
	case ARG_MEMBERSHIP:
		offers->files = text_has(value, '=');
		offer_columns(offers, value, quote_nothing, equals);
		break;
	case ARG_COMPARISON:
		offer_columns(offers, after_last(value, OPERATOR_BYTES),
		    quote_nothing,
		    text_has_any(value, OPERATOR_BYTES) ?
			NULL :
			operator_signs(false));
		break;
	case ARG_AGGREGATES:
		offer_aggregate(offers,
		    text_has(value, '(') ? last_aggregate(value) :
					   last_item(value),
		    choices);
		break;
	case ARG_EXPRESSION:
		offer_expression(offers, value, false);
		break;
	case ARG_FORMULA:
		if (text_has(value, '='))
			offer_expression(offers, value, true);
		break;
	default:
		offer_choices(offers, value, choices, "");
	}
}
