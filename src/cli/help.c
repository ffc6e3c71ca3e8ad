#include "cli/help.h"
#include "base/buffer.h"
#include "output/output.h"
#include "run/options.h"

#define HELP_COLUMN 26
#define LINE_WIDTH 79

static void
add_spelling(
    struct buffer *out, const struct option_spec *o, const char *no_letter)
{
	if (o->letter != '\0')
		buffer_printf(out, "-%c, ", o->letter);
	else
		buffer_add_string(out, no_letter);
	buffer_printf(out, "--%s", o->name);
	if (o->value_name != NULL)
		buffer_printf(
		    out, o->bare != NULL ? "[=%s]" : "=%s", o->value_name);
}

static void
add_described(struct buffer *out, const struct option_spec *o)
{
	for (; o != NULL && o->name != NULL; o++) {
		const size_t start = out->len;

		buffer_add_string(out, "  ");
		add_spelling(out, o, "    ");
		const size_t width = out->len - start;

		buffer_repeat(out, " ",
		    width + 2 < HELP_COLUMN ? HELP_COLUMN - width : 2);
		buffer_printf(out, "%s\n", o->help);
		for (size_t i = 0;
		     o->kind == ARG_PICKS && o->choices[i] != NULL; i++)
			buffer_printf(out, "%*s%s%s", i == 0 ? HELP_COLUMN : 1,
			    "", o->choices[i],
			    o->choices[i + 1] == NULL ? "\n" : "");
	}
}

/* By name alone, so that the help stays within a screen. */
static void
add_named(struct buffer *out, const struct option_spec *o)
{
	struct buffer word = { 0 };

	for (size_t width = LINE_WIDTH; o->name != NULL; o++, word.len = 0) {
		add_spelling(&word, o, "");
		if (width + 2 + word.len > LINE_WIDTH) {
			buffer_add_byte(out, '\n');
			width = 0;
		}
		buffer_printf(out, "  %s", buffer_string(&word));
		width += 2 + word.len;
	}
	buffer_free(&word);
}

_Noreturn void
print_help(const struct command *command)
{
	struct buffer out = { 0 };

	buffer_printf(&out, "example: %s\nusage: %s [OPTION]... %s\n%s\n\n",
	    command->example, command->name, command->operands,
	    command->summary);
	if (command->notes != NULL)
		buffer_printf(&out, "%s\n", command->notes);
	add_described(&out, command->options);
	for (size_t i = 0; i < MOST_SHARED; i++)
		add_described(&out, command->shared_options[i]);
	buffer_printf(&out,
	    "\nEvery tool also takes these; see man weir, and man %s:",
	    command->name);
	add_named(&out, layout_options);
	add_named(&out, value_options);
	add_named(&out, general_options);
	buffer_add_byte(&out, '\n');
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
