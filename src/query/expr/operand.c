/* Parses the leaves of an expression: numbers, texts, durations and names. */

#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "query/expr/syntax.h"

#define DATE_LENGTH (sizeof("YYYY-MM-DD") - 1)

static size_t
add_constant(struct syntax *s, struct value value, struct text shadowed_name)
{
	return add_node(s,
	    (struct node){ NODE_CONSTANT, .column = NONE, .constant = value,
		.quoted = value.type == TYPE_TEXT,
		.shadowed_name = shadowed_name, .type = value.type });
}

static struct text
normal_name(struct syntax *s, struct text name)
{
	s->normal.len = 0;
	return add_normal(&s->normal, name, SAME_NAME);
}

void
name_result(struct syntax *s, struct text name, size_t root)
{
	name = normal_name(s, name);
	const uint32_t id = keyset_add(&s->results, name, keyset_hash(name));

	ENLARGE(s->roots, s->roots_capacity, id + (size_t)1);
	s->roots[id] = root;
}

/* Returns the root of the latest earlier formula with this name, or NONE. */
static size_t
find_result(struct syntax *s, struct text name)
{
	name = normal_name(s, name);
	const uint32_t id = keyset_find(&s->results, name, keyset_hash(name));

	return id == NO_KEY ? NONE : s->roots[id];
}

bool
is_name(struct syntax *s, struct text name)
{
	return find_result(s, name) != NONE || header_has_name(s->header, name);
}

/* A column that a formula has replaced means the new value, even as @2. */
static size_t
add_name(struct syntax *s, struct text name)
{
	size_t root = find_result(s, name), column = NONE;

	if (s->program->over_groups && header_knows(s->header, name))
		return syntax_error(s,
		    "the column %s is outside any aggregate; put it in one such as sum(), or in -g",
		    SHOW(name));
	if (root == NONE) {
		s->failed = s->failed || !header_find(s->header, name, &column);
		if (s->failed ||
		    (root = find_result(s, s->header->names[column])) == NONE)
			return add_node(
			    s, (struct node){ NODE_COLUMN, .column = column });
	}
	const struct node *const result = node_at(s->program, root);

	return add_node(s,
	    (struct node){ NODE_ALIAS, .column = result->column,
		.target = (size_t)(result - s->program->nodes),
		.type = result->type });
}

/* Consumes text up to `closing`. A doubled `closing` stands for itself. */
static struct text
take_enclosed(struct syntax *s, const char *closing)
{
	for (s->word.len = 0; s->rest.len > 0;) {
		const char byte = s->rest.data[0];

		s->rest = text_after(s->rest, 1);
		if (byte == *closing && !text_take(&s->rest, closing))
			return buffer_text(&s->word);
		buffer_add_byte(&s->word, byte);
	}
	expected(s, closing);
	return s->rest;
}

/* Returns the name or number that starts `rest`. An exponent may be signed. */
static struct text
next_token(struct text rest, bool numeric)
{
	size_t len = 0;

	for (; len < rest.len; len++) {
		const char byte = rest.data[len];

		const bool signs_exponent = numeric &&
		    (byte == '+' || byte == '-') &&
		    (rest.data[len - 1] | 0x20) == 'e';

		if (!is_ascii_letter(byte) && !is_digit(byte) &&
		    (byte & 0x80) == 0 && !signs_exponent &&
		    !is_one_of(byte, "_.@"))
			break;
	}
	return text_head(rest, len);
}

bool
take_keyword(struct syntax *s, const char *word)
{
	s->rest = trim_spaces(s->rest);
	return text_is_word(next_token(s->rest, false), word) &&
	    text_take_word(&s->rest, word);
}

bool
take_call(struct syntax *s, struct text *name)
{
	const struct text before = s->rest = trim_spaces(s->rest);

	*name = next_token(s->rest, false);
	s->rest = text_after(s->rest, name->len);
	if (name->len > 0 && !is_digit(name->data[0]) && take_sign(s, "("))
		return true;
	s->rest = before;
	return false;
}

/* A word is a name if possible, else a duration, else a call such as today. */
static size_t
parse_word(struct syntax *s, struct text word)
{
	const struct function *const f = find_function(word);
	struct duration duration;

	if (is_name(s, word))
		return add_name(s, word);
	if (duration_parse(word, &duration))
		return add_node(s,
		    (struct node){ NODE_DURATION, .column = NONE,
			.setting.duration = duration });
	if (f != NULL && f->max == 0 && f->reach == REACH_ROW)
		return add_call(s, f, NULL, 0);
	if (s->failed || !is_digit(word.data[0]) ||
	    header_knows(s->header, word))
		return add_name(s, word);
	s->failed = !header_complain(s->header,
	    "\"%s\" is no column, number or duration; a duration is " DURATION_FORM,
	    SHOW(word));
	return add_name(s, word);
}

/* Whether the text starts with a date, and not with two subtractions. */
static bool
starts_with_date(struct text text)
{
	size_t year, month, day;

	return text.len >= DATE_LENGTH && text.data[4] == '-' &&
	    text.data[7] == '-' && text_to_size(text_head(text, 4), &year) &&
	    text_to_size((struct text){ text.data + 5, 2 }, &month) &&
	    text_to_size((struct text){ text.data + 8, 2 }, &day) &&
	    month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

static size_t
parse_date(struct syntax *s)
{
	const size_t len = DATE_LENGTH;
	const struct text word = text_head(
	    s->rest, len + next_token(text_after(s->rest, len), false).len);
	bool order_matters;
	struct date date;

	if (word.len > len)
		return syntax_error(s, "put a date that has a time in quotes");
	if (!date_parse(arena_keep(&s->program->literals, word), false, &date,
		&order_matters))
		return syntax_error(s, "there is no day %s", SHOW(word));
	s->rest = text_after(s->rest, len);
	const size_t node = add_constant(
	    s, value_of_date(date), is_name(s, word) ? word : text_of(""));

	s->program->nodes[node].whole_day = true;
	return node;
}

static size_t
parse_text(struct syntax *s, const char *quote)
{
	return add_constant(s,
	    value_of_text(
		arena_keep(&s->program->literals, take_enclosed(s, quote))),
	    text_of(""));
}

size_t
parse_leaf(struct syntax *s)
{
	const struct text none = { "", 0 };
	struct numeral numeral;

	if (take_sign(s, "{"))
		return add_name(s, take_enclosed(s, "}"));
	if (take_sign(s, "\""))
		return parse_text(s, "\"");
	if (take_sign(s, "'"))
		return parse_text(s, "'");
	if (starts_with_date(s->rest))
		return parse_date(s);
	const bool numeric = s->rest.len > 0 &&
	    (is_digit(s->rest.data[0]) || s->rest.data[0] == '.');
	const struct text token = next_token(s->rest, numeric);

	if (token.len == 0)
		return expected(s, "a number, a column or (");
	s->rest = text_after(s->rest, token.len);
	if (!numeric || !numeral_parse_plain(token, &numeral))
		return parse_word(s, token);
	const size_t node =
	    add_constant(s, value_of_number(number_from_numeral(&numeral)),
		is_name(s, token) ? token : none);

	if (is_long_integer(&numeral))
		s->program->nodes[node].digits = value_of_text(token);
	return node;
}
