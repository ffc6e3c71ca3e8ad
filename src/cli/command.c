#include <getopt.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/command.h"
#include "run/report.h"
#include "run/tool.h"

/* getopt_long's code for an operand, and ours for an option with no letter. */
#define OPERAND 1
#define LONG_ONLY 256

size_t
command_options(const struct command *command, const struct option_spec **all)
{
	const struct option_spec *const tables[] = { command->options,
		command->shared_options, common_options };
	size_t count = 0;

	for (size_t i = 0; i < LENGTH(tables); i++)
		for (const struct option_spec *o = tables[i];
		     o != NULL && o->name != NULL; o++)
			all[count++] = o;
	return count;
}

static void
add_word(struct words *words, const char *word)
{
	words->items = reallocate(words->items, words->count + 1, sizeof(word));
	words->items[words->count++] = word;
}

static size_t
parse_count(const struct option_spec *o, const char *value)
{
	static const char *const units[] = { "k", "m", "g" };
	struct text text = text_of(value), unit = text;
	size_t count, shift = 0;

	while (unit.len > 0 && is_digit(unit.data[0]))
		unit = text_after(unit, 1);
	text.len -= unit.len;
	for (size_t i = 0;
	     o->kind == VALUE_SIZE && shift == 0 && i < LENGTH(units); i++)
		if (text_take_word(&unit, units[i]))
			shift = 10 * (i + 1);
	if (shift > 0 && !text_take_word(&unit, "ib"))
		text_take_word(&unit, "b");
	if (unit.len == 0 && text_to_size(text, &count) &&
	    count <= o->most >> shift && count << shift >= o->least)
		return count << shift;
	if (o->most >= SIZE_MAX / 2)
		die_usage("--%s takes %s, at least %zu, not \"%s\"", o->name,
		    o->kind == VALUE_SIZE ? "a size such as 64M" :
					    "a whole number",
		    o->least, SHOW_STRING(value));
	die_usage("--%s takes %s from %zu to %zu, not \"%s\"", o->name,
	    o->kind == VALUE_SIZE ? "a size such as 64M," : "a whole number",
	    o->least, o->most, SHOW_STRING(value));
}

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
		if (o->picks->count == MOST_PICKS)
			die_usage(
			    "--%s takes %d names at most", o->name, MOST_PICKS);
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
apply_option(const struct command *command, const struct option_spec *o,
    const char *value)
{
	struct text text = text_of(value != NULL ? value : "");
	struct numeral numeral;

	if (o->letter == 'h')
		print_help(command);
	if (o->letter == 'V')
		print_version(command);
	switch (o->kind) {
	case VALUE_NONE:
		*o->flag = true;
		return;
	case VALUE_COUNT:
	case VALUE_SIZE:
		*o->count = parse_count(o, text.data);
		return;
	case VALUE_CHOICE:
		*o->count = 1 + parse_choice(o, text);
		return;
	case VALUE_PICKS:
		parse_picks(o, text.data);
		return;
	case VALUE_CHARACTER:
		*o->character = parse_character(o, text.data);
		return;
	case VALUE_WORDS:
		add_word(o->words, value);
		return;
	case VALUE_MEMBERSHIP:
	case VALUE_COMPARISON:
		o->call(value);
		return;
	case VALUE_NUMBER:
		text_take_end(&text, "%");
		if (!numeral_parse_plain(text, &numeral))
			die_usage(
			    "--%s takes a plain number, with a decimal point, not \"%s\"",
			    o->name, SHOW(text));
		break;
	case VALUE_COLUMNS:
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

static _Noreturn void
refuse_option(int code, const char *argument)
{
	const char letter[] = { '-', (char)optopt, '\0' };
	const bool is_long = strncmp(argument, "--", 2) == 0;

	if (code == ':')
		die_usage("%s needs a value",
		    SHOW_STRING(is_long ? argument : letter));
	if (is_long && optopt != 0)
		die_usage(
		    "%s: the option takes no value", SHOW_STRING(argument));
	die_usage("unknown%s option %s", is_long ? " or ambiguous" : "",
	    SHOW_STRING(is_long ? argument : letter));
}

static void
add_operand(
    const struct command *command, struct words *operands, const char *operand)
{
	if (command->take_operand == NULL || !command->take_operand(operand))
		add_word(operands, operand);
}

static void
check_shared_options(void)
{
	usage_if(settings.table.no_header && settings.table.names != NULL,
	    "--header names the columns, and --no-header says that they have no names");
	usage_if(reporting.only_failing && reporting.above == NULL &&
		reporting.below == NULL,
	    "--only-failing needs a limit: --fail-above or --fail-below");
}

struct words
parse_command(const struct command *command, int argc, char **argv)
{
	const struct option_spec *all[MOST_OPTIONS];
	const size_t count = command_options(command, all);
	struct option longs[MOST_OPTIONS + 1] = { 0 };
	/* The dash keeps operands in order, whatever POSIXLY_CORRECT says. */
	char letters[2 * MOST_OPTIONS + 3] = "-:", *end = letters + 2;
	struct words operands = { 0 };

	messages.tool = command->name;
	output_prepare();
	if (getenv("WEIR_COMPLETE") != NULL)
		print_completions(command, argc, argv);
	for (size_t i = 0; i < count; i++) {
		const bool valued = all[i]->kind != VALUE_NONE;

		longs[i] = (struct option){ all[i]->name, valued, NULL,
			all[i]->letter != '\0' ? all[i]->letter :
						 LONG_ONLY + (int)i };
		if (all[i]->letter != '\0')
			*end++ = all[i]->letter;
		if (all[i]->letter != '\0' && valued)
			*end++ = ':';
	}
	for (int at = optind, code;
	     (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
	     at = optind) {
		size_t i = 0;

		while (i < count && longs[i].val != code)
			i++;
		if (code == OPERAND)
			add_operand(command, &operands, optarg);
		else if (i < count)
			apply_option(command, all[i], optarg);
		else
			refuse_option(code, argv[at]);
	}
	for (; optind < argc; optind++)
		add_operand(command, &operands, argv[optind]);
	check_shared_options();
	if (settings.output != NULL)
		output_redirect(settings.output);
	return operands;
}

const char *
take_first(struct words *operands, const char *what)
{
	if (operands->count == 0)
		die_usage("give %s", what);
	operands->count--;
	return *operands->items++;
}

bool
is_file_operand(const char *operand, const char *operator_bytes)
{
	const struct text text = text_of(operand);

	return !text_has_any(text, operator_bytes) || text_starts(text, "/") ||
	    text_starts(text, "./");
}

void
usage_if(bool wrong, const char *why)
{
	if (wrong)
		die_usage("%s", why);
}
