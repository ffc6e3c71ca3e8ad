#include "base/utf8.h"
#include "cmd/csvshow/show.h"

void
add_visible(struct buffer *out, struct text text)
{
	while (text.len > 0)
		out->len += utf8_take_visible(
		    &text, buffer_room(out, UTF8_VISIBLE_MAX));
}

static bool
is_word_byte(char c)
{
	return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

void
add_markdown(struct buffer *out, struct text text)
{
	for (char before = ' '; text.len > 0;) {
		const char c = text.data[0];
		char visible[UTF8_VISIBLE_MAX];
		const struct text shown = { visible,
			utf8_take_visible(&text, visible) };

		/* Within a word, an underscore marks nothing up. */
		const bool inert = c == '_' && is_word_byte(before) &&
		    text.len > 0 && is_word_byte(text.data[0]);

		before = c;
		if (c == '<' || c == '>' || c == '&') {
			buffer_add_string(out,
			    c == '<'     ? "&lt;" :
				c == '>' ? "&gt;" :
					   "&amp;");
			continue;
		}
		if (!inert && text_has(text_of("\\|`*_~[]$"), visible[0]))
			buffer_add_byte(out, '\\');
		buffer_add(out, shown);
	}
}
