#include "cli/options/shared.h"
#include "engine/tool.h"

const char *const separator_choices[] = { "tab", ",", ";", "|", NULL };

const struct option_spec general_options[] = {
	{ 'D', "output-delimiter", "CHAR", "output separator", ARG_CHARACTER,
	    .character = &settings.table.output_separator,
	    .choices = separator_choices },
	{ 'o', "output", "FILE", "replace FILE, only if all goes well",
	    ARG_FILE, .text = &settings.output },
	{ 'j', "threads", "N", "the most threads to use", ARG_COUNT,
	    .count = &settings.threads, .min = 1, .max = MAX_THREADS },
	{ 0, "strict", NULL, "make a doubt about the result an error", ARG_NONE,
	    .flag = &messages.strict },
	{ 0, "verbose", NULL, "say what was detected, used and skipped",
	    ARG_NONE, .flag = &messages.verbose },
	{ 0, "quiet", NULL, "no warnings and no progress", ARG_NONE,
	    .flag = &messages.quiet },
	{ 'h', "help", NULL, "show a summary of the options", ARG_NONE,
	    .flag = NULL },
	{ 'V', "version", NULL, "show the version", ARG_NONE, .flag = NULL },
	{ 0 },
};

static size_t
add_table(const struct option_spec **all, size_t count,
    const struct option_spec *table)
{
	for (; table != NULL && table->name != NULL; table++) {
		assert(count < MAX_OPTIONS);
		all[count++] = table;
	}
	return count;
}

size_t
command_options(const struct command *command, const struct option_spec **all)
{
	size_t count = add_table(all, 0, command->options);

	for (size_t i = 0; i < MAX_SHARED; i++)
		count = add_table(all, count, command->shared_options[i]);
	count = add_table(all, count, layout_options);
	count = add_table(all, count, value_options);
	return add_table(all, count, general_options);
}
