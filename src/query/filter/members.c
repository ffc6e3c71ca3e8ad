/* Sets of texts: an --in file's lines, or the values of adjacent != tests. */

#include "csv/dialect/detect.h"
#include "lib/base/utf8.h"
#include "query/filter/kinds.h"

/* Unquotes the cell that starts `text`, and returns true if it ends a line. */
static bool
read_quoted_line(struct text text, struct buffer *cell)
{
	cell->len = 0;
	if (!text_take(&text, "\""))
		return false;
	for (size_t i = 0; i < text.len; i++) {
		if (text.data[i] == '"' &&
		    (++i == text.len || text.data[i] != '"'))
			return i == text.len || is_line_end(text.data[i]);
		buffer_add_byte(cell, text.data[i]);
	}
	return false;
}

static void
add_member(struct condition *c, struct text member, const char *file)
{
	if (!utf8_is_valid(member))
		die("%s: \"%s\" is not UTF-8; name the encoding with --encoding",
		    file, SHOW(member));
	keyset_add(&c->members, member, keyset_hash(member));
	c->beyond_ascii |= !text_is_ascii(member);
}

/* The file may be plain lines or one CSV column, so both readings are added. */
void
compile_members(struct condition *c, const struct table_options *options)
{
	struct buffer normal = { 0 }, cell = { 0 };
	struct source source;
	size_t line = 1;

	source_open(&source, text_copy(c->value).data, options->encoding);
	while (source_fill(&source))
		continue;
	for (struct text rest = buffer_text(&source.pending); rest.len > 0;
	     normal.len = 0) {
		const char *const file = source.name.text;
		size_t len = 0;

		while (len < rest.len && !is_line_end(rest.data[len]))
			len++;
		if (text_starts(rest, "\""))
			die_on_failure_line(text_after(rest, 1), file, line);
		line += len == rest.len ||
		    !text_starts(text_after(rest, len), "\r\n");
		const struct text member = add_normal(
		    &normal, text_head(rest, len), normal_form_of(c));

		if (member.len > 0)
			add_member(c, member, file);
		if (read_quoted_line(rest, &cell))
			add_member(c,
			    add_normal(
				&normal, buffer_text(&cell), normal_form_of(c)),
			    file);
		rest = text_after(rest, MIN(len + 1, rest.len));
	}
	source_close(&source);
	buffer_free(&normal);
	buffer_free(&cell);
}

/* Merges a!=x and a!=y into one look-up in a set. */
bool
absorb_text(struct condition *c, const struct condition *next)
{
	if ((c->test != TEST_TEXT && c->test != TEST_MEMBER) ||
	    c->wanted != IS_NOT_EQUAL || next->wanted != IS_NOT_EQUAL ||
	    c->ordered || next->ordered)
		return false;
	if (c->test == TEST_TEXT)
		keyset_add(&c->members, c->value, keyset_hash(c->value));
	keyset_add(&c->members, next->value, keyset_hash(next->value));
	c->test = TEST_MEMBER;
	c->beyond_ascii |= next->beyond_ascii;
	return true;
}
