#include "match/condition.h"
#include "base/utf8.h"
#include "cell/convention.h"
#include "table/detect.h"
#include "value/date_parse.h"

/* The length of the shortest start that an operator follows, or NONE. */
static size_t
column_length(struct text text, struct header *naming_one_of)
{
	for (size_t len = 1; len < text.len; len++)
		if (operator_at(text_after(text, len)) != NULL &&
		    (naming_one_of == NULL ||
			header_knows(naming_one_of, text_head(text, len))))
			return len;
	return NONE;
}

bool
condition_bind(struct condition *c, struct header *header)
{
	const struct text source = text_of(c->source);
	size_t len = column_length(source, header);

	if (len == NONE && (len = column_length(source, NULL)) == NONE)
		die_usage(
		    "\"%s\" is no condition; write a column, an operator and "
		    "a value, as in 'price>=10'",
		    SHOW(source));
	const struct condition_operator *const op =
	    operator_at(text_after(source, len));

	c->value = trim_spaces(text_after(source, len + strlen(op->sign)));
	c->wanted = op->wanted;
	c->ordered = op->family == OPERATOR_ORDER;
	c->literal = op->family == OPERATOR_LITERAL;
	if (c->test == TEST_MEMBER &&
	    (c->ordered || op->family == OPERATOR_PATTERN))
		die_usage("--in takes COLUMN=FILE, or COLUMN!=FILE");
	if (c->test == TEST_COLUMN && op->family == OPERATOR_PATTERN)
		die_usage("--compare takes no regular expression");
	if (c->test < TEST_MEMBER)
		c->test =
		    op->family == OPERATOR_PATTERN ? TEST_PATTERN : TEST_TEXT;
	return header_find(header, text_head(source, len), &c->column) &&
	    (c->test != TEST_COLUMN ||
		header_find(header, c->value, &c->other));
}

/* 'a=1 and b=2' would look for the text "1 and b=2", and find nothing. */
static void
refuse_conjunction(const struct condition *c, struct header *header)
{
	static const char *const words[] = { " and ", " && ", " or ", " || " };

	for (size_t at = 0; at < c->value.len; at++)
		for (size_t i = 0; i < LENGTH(words); i++) {
			struct text rest = text_after(c->value, at);

			if (text_take_word(&rest, words[i]) &&
			    column_length(rest, header) != NONE)
				die_usage(
				    "give each condition as its own argument: %s'%s' '%s' "
				    "(or use === if it is all one text)",
				    i < 2 ? "" : "--any ",
				    SHOW(text_between(
					c->source, c->value.data + at)),
				    SHOW(rest));
		}
}

static bool
take_quotes(struct text *value)
{
	if (value->len < 2 || value->data[0] != '"' ||
	    value->data[value->len - 1] != '"')
		return false;
	*value = (struct text){ value->data + 1, value->len - 2 };
	return true;
}

static bool
has_leading_zero(struct text value)
{
	if (!text_take(&value, "-"))
		text_take(&value, "+");
	return text_take(&value, "0") && value.len > 0 &&
	    is_digit(value.data[0]);
}

/* The lesser, equal and greater digits lie in a ring, so any two of them touch.
 */
static struct range
passing_digits(const struct condition *c, int scale)
{
	int128 floor;
	const bool exact = numeral_floor(&c->numeral, scale, &floor);
	const int64_t greater =
	    (int64_t)MAX(-EXACT_LIMIT, MIN(floor, EXACT_LIMIT)) + 1;
	const uint64_t starts[] = { UINT64_C(1) << 63,
		(uint64_t)(greater - exact), (uint64_t)greater };
	struct range range = { 0, 0 };

	for (size_t i = 0; i < LENGTH(starts); i++)
		if (c->wanted >> i & 1) {
			if ((c->wanted >> (i + 2) % 3 & 1) == 0)
				range.first = starts[i];
			range.count += starts[(i + 1) % 3] - starts[i];
		}
	/* Only a value that no digits equal can let all of them pass. */
	if (range.count == 0 && c->wanted >> LESS & 1)
		return (struct range){ starts[LESS], UINT64_MAX };
	return range;
}

static bool
compile_number(struct condition *c)
{
	if (!numeral_parse_plain(c->value, &c->numeral) ||
	    (!c->ordered && has_leading_zero(c->value)))
		return false;
	for (int scale = 0; scale < RANGE_SCALES; scale++)
		c->ranges[NUMBER_EXACT][scale] = passing_digits(c, scale);
	c->ranges[NUMBER_MISSING][0].count = c->wanted >> UNLIKE & 1;
	return true;
}

static bool
compile_date(struct condition *c, enum way stated)
{
	enum way way = ways_to_read(TYPE_DATE, c->value);
	struct date date;
	bool order_matters;

	if (way == WAY_AMBIGUOUS && (way = stated) == WAY_NONE)
		die_usage(
		    "\"%s\" can be read day first or month first; write it as "
		    "YYYY-MM-DD, give --date-order, or use === for text",
		    SHOW(c->value));
	if (way == WAY_NONE)
		return false;
	date_parse(c->value, way == WAY_MDY, &date, &order_matters);
	c->by_clock = date.grain <= GRAIN_DAY;
	c->start = date_nanos(date, false);
	c->end = c->start + MAX(1, (int128)date_span(date) * SECOND_NANOS);
	return true;
}

static enum likeness
likeness_of(const struct condition *c)
{
	return c->ignore_case ? SAME_LETTERS : SAME_TEXT;
}

static void
compile_members(struct condition *c, const struct table_options *options)
{
	struct buffer normal = { 0 };
	struct source source;
	size_t line = 1;

	source_open(&source, text_copy(c->value).data, options->encoding);
	while (source_fill(&source))
		continue;
	for (struct text rest = buffer_text(&source.pending); rest.len > 0;
	     normal.len = 0) {
		size_t len = 0;

		while (len < rest.len && !is_line_end(rest.data[len]))
			len++;
		if (text_starts(rest, "\""))
			heed_failure_line(
			    text_after(rest, 1), source.name.text, line);
		line += len == rest.len ||
		    !text_starts(text_after(rest, len), "\r\n");
		const struct text member =
		    add_normal(&normal, text_head(rest, len), likeness_of(c));

		if (!utf8_is_valid(member))
			die("%s: \"%s\" is not UTF-8; name the encoding with --encoding",
			    source.name.text, SHOW(member));
		if (member.len > 0)
			keyset_add(&c->members, member, keyset_hash(member));
		c->beyond_ascii |= !text_is_ascii(member);
		rest = text_after(rest, MIN(len + 1, rest.len));
	}
	source_close(&source);
	buffer_free(&normal);
}

static _Noreturn void
refuse_ordering(const struct condition *c, struct header *header)
{
	const char *advice = "to order text, put it in double quotes";

	if (ways_to_read(TYPE_NUMBER, c->value) != WAY_NONE)
		advice = "write it as in 1234.5";
	else if (header_has_name(header, c->value))
		advice =
		    "compare two columns with --compare, or put text in double quotes";
	die_usage("in %s, \"%s\" is neither a plain number nor a date; %s",
	    SHOW_STRING(c->source), SHOW(c->value), advice);
}

/* Both are fair as text, as in the age bands >65 and 1,000. */
static const char *
find_slip(struct text value)
{
	if (text_take(&value, ">") || text_take(&value, "<"))
		return count_values(&value, 1) > 0 ?
		    "write >= or <= to compare" :
		    NULL;
	return !has_leading_zero(value) &&
		ways_to_read(TYPE_NUMBER, value) != WAY_NONE ?
	    "write a number as in 1234.5" :
	    NULL;
}

static void
guess_type(struct condition *c, struct table *table)
{
	const bool numeric = compile_number(c);

	c->dated = compile_date(c, (enum way)table->options->date_order);
	if (numeric || c->dated)
		c->test = numeric ? TEST_NUMBER : TEST_DATE;
	else if (c->ordered)
		refuse_ordering(c, &table->header);
	else if (c->value.len == 0)
		c->test = TEST_MISSING;
	else
		c->hint = find_slip(c->value);
}

static void
compile_value(struct condition *c, struct table *table)
{
	struct text inner = c->value;
	const bool quoted = !c->literal && take_quotes(&inner);
	struct buffer normal = { 0 };

	if (!c->literal && (!quoted || text_has(inner, '"')))
		refuse_conjunction(c, &table->header);
	c->value = inner;
	if (c->test == TEST_TEXT && !c->literal && !quoted)
		guess_type(c, table);
	if (c->test == TEST_PATTERN) {
		/* The brackets keep the expression's outer spaces from being
		 * trimmed. */
		struct buffer guarded = { 0 };

		buffer_printf(&guarded, "(%.*s)", (int)inner.len, inner.data);
		c->value =
		    add_normal(&normal, buffer_text(&guarded), SAME_TEXT);
		c->value = (struct text){ c->value.data + 1, c->value.len - 2 };
		buffer_free(&guarded);
		pattern_compile(c->value, c->ignore_case);
	} else if (c->test == TEST_TEXT)
		c->value = add_normal(&normal, inner, likeness_of(c));
	c->beyond_ascii = !text_is_ascii(c->value) && c->test != TEST_DATE;
}

/*
 * Most cells differ from the value in their first letter. Values beyond ASCII
 * get no sieve, since every cell must then be checked for its encoding.
 */
static void
make_sieve(struct condition *c)
{
	c->sifted = c->test == TEST_TEXT && c->wanted == ONLY_EQUAL &&
	    c->value.len > 0 && !c->beyond_ascii;
	if (!c->sifted)
		return;
	const char first = c->value.data[0];

	for (size_t byte = 0; byte < sizeof(c->sieve); byte++)
		c->sieve[byte] = (char)byte == first ||
		    may_start_space((char)byte) ||
		    (c->ignore_case &&
			(byte >= 0x80 || (char)(byte ^ 0x20) == first));
}

void
condition_compile(
    struct condition *c, struct table *table, bool ignore_case, bool negated)
{
	c->ignore_case = ignore_case;
	if (negated)
		c->wanted ^= ALL_OUTCOMES;
	if (c->test == TEST_MEMBER)
		compile_members(c, table->options);
	else if (c->test != TEST_COLUMN)
		compile_value(c, table);
	make_sieve(c);
	if (c->beyond_ascii && table->header.foreign)
		die("%s: the header is not UTF-8, so %s cannot be matched; name the "
		    "encoding with --encoding",
		    table->source.name.text, SHOW_STRING(c->source));
}

static int128
lower_bound(const struct condition *c)
{
	return c->wanted & ONLY_EQUAL ? c->start : c->end;
}

static int128
upper_bound(const struct condition *c)
{
	return c->wanted & ONLY_EQUAL ? c->end : c->start;
}

bool
condition_absorb(struct condition *c, const struct condition *next)
{
	if (c->test != TEST_DATE || next->test != TEST_DATE ||
	    c->column != next->column || c->by_clock != next->by_clock ||
	    ((c->wanted & ~ONLY_EQUAL) != OUTCOME_BIT(GREATER)) ||
	    ((next->wanted & ~ONLY_EQUAL) != OUTCOME_BIT(LESS)))
		return false;
	c->start = lower_bound(c);
	c->end = MAX(c->start, upper_bound(next));
	c->wanted = ONLY_EQUAL;
	return true;
}
