/* Finds whether the cursor is on an option, an option's value or an operand. */

#include "cli/complete/parts.h"
#include "cli/options/shared.h"

static const struct option_spec *options[MAX_OPTIONS];
static size_t option_count;

/* Finds an option by its name or a unique prefix, as getopt_long does. */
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

/*
 * Returns the long option in `word`, or the first short option that takes a
 * value, or NULL. Sets *value to the value within `word`, or to NULL.
 */
static const struct option_spec *
find_option(const char *word, const char **value)
{
	if (word[1] == '-') {
		const size_t len = strcspn(word, "=");

		*value = word[len] == '=' ? word + len + 1 : NULL;
		return find_long((struct text){ word + 2, len - 2 });
	}
	*value = NULL;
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

/* Returns the index of the tool's name, past a prefix such as time or env. */
static size_t
find_command(const struct command *command, const struct line *line)
{
	const size_t stage = line->words[line->current].stage;
	size_t first = line->current;

	for (size_t i = first; i-- > 0 && line->words[i].stage == stage;)
		if (line->words[i].kind == WORD_COMMAND)
			first = i;
	for (size_t i = first; i < line->current; i++) {
		struct text word = buffer_text(&line->words[i].text);

		if (text_take_end(&word, command->name) &&
		    (word.len == 0 || text_take_end(&word, "/")))
			return i;
	}
	return first;
}

struct cursor_position
find_position(const struct command *command, struct line *line)
{
	struct cursor_position here = { .value = "" };
	const struct option_spec *o = NULL; /* awaits its value */
	bool ended = false;                 /* "--" has ended the options */

	option_count = command_options(command, options);
	for (size_t i = find_command(command, line) + 1; i < line->count; i++) {
		struct shell_word *const word = &line->words[i];
		const char *const text = buffer_string(&word->text);
		const char *value = text;
		const bool is_option = o == NULL && !ended && text[0] == '-';

		if (word->kind != WORD_ARGUMENT)
			continue;
		if (is_option)
			o = find_option(text, &value);
		ended |=
		    is_option && i != line->current && strcmp(text, "--") == 0;
		if (i == line->current) {
			here.on_option = is_option && value == NULL;
			here.option = o;
			here.value = value;
		} else if (o == NULL)
			here.operands_before += !is_option && i < line->current;
		else if (value == NULL && needs_value(o))
			continue;
		else {
			word->kind = WORD_OTHER;
			if (is_among(o, layout_options) ||
			    is_among(o, value_options))
				apply_option(o, value);
		}
		o = NULL;
	}
	return here;
}
