/* The texts that --in lists. */

#include "base/utf8.h"
#include "match/kinds.h"
#include "table/detect.h"

void
compile_members(struct condition *c, const struct table_options *options)
{
	struct buffer normal = { 0 };
	struct source source;
	size_t line = 1;

	source_open(&source, text_copy(c->value).data, options->encoding);
	while (source_fill(&source))
		continue;
	for (struct text rest = buffer_text(&source.pending); rest.len > 0;
	     normal.len = 0) {
		size_t len = 0;

		while (len < rest.len && !is_line_end(rest.data[len]))
			len++;
		if (text_starts(rest, "\""))
			heed_failure_line(
			    text_after(rest, 1), source.name.text, line);
		line += len == rest.len ||
		    !text_starts(text_after(rest, len), "\r\n");
		const struct text member =
		    add_normal(&normal, text_head(rest, len), likeness_of(c));

		if (!utf8_is_valid(member))
			die("%s: \"%s\" is not UTF-8; name the encoding with --encoding",
			    source.name.text, SHOW(member));
		if (member.len > 0)
			keyset_add(&c->members, member, keyset_hash(member));
		c->beyond_ascii |= !text_is_ascii(member);
		rest = text_after(rest, MIN(len + 1, rest.len));
	}
	source_close(&source);
	buffer_free(&normal);
}
