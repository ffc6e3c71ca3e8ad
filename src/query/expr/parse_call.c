/* Parses a call, such as round(x,2), and explains a wrong name or count. */

#include "query/expr/syntax.h"

static bool
is_overload(const struct function *a, const struct function *b)
{
	return b->name != NULL && strcmp(a->name, b->name) == 0;
}

/* What other languages call some of the functions. */
static const struct {
	const char *theirs, *ours;
} synonyms[] = { { "ln", "log" }, { "len", "length" }, { "ifelse", "if" },
	{ "iif", "if" }, { "ifnull", "coalesce" }, { "nvl", "coalesce" },
	{ "isnull", "missing" }, { "isna", "missing" }, { "shift", "prev" },
	{ "greatest", "max" }, { "least", "min" }, { "split", "part" },
	{ "substring", "substr" }, { "toupper", "upper" },
	{ "tolower", "lower" }, { "pct_change", "returns" } };

/* Keeps `known` in *nearest if it is closer to `name` than *distance. */
static void
consider(
    struct text name, const char *known, const char **nearest, size_t *distance)
{
	const size_t d = edit_distance(name, text_of(known));

	if (d < *distance && 2 * d <= MAX(name.len, strlen(known))) {
		*distance = d;
		*nearest = known;
	}
}

static size_t
refuse_name(struct syntax *s, struct text name)
{
	const struct aggregate_calls *const aggregates = s->program->aggregates;
	const char *nearest = NULL;
	size_t distance = SIZE_MAX;

	s->normal.len = 0;
	const struct text lower = add_normal(&s->normal, name, SAME_LETTERS);

	for (size_t i = 0; aggregates != NULL && aggregates->names[i] != NULL;
	     i++)
		consider(lower, aggregates->names[i], &nearest, &distance);
	for (const struct function *f = expression_functions; f->name != NULL;
	     f++)
		if (f->signature != NULL)
			consider(lower, f->name, &nearest, &distance);
	for (size_t i = 0; i < LENGTH(synonyms); i++)
		if (text_is(lower, synonyms[i].theirs))
			nearest = synonyms[i].ours;
	if (text_is(lower, "sum") || text_is(lower, "mean") ||
	    text_is(lower, "avg") || text_is(lower, "count"))
		return syntax_error(s,
		    "%s() is for csvagg; csvderive has total() and cumsum()",
		    SHOW(lower));
	if (nearest == NULL)
		return syntax_error(s,
		    "there is no function \"%s\"; weir-expr(7) lists them",
		    SHOW(name));
	return syntax_error(s, "there is no function \"%s\"; did you mean %s?",
	    SHOW(name), nearest);
}

static size_t
refuse_count(struct syntax *s, const struct function *first)
{
	s->word.len = 0;
	for (const struct function *f = first; is_overload(first, f); f++)
		buffer_printf(&s->word, "%s%s(%s)", f > first ? " or " : "",
		    f->name, f->signature);
	return syntax_error(s, "%s has the wrong number of arguments; write %s",
	    first->name, buffer_string(&s->word));
}

size_t
argument_length(struct text text)
{
	size_t len = 0, depth = 0;

	for (char closing = '\0'; len < text.len; len++) {
		const char byte = text.data[len];

		if (closing == '}' && text_starts(text_after(text, len), "}}"))
			len++;
		else if (closing != '\0')
			closing = (char)(byte == closing ? '\0' : closing);
		else if (is_one_of(byte, "\"'{"))
			closing = (char)(byte == '{' ? '}' : byte);
		else if (depth == 0 && is_one_of(byte, ",)"))
			break;
		else
			depth = depth + (byte == '(') - (byte == ')');
	}
	return len;
}

/* Returns NONE, and consumes nothing, if the call is not of an aggregate. */
static size_t
parse_aggregate(struct syntax *s, struct text name)
{
	struct text rest = s->rest, arguments[MAX_ARGUMENTS];
	size_t count = 0, input;

	do {
		arguments[count] = text_head(rest, argument_length(rest));
		rest = text_after(rest, arguments[count].len);
		arguments[count] = trim_spaces(arguments[count]);
	} while (++count < MAX_ARGUMENTS && text_take(&rest, ","));
	if (!s->program->aggregates->bind(
		s->header, name, arguments, count, &input))
		return NONE;
	s->failed |= input == NONE;
	s->rest = rest;
	if (!take_sign(s, ")"))
		return expected(s, ")");
	return add_node(
	    s, (struct node){ NODE_INPUT, .column = NONE, .target = input });
}

size_t
parse_call(struct syntax *s, struct text name,
    size_t (*parse_argument)(struct syntax *))
{
	const struct function *const first = find_function(name), *f = first;
	size_t arguments[MAX_ARGUMENTS], count = 0;

	if (s->program->aggregates != NULL &&
	    (arguments[0] = parse_aggregate(s, name)) != NONE)
		return arguments[0];
	if (first == NULL || first->signature == NULL)
		return refuse_name(s, name);
	if (first->reach != REACH_ROW && s->program->one_row)
		return syntax_error(s,
		    "%s() needs other rows; compute it with csvderive in an earlier stage",
		    first->name);
	while (count == 0 ? !take_sign(s, ")") : take_sign(s, ",")) {
		if (first->chains && count == 2) {
			arguments[0] = add_call(s, first, arguments, count);
			count = 1;
		}
		if (count == MAX_ARGUMENTS)
			return refuse_count(s, first);
		arguments[count++] = parse_argument(s);
	}
	if (count > 0 && !take_sign(s, ")"))
		return expected(s, ")");
	while (count < f->min || count > f->max)
		if (!is_overload(first, ++f))
			return refuse_count(s, first);
	if (f->reach == REACH_ALL)
		arguments[0] = add_call(
		    s, find_function(text_of(GATHERING)), arguments, count);
	return add_call(s, f, arguments, count);
}
