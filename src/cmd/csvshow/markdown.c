/*
 * Escapes a cell for Markdown. URLs need care, because a renderer turns them
 * into links and then shows any backslashes in them.
 */

#include "cmd/csvshow/show.h"
#include "lib/base/utf8.h"

static bool
is_word_byte(char c)
{
	return is_digit(c) || is_ascii_letter(c);
}

static void
add_escaped(struct buffer *out, struct text text)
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
		if (!inert && is_one_of(visible[0], "\\|`*_~[]$"))
			buffer_add_byte(out, '\\');
		buffer_add(out, shown);
	}
}

static bool
starts_with_scheme(struct text text)
{
	return text_take_word(&text, "http://") ||
	    text_take_word(&text, "https://") ||
	    text_take_word(&text, "ftp://");
}

/* Whether a renderer would take the start of the text for a link. */
static bool
starts_link(struct text text)
{
	const int first = text.data[0] | 0x20;

	return ((first == 'h' || first == 'f') && starts_with_scheme(text)) ||
	    (first == 'w' && text_take_word(&text, "www."));
}

/*
 * Whether the URL can be written unchanged as <URL>. Control codes, invalid
 * bytes, <, >, \, | and entities such as &amp; cannot.
 */
static bool
fits_in_brackets(struct text url)
{
	for (bool in_entity = false; url.len > 0;) {
		const char c = url.data[0];
		const uint32_t point = utf8_take(&url);

		if (is_control(point) || point >= RAW_BYTE ||
		    is_one_of(c, "<>\\|") || (in_entity && c == ';'))
			return false;
		in_entity =
		    c == '&' || (in_entity && (is_word_byte(c) || c == '#'));
	}
	return true;
}

/* Appends the word, escaping the colon or dot that would make it a link. */
static void
add_unlinked(struct buffer *out, struct text word)
{
	size_t done = 0;

	for (size_t at = 0; at < word.len; at++) {
		if (!starts_link(text_after(word, at)))
			continue;
		while (!is_one_of(word.data[at], ":."))
			at++;
		add_escaped(out, text_after(text_head(word, at), done));
		buffer_add_byte(out, '\\');
		done = at;
	}
	add_escaped(out, text_after(word, done));
}

/* Drops final punctuation, but not a bracket that closes one within the URL. */
static struct text
trim_url(struct text url)
{
	ptrdiff_t unopened = 0;

	for (size_t i = 0; i < url.len; i++)
		unopened += (url.data[i] == ')') - (url.data[i] == '(');
	while (is_one_of(url.data[url.len - 1], ".,:;!?\"'") ||
	    (url.data[url.len - 1] == ')' && unopened-- > 0))
		url.len--;
	return url;
}

/*
 * Appends a word that starts a link. A bare link runs to the next space and
 * would show any escape in it. So a word that needs escapes goes in angle
 * brackets, without its final punctuation, or else is kept from being a link.
 */
static void
add_link(struct buffer *out, struct text word)
{
	const size_t start = out->len;

	add_escaped(out, word);
	if (out->len - start == word.len)
		return;
	out->len = start;
	const struct text url = trim_url(word);

	if (!starts_with_scheme(url) || !fits_in_brackets(url)) {
		add_unlinked(out, word);
		return;
	}
	buffer_add_byte(out, '<');
	buffer_add(out, url);
	buffer_add_byte(out, '>');
	buffer_add(out, text_after(word, url.len));
}

void
add_markdown(struct buffer *out, struct text text)
{
	size_t done = 0;

	for (size_t at = 0; at < text.len; at++) {
		if (!starts_link(text_after(text, at)))
			continue;
		const size_t start = at;

		while (at < text.len && text.data[at] != ' ')
			at++;
		add_escaped(out, text_after(text_head(text, start), done));
		add_link(out, text_after(text_head(text, at), start));
		done = at;
	}
	add_escaped(out, text_after(text, done));
}
