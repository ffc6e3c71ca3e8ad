/* Runs getopt_long over a tool's option tables. */

#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/complete/complete.h"
#include "cli/habits.h"
#include "lib/base/stages.h"

/*
 * getopt_long returns OPERAND for an operand. An option that has no letter gets
 * the code LONG_ONLY plus its index.
 */
#define OPERAND 1
#define LONG_ONLY 256

static _Noreturn void
refuse_option(int code, const char *argument, const char *next)
{
	const char letter[] = { '-', (char)optopt, '\0' };
	const bool is_long = strncmp(argument, "--", 2) == 0;

	if (code == ':')
		die_usage("%s needs a value",
		    SHOW_STRING(is_long ? argument : letter));
	if (is_long && optopt != 0)
		die_usage(
		    "%s: the option takes no value", SHOW_STRING(argument));
	const struct text name = is_long ?
	    (struct text){ argument, strcspn(argument, "=") } :
	    text_of(letter);
	const char *const value =
	    is_long ? strchr(argument, '=') : strchr(argument + 1, optopt);

	refuse_foreign_option(name,
	    value != NULL && value[1] != '\0' ? value + 1 :
		next != NULL                  ? next :
						"...");
	die_usage("unknown%s option %s", is_long ? " or ambiguous" : "",
	    SHOW_STRING(is_long ? argument : letter));
}

/*
 * An optional value must follow an "=". In "--skip-bad 5", the 5 would be taken
 * for a file, so this function refuses a `next` that looks like a value and is
 * not a file.
 */
static void
refuse_detached_value(const struct option_spec *o, const char *next)
{
	const bool is_number =
	    is_digit(next[0]) && next[strspn(next, "0123456789.-%")] == '\0';

	if ((is_number || is_choice(o->choices, next)) &&
	    access(next, F_OK) != 0)
		die_usage("there is no file %s; for a value, write --%s=%s",
		    next, o->name, next);
}

static void
add_operand(
    const struct command *command, struct words *operands, const char *operand)
{
	if (command->take_operand == NULL || !command->take_operand(operand))
		add_word(operands, operand);
}

struct words
parse_command(const struct command *command, int argc, char **argv)
{
	const struct option_spec *all[MAX_OPTIONS];
	const size_t count = command_options(command, all);
	struct option longs[MAX_OPTIONS + 1] = { 0 };
	/* The dash keeps operands in order, whatever POSIXLY_CORRECT says. */
	char letters[2 * MAX_OPTIONS + 3] = "-:", *end = letters + 2;
	struct words operands = { 0 };
	const char *const strict = getenv("WEIR_STRICT");

	stages_start();
	settings = shared_settings;
	messages.tool = command->name;
	messages.strict =
	    strict != NULL && *strict != '\0' && strcmp(strict, "0") != 0;
	output_prepare();
	if (getenv("WEIR_COMPLETE") != NULL)
		print_completions(command, argc, argv);
	for (size_t i = 0; i < count; i++) {
		const struct option_spec *const o = all[i];
		const bool valued = o->kind != ARG_NONE;

		longs[i] = (struct option){ o->name,
			o->bare != NULL ? optional_argument : valued, NULL,
			o->letter != '\0' ? o->letter : LONG_ONLY + (int)i };
		if (o->letter != '\0')
			*end++ = o->letter;
		if (o->letter != '\0' && valued)
			*end++ = ':';
	}
	for (int at = optind, code;
	     (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
	     at = optind) {
		size_t i = 0;

		while (i < count && longs[i].val != code)
			i++;
		if (i < count && all[i]->bare != NULL && optarg == NULL &&
		    optind < argc &&
		    (command->operand_kind != ARG_COLUMNS ||
			operands.count > 0))
			refuse_detached_value(all[i], argv[optind]);
		if (code == OPERAND)
			add_operand(command, &operands, optarg);
		else if (code == 'h')
			print_help(command, false);
		else if (i < count && strcmp(all[i]->name, "help-all") == 0)
			print_help(command, true);
		else if (code == 'V')
			print_version(command);
		else if (i < count)
			apply_option(all[i], optarg);
		else
			refuse_option(code, argv[at], argv[at + 1]);
	}
	for (; optind < argc; optind++)
		add_operand(command, &operands, argv[optind]);
	finish_shared_options(command);
	output_open(settings->output);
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

/*
 * A column may be named like a file. So the first operand is taken for a
 * misplaced file only if the second operand is not a file.
 */
const char *
take_list(struct words *operands, const char *what)
{
	const char *const list = take_first(operands, what);

	if (operands->count > 0 && strchr(list, '.') != NULL &&
	    strcmp(operands->items[0], "-") != 0 &&
	    access(operands->items[0], F_OK) != 0)
		refuse_early_file(list, "the columns");
	return list;
}
