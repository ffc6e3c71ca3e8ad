/*
 * The scripts in completions/ run `WEIR_COMPLETE=1 TOOL BEFORE AFTER`, with
 * the command line on each side of the cursor. The first line of the answer has
 * flags: "open" and "files" as in struct offers, and "alone" if columns were
 * wanted but the line names no file. Each further line is an offer. bash adds
 * a third argument, the text that readline will replace, and gets each offer as
 * the text to put in its place.
 */

#include "complete/complete.h"
#include "complete/line.h"
#include "complete/names.h"
#include "complete/offers.h"
#include "match/condition.h"
#include "output/output.h"
#include "run/options.h"

static struct line line;
static struct offers offers;
static bool alone;

static const struct option_spec *options[MOST_OPTIONS];
static size_t option_count;

/* As getopt_long, by the whole name or the start of just one. */
static const struct option_spec *
find_long(struct text name)
{
	const struct option_spec *found = NULL;
	size_t count = 0;

	for (size_t i = 0; i < option_count; i++) {
		if (text_is(name, options[i]->name))
			return options[i];
		if (strncmp(options[i]->name, name.data, name.len) == 0) {
			found = options[i];
			count++;
		}
	}
	return count == 1 ? found : NULL;
}

/* The option in a word that takes a value, and any value that is joined on. */
static const struct option_spec *
find_valued(const char *word, const char **value)
{
	if (word[1] == '-') {
		const size_t len = strcspn(word, "=");
		const struct option_spec *const o =
		    find_long((struct text){ word + 2, len - 2 });

		*value = word[len] == '=' ? word + len + 1 : NULL;
		return o != NULL && o->kind != ARG_NONE &&
			(o->bare == NULL || *value != NULL) ?
		    o :
		    NULL;
	}
	while (*++word != '\0')
		for (size_t i = 0; i < option_count; i++)
			if (options[i]->letter == *word &&
			    options[i]->kind != ARG_NONE) {
				*value = word[1] != '\0' ? word + 1 : NULL;
				return options[i];
			}
	return NULL;
}

static bool
is_among(const struct option_spec *o, const struct option_spec *table)
{
	while (table->name != NULL && table != o)
		table++;
	return table == o;
}

static bool
add_stage(struct keyset *names, size_t stage)
{
	bool found = false;

	for (size_t i = 0; i < line.count; i++)
		if (line.words[i].stage == stage && i != line.current &&
		    (line.words[i].role == ROLE_INPUT ||
			line.words[i].role == ROLE_ARGUMENT))
			found |= add_column_names(
			    names, buffer_string(&line.words[i].text));
	return found;
}

/* From the cursor's own stage, or else the nearest before it that has a file.
 */
static const struct keyset *
columns(void)
{
	static struct keyset names;
	static bool done;

	for (size_t stage = line.words[line.current].stage + 1;
	     !done && stage-- > 0;)
		done = add_stage(&names, stage);
	alone = !done;
	return &names;
}

static void
offer_options(void)
{
	struct buffer word = { 0 };

	for (size_t i = 0; i < option_count; i++, word.len = 0) {
		const bool valued =
		    options[i]->kind != ARG_NONE && options[i]->bare == NULL;
		const size_t known = offers.count;

		buffer_printf(
		    &word, "--%s%s", options[i]->name, valued ? "=" : "");
		offer(&offers, offers.typed, buffer_text(&word),
		    options[i]->help);
		offers.open |= valued && offers.count > known;
		if (options[i]->letter != '\0')
			offer(&offers, offers.typed,
			    text_of((const char[]){
				'-', options[i]->letter, '\0' }),
			    options[i]->help);
	}
	buffer_free(&word);
}

/* What the cursor is on. */
struct position {
	const struct option_spec *option; /* whose value it is, or NULL */
	const char *value;
	bool on_option; /* on its name, so the two above mean nothing */
	size_t operands_before;
};

/* Skips whatever runs the tool, such as time or env. */
static size_t
find_command(const struct command *command)
{
	const size_t stage = line.words[line.current].stage;
	size_t first = line.current;

	for (size_t i = line.current; i-- > 0 && line.words[i].stage == stage;)
		if (line.words[i].role == ROLE_COMMAND)
			first = i;
	for (size_t i = first; i < line.current; i++) {
		struct text word = buffer_text(&line.words[i].text);

		if (text_take_end(&word, command->name) &&
		    (word.len == 0 || text_take_end(&word, "/")))
			return i;
	}
	return first;
}

/* Heeds the options that say how to read a table, and rules out their values.
 */
static struct position
walk_arguments(const struct command *command)
{
	struct position here = { .value = "" };
	const struct option_spec *o = NULL;
	bool ended = false;

	for (size_t i = find_command(command) + 1; i < line.count; i++) {
		struct word *const word = &line.words[i];
		const char *const text = buffer_string(&word->text);
		const char *value = text;
		const bool is_option = o == NULL && !ended && text[0] == '-';

		if (word->role != ROLE_ARGUMENT)
			continue;
		if (is_option)
			o = find_valued(text, &value);
		ended |=
		    is_option && i != line.current && strcmp(text, "--") == 0;
		if (i == line.current) {
			here.on_option =
			    is_option && (o == NULL || value == NULL);
			here.option = o;
			here.value = value;
		} else if (o == NULL)
			here.operands_before += !is_option && i < line.current;
		else if (value == NULL)
			continue;
		else {
			word->role = ROLE_OTHER;
			if (is_among(o, layout_options) ||
			    is_among(o, value_options))
				apply_option(o, value);
		}
		o = NULL;
	}
	return here;
}

static void
find_offers(const struct command *command)
{
	const struct position here = walk_arguments(command);

	offers.columns = columns;
	offers.typed = text_of(buffer_string(&line.words[line.current].text));
	if (line.words[line.current].role != ROLE_ARGUMENT)
		offers.files = true;
	else if (here.on_option)
		offer_options();
	else if (here.option != NULL)
		offer_values(&offers, text_of(here.value), here.option->kind,
		    here.option->choices);
	else {
		if (here.operands_before == 0 || command->take_operand != NULL)
			offer_values(&offers, offers.typed,
			    command->operand_kind, command->operand_choices);
		offers.files = command->take_operand == NULL ||
		    is_file_operand(offers.typed.data, OPERATOR_BYTES) ||
		    text_starts(offers.typed, "~/");
	}
}

/* bash quotes nothing itself, and replaces only the last part of a word. */
static void
add_for_bash(struct buffer *out, struct text replaced)
{
	if (line.escaping)
		text_take_end(&replaced, "\\");
	for (const char *p = buffer_string(&offers.lines); *p != '\0';
	     p += strcspn(p, "\n") + 1) {
		buffer_add(out, replaced);
		line_add_escaped(out, &line,
		    text_between(p + offers.typed.len, p + strcspn(p, "\t\n")));
		/* readline closes a quote, unless the text ends in one. */
		if (offers.count == 1 && line.quote != '\0' &&
		    out->data[out->len - 1] == line.quote)
			buffer_add_byte(out, line.quote);
		buffer_add_byte(out, '\n');
	}
}

_Noreturn void
print_completions(const struct command *command, int argc, char **argv)
{
	struct buffer out = { 0 };

	if (argc < 3)
		die("WEIR_COMPLETE is set, but is for Tab completion alone; unset it");
	option_count = command_options(command, options);
	line_split(&line, argv[1], argv[2]);
	find_offers(command);
	buffer_printf(&out, "flags:%s%s%s\n", offers.open ? " open" : "",
	    offers.files ? " files" : "", alone ? " alone" : "");
	if (argc > 3)
		add_for_bash(&out, text_of(argv[3]));
	else
		buffer_add(&out, buffer_text(&offers.lines));
	output_write(buffer_text(&out));
	finish(STATUS_DONE);
}
