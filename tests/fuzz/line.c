/* A command line around the cursor, and a name that must survive escaping. */

#include "cli/complete/parts.h"
#include "harness.h"

void
fuzz(struct text input)
{
	const char *const before = take_line(&input).data;
	const char *const after = take_line(&input).data;
	const struct text name = text_of(take_line(&input).data);
	struct buffer typed = { 0 };
	struct line line, longer;

	line_split(&line, before, after);
	REQUIRE(line.current < line.count);
	line_split(&line, before, "");
	if (line.escaping || strchr(before, '(') != NULL)
		return;
	struct buffer *const wanted = &line.words[line.current].text;

	buffer_add_string(&typed, before);
	line_add_escaped(&typed, &line, name);
	line_split(&longer, buffer_string(&typed), "");
	buffer_add(wanted, name);
	REQUIRE(text_equal(buffer_text(wanted),
	    buffer_text(&longer.words[longer.current].text)));
}
