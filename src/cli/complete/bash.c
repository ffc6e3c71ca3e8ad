/* Rewrites the offers as the replacement texts that readline wants. */

#include "cli/complete/parts.h"

static const char *
next_offer(const char *offer)
{
	return offer + strcspn(offer, "\n") + 1;
}

/* Offers that differ within the typed text would make readline shorten it. */
static bool
start_alike(const struct offers *offers)
{
	const char *const first = offers->lines.data, *offer = first;

	for (size_t i = 0; i < offers->count; i++, offer = next_offer(offer))
		if (strncmp(offer, first, offers->typed.len) != 0)
			return false;
	return true;
}

/*
 * The offers may differ in letter case from what was typed. Removes the typed
 * text from the end of *replaced, starting at the first difference, and returns
 * how many typed bytes stay. If that is not possible, they all stay, and the
 * column name still matches.
 */
static size_t
drop_wrong_case(
    struct text *replaced, const struct offers *offers, const struct line *line)
{
	struct buffer escaped = { 0 };
	size_t kept = 0;

	if (offers->count == 0 || !start_alike(offers))
		return offers->typed.len;
	while (kept < offers->typed.len &&
	    offers->typed.data[kept] == offers->lines.data[kept])
		kept++;
	line_add_escaped(&escaped, line, text_after(offers->typed, kept));
	if (!text_take_end(replaced, buffer_string(&escaped)))
		kept = offers->typed.len;
	buffer_free(&escaped);
	return kept;
}

void
add_for_bash(struct buffer *out, const struct offers *offers,
    const struct line *line, struct text replaced)
{
	const char *offer = offers->lines.data;

	if (line->escaping)
		text_take_end(&replaced, "\\");
	const size_t kept = drop_wrong_case(&replaced, offers, line);

	for (size_t i = 0; i < offers->count; i++, offer = next_offer(offer)) {
		buffer_add(out, replaced);
		line_add_escaped(out, line,
		    text_between(offer + kept, offer + strcspn(offer, "\t\n")));
		/* readline closes a quote, unless the text ends in one. */
		if (offers->count == 1 && line->quote != '\0' &&
		    out->data[out->len - 1] == line->quote)
			buffer_add_byte(out, line->quote);
		buffer_add_byte(out, '\n');
	}
}
