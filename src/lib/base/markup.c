/* Escapes text for terminals, and for HTML and SVG. */

#include "lib/base/markup.h"
#include "lib/base/utf8.h"

void
add_markup_text(struct buffer *out, struct text text)
{
	while (text.len > 0) {
		const uint32_t point = utf8_take(&text);

		if (point == '<' || point == '>')
			buffer_add_string(out, point == '<' ? "&lt;" : "&gt;");
		else if (point == '&' || point == '"')
			buffer_add_string(
			    out, point == '&' ? "&amp;" : "&quot;");
		else /* XML cannot hold U+FFFE or U+FFFF in any form. */
			out->len += utf8_put(buffer_room(out, UTF8_MAX),
			    point == 0xfffe || point == 0xffff ? 0xfffd :
								 point);
	}
}

void
add_visible(struct buffer *out, struct text text)
{
	while (text.len > 0)
		out->len += utf8_take_visible(
		    &text, buffer_room(out, UTF8_VISIBLE_MAX));
}
