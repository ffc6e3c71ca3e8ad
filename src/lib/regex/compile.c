/* Compiles a pattern to its program, alphabet and prefilters. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/program.h"

struct regex *
regex_compile(struct text pattern, bool ignore_case, const char **why)
{
	struct regex *const regex = allocate(1, sizeof(*regex));

	regex->ignore_case = ignore_case;
	if ((*why = parse_pattern(regex, pattern)) != NULL) {
		regex_free(regex);
		return NULL;
	}
	make_alphabet(regex);
	find_prefilters(regex);
	return regex;
}

void
regex_free(struct regex *regex)
{
	for (size_t i = 0; i < regex->set_count; i++)
		free(regex->sets[i].ranges);
	free(regex->sets);
	free(regex->steps);
	free(regex->word.ranges);
	free(regex->alphabet.starts);
	free(regex->alphabet.symbols);
	free(regex->alphabet.examples);
	free(regex);
}

bool
regex_has_escape_in_brackets(const struct regex *regex)
{
	return regex->escape_in_brackets;
}
