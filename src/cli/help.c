/* Prints --help and --version. */

#include "cli/command.h"
#include "engine/output/output.h"

#define HELP_COLUMN 26 /* where an option's description starts */
#define LINE_WIDTH 79

static size_t
line_width(const struct buffer *out)
{
	size_t start = out->len;

	while (start > 0 && out->data[start - 1] != '\n')
		start--;
	return out->len - start;
}

/* Appends `word` after a space, or on a new indented line if it is too long. */
static void
add_wrapped(struct buffer *out, const char *word, size_t indent)
{
	if (line_width(out) + 1 + strlen(word) > LINE_WIDTH)
		buffer_add_byte(out, '\n');
	buffer_repeat(out, " ", line_width(out) == 0 ? indent : 1);
	buffer_add_string(out, word);
}

static void
add_described(struct buffer *out, const struct option_spec *o)
{
	if (o->letter != '\0')
		buffer_printf(out, "  -%c, --%s", o->letter, o->name);
	else
		buffer_printf(out, "      --%s", o->name);
	if (o->value_name != NULL)
		buffer_printf(
		    out, o->bare != NULL ? "[=%s]" : "=%s", o->value_name);
	buffer_add_byte(out, ' ');
	if (line_width(out) < HELP_COLUMN - 1)
		buffer_repeat(out, " ", HELP_COLUMN - 1 - line_width(out));
	add_wrapped(out, o->help, HELP_COLUMN);
	for (size_t i = 0; o->kind == ARG_PICKS && o->choices[i] != NULL; i++)
		add_wrapped(out, o->choices[i], HELP_COLUMN);
	buffer_add_byte(out, '\n');
}

/* Lists an option without its description, so that the help fits a screen. */
static void
add_named(struct buffer *out, const struct option_spec *o)
{
	struct buffer word = { 0 };

	if (o->letter != '\0')
		buffer_printf(&word, "-%c,", o->letter);
	buffer_printf(&word, "--%s", o->name);
	add_wrapped(out, buffer_string(&word), 2);
	buffer_free(&word);
}

_Noreturn void
print_help(const struct command *command, bool in_full)
{
	const struct option_spec *all[MAX_OPTIONS];
	const size_t count = command_options(command, all);
	struct buffer out = { 0 };
	size_t i = 0;

	buffer_printf(&out, "example: %s\nusage: %s [OPTION]... %s\n%s\n\n",
	    command->example, command->name, command->operands,
	    command->summary);
	if (command->notes != NULL)
		buffer_printf(&out, "%s\n", command->notes);
	/* The options that every tool has start at layout_options. */
	for (; all[i] != layout_options; i++)
		add_described(&out, all[i]);
	buffer_printf(&out,
	    "Every tool also takes these; see %sman weir, and man %s:\n",
	    in_full ? "" : "--help-all, ", command->name);
	for (; i < count; i++)
		(in_full ? add_described : add_named)(&out, all[i]);
	buffer_add_string(&out, in_full ? "" : "\n");
	output_write(buffer_text(&out));
	finish(STATUS_DONE);
}

_Noreturn void
print_version(const struct command *command)
{
	struct buffer out = { 0 };

	buffer_printf(&out, "%s (weir) %s\n", command->name, WEIR_VERSION);
	output_write(buffer_text(&out));
	finish(STATUS_DONE);
}
