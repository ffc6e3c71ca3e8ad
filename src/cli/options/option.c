/* Parses an option's value, and stores it where the option's row says. */

#include "cli/options/option.h"
#include "csv/parse/dialect.h"
#include "lib/base/error.h"
#include "lib/base/memory.h"
#include "lib/number/numeral.h"
#include "lib/unicode/unicode.h"

bool
is_choice(const char *const *choices, const char *word)
{
	for (; choices != NULL && *choices != NULL; choices++)
		if (strcmp(*choices, word) == 0)
			return true;
	return false;
}

void
add_word(struct words *words, const char *word)
{
	words->items = reallocate(words->items, words->count + 1, sizeof(word));
	words->items[words->count++] = word;
}

static size_t
parse_count(const struct option_spec *o, const char *value)
{
	static const char *const units[] = { "k", "m", "g" };
	const struct text digits = { value, strspn(value, "0123456789") };
	const bool is_size = o->kind == ARG_SIZE;
	struct text unit = text_of(value + digits.len);
	size_t count, shift = 0;

	for (size_t i = 0; is_size && shift == 0 && i < LENGTH(units); i++)
		if (text_take_word(&unit, units[i]))
			shift = 10 * (i + 1);
	if (shift > 0 && !text_take_word(&unit, "ib"))
		text_take_word(&unit, "b");
	if (unit.len == 0 && text_to_size(digits, &count) &&
	    count <= o->max >> shift && count << shift >= o->min)
		return count << shift;
	if (o->max >= SIZE_MAX / 2)
		die_usage("--%s takes %s, at least %zu, not \"%s\"", o->name,
		    is_size ? "a size such as 64M" : "a whole number", o->min,
		    SHOW_STRING(value));
	die_usage("--%s takes %s from %zu to %zu, not \"%s\"", o->name,
	    is_size ? "a size such as 64M," : "a whole number", o->min, o->max,
	    SHOW_STRING(value));
}

/* Returns the index of `word` in the option's choices, or dies. */
static size_t
parse_choice(const struct option_spec *o, struct text word)
{
	struct buffer known = { 0 };

	for (size_t i = 0; o->choices[i] != NULL; i++)
		if (text_is_word(trim_spaces(word), o->choices[i]))
			return i;
	for (size_t i = 0; o->choices[i] != NULL; i++)
		buffer_printf(&known, "%s%s", i > 0 ? ", " : "", o->choices[i]);
	die_usage("--%s does not know \"%s\"; it takes %s", o->name, SHOW(word),
	    buffer_string(&known));
}

static void
parse_picks(const struct option_spec *o, const char *value)
{
	for (const char *end = value; *end != '\0' || end == value;
	     value = end + 1) {
		end = value + strcspn(value, ",");
		if (o->picks->count == MAX_PICKS)
			die_usage(
			    "--%s takes %d names at most", o->name, MAX_PICKS);
		o->picks->items[o->picks->count++] =
		    parse_choice(o, text_between(value, end));
	}
}

static char
parse_character(const struct option_spec *o, const char *value)
{
	if (strcmp(value, "tab") == 0 || strcmp(value, "\\t") == 0)
		return '\t';
	if (strlen(value) != 1 || !can_separate(value[0]))
		die_usage(
		    "--%s takes tab, or one ASCII character that is no letter, "
		    "digit or quote, not \"%s\"",
		    o->name, SHOW_STRING(value));
	return value[0];
}

void
apply_option(const struct option_spec *o, const char *value)
{
	struct text text = text_of(value != NULL ? value : "");
	struct numeral numeral;

	if (o->bare != NULL && value == NULL) {
		*o->bare = true;
		return;
	}
	switch (o->kind) {
	case ARG_NONE:
		*o->flag = true;
		return;
	case ARG_COUNT:
	case ARG_SIZE:
		*o->count = parse_count(o, text.data);
		return;
	case ARG_CHOICE:
		*o->count = 1 + parse_choice(o, text);
		return;
	case ARG_PICKS:
		parse_picks(o, text.data);
		return;
	case ARG_CHARACTER:
		*o->character = parse_character(o, text.data);
		return;
	case ARG_WORDS:
		add_word(o->words, value);
		return;
	case ARG_CALL:
	case ARG_MEMBERSHIP:
	case ARG_COMPARISON:
	case ARG_EXPRESSION:
		o->call(value);
		return;
	case ARG_NUMBER:
		text_take_end(&text, "%");
		if (!numeral_parse_plain(text, &numeral))
			die_usage(
			    "--%s takes a plain number, with a decimal point, not \"%s\"",
			    o->name, SHOW(text));
		break;
	case ARG_COLUMNS:
		if (*o->text != NULL)
			die_usage(
			    "--%s is given twice; name the columns in one list, as in a,b",
			    o->name);
		break;
	default:
		if (text.len == 0)
			die_usage("--%s is given an empty value", o->name);
	}
	*o->text = value;
}

bool
is_file_operand(const char *operand, const char *operator_bytes)
{
	const struct text text = text_of(operand);

	return !text_has_any(text, operator_bytes) || text_starts(text, "/") ||
	    text_starts(text, "./");
}
