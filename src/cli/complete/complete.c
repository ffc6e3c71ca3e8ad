/*
 * Answers a shell's request for completions. The scripts in completions/ run
 *
 *   WEIR_COMPLETE=1 TOOL BEFORE AFTER [REPLACED]
 *
 * BEFORE and AFTER are the command line on each side of the cursor. Only bash
 * passes REPLACED, the text that readline will replace.
 *
 * The first line of the answer has the flags "open" and "files" of struct
 * offers. A tab and a path may follow, which the shell passes back in
 * WEIR_LAST_FILE from then on. Each further line is an offer.
 */

#include <stdlib.h>

#include "cli/complete/complete.h"
#include "cli/complete/parts.h"
#include "cli/options/shared.h"
#include "engine/output/output.h"
#include "query/filter/operator.h"

/* Where to look for column names, in order. The last two are guesses. */
enum name_source {
	ON_THE_LINE,
	IN_THE_LAST_FILE,
	IN_THE_FOLDER
};

static struct line line;
static struct offers offers;

static enum name_source source;
static struct words line_files;
static bool columns_loaded;

/*
 * Finds the input files of the cursor's stage, or of the nearest earlier stage
 * that has any.
 */
static void
find_line_files(void)
{
	for (size_t stage = line.words[line.current].stage + 1;
	     line_files.count == 0 && stage-- > 0;)
		for (size_t i = 0; i < line.count; i++) {
			struct shell_word *const word = &line.words[i];
			const char *path;

			if (word->stage == stage && i != line.current &&
			    may_be_input(word) &&
			    (path = named_file(buffer_string(&word->text))) !=
				NULL)
				add_word(&line_files, path);
		}
}

/* Returns the column names from `source`, reading the files on first use. */
static const struct keyset *
columns(void)
{
	static struct keyset names;
	const char *guessed[MAX_NEARBY] = { getenv("WEIR_LAST_FILE") };
	struct words files = { guessed, 0 };

	if (columns_loaded)
		return &names;
	columns_loaded = true;
	if (source == ON_THE_LINE)
		files = line_files;
	else if (source == IN_THE_FOLDER)
		files.count = nearby_tables(guessed);
	else if (guessed[0] != NULL && is_regular_file(guessed[0]))
		files.count = 1;
	for (size_t i = 0; i < MIN(files.count, MAX_NEARBY); i++)
		add_column_names(&names, files.items[i]);
	return &names;
}

/* Offers values, and tries the folder if no column of the last file fits. */
static void
offer_with_columns(
    struct text value, enum argument_kind kind, const char *const *choices)
{
	source = line_files.count > 0 ? ON_THE_LINE : IN_THE_LAST_FILE;
	offer_values(&offers, value, kind, choices);
	if (source == IN_THE_LAST_FILE && columns_loaded &&
	    offers.columns_fitting == 0) {
		source = IN_THE_FOLDER;
		columns_loaded = false;
		offers.count = offers.lines.len = 0;
		offer_values(&offers, value, kind, choices);
	}
}

static void
offer_option(const struct option_spec *o)
{
	const size_t before = offers.count;
	struct buffer word = { 0 };

	buffer_printf(&word, "--%s", o->name);
	const bool is_typed = text_equal(buffer_text(&word), offers.typed);

	if (!needs_value(o))
		offer(&offers, offers.typed, buffer_text(&word), o->help);
	buffer_add_byte(&word, '=');
	if (needs_value(o) || (o->bare != NULL && is_typed))
		offer(&offers, offers.typed, buffer_text(&word), o->help);
	offers.open |= o->kind != ARG_NONE && offers.count > before;
	if (o->letter != '\0')
		offer(&offers, offers.typed,
		    text_of((const char[]){ '-', o->letter, '\0' }), o->help);
	buffer_free(&word);
}

static void
offer_operand(const struct command *command, bool is_first)
{
	const bool aggregates = command->operand_kind == ARG_AGGREGATES;
	const char *path;

	offers.files = command->take_operand == NULL ||
	    is_file_operand(offers.typed.data, OPERATOR_BYTES) ||
	    text_starts(offers.typed, "~/");
	if (command->take_operand == NULL && !is_first)
		return;
	/* Where a file or a column may stand, a file beats a guessed column. */
	if (command->take_operand != NULL && offers.files &&
	    (aggregates ? !is_first :
			  line_files.count == 0 &&
			(offers.typed.len > 0 || !is_first)) &&
	    count_path_matches(offers.typed.data, &path) > 0)
		return;
	offer_with_columns(
	    offers.typed, command->operand_kind, command->operand_choices);
}

/* Fills `offers`. Returns true if a file at the cursor would be an input. */
static bool
find_offers(const struct command *command)
{
	const struct cursor_position here = find_position(command, &line);
	struct shell_word *const word = &line.words[line.current];

	find_line_files();
	offers.columns = columns;
	offers.typed = text_of(buffer_string(&word->text));
	if (word->kind != WORD_ARGUMENT)
		offers.files = true;
	else if (here.on_option) {
		const struct option_spec *options[MAX_OPTIONS];
		const size_t count = command_options(command, options);

		for (size_t i = 0; i < count; i++)
			offer_option(options[i]);
	} else if (here.option != NULL)
		offer_with_columns(text_of(here.value), here.option->kind,
		    here.option->choices);
	else
		offer_operand(command, here.operands_before == 0);
	return may_be_input(word) && here.option == NULL;
}

/*
 * Appends the path for WEIR_LAST_FILE: the input that the shell is about to
 * complete, or else the first input on the line.
 */
static void
add_last_file(struct buffer *out, bool on_input)
{
	const char *path = NULL;

	if (on_input && offers.files && offers.count == 0)
		count_path_matches(offers.typed.data, &path);
	if (path == NULL && line_files.count > 0)
		path = line_files.items[0];
	char *const absolute = path != NULL ? realpath(path, NULL) : NULL;

	if (absolute != NULL && strchr(absolute, '\n') == NULL)
		buffer_printf(out, "\t%s", absolute);
	free(absolute);
}

_Noreturn void
print_completions(const struct command *command, int argc, char **argv)
{
	struct buffer out = { 0 };

	if (argc < 3)
		die("WEIR_COMPLETE is set, but is for Tab completion alone; unset it");
	line_split(&line, argv[1], argv[2]);
	const bool on_input = find_offers(command);

	buffer_printf(&out, "flags:%s%s", offers.open ? " open" : "",
	    offers.files ? " files" : "");
	add_last_file(&out, on_input);
	buffer_add_byte(&out, '\n');
	if (argc > 3)
		add_for_bash(&out, &offers, &line, text_of(argv[3]));
	else
		buffer_add(&out, buffer_text(&offers.lines));
	output_write(buffer_text(&out));
	finish(STATUS_DONE);
}
