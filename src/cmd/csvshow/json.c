/* --json writes one object a line, with every cell as a string. */

#include <stdlib.h>

#include "cmd/csvshow/show.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

static struct buffer *keys; /* by column: {"name": or ,"name": */

INLINE bool
needs_no_escape(char c)
{
	return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static void
add_character(struct buffer *out, uint32_t point)
{
	const char *const escaped = "\"\\\n\r\t";
	const char *const found =
	    point < 0x80 && point > 0 ? strchr(escaped, (int)point) : NULL;

	if (found != NULL) {
		buffer_add_byte(out, '\\');
		buffer_add_byte(out, "\"\\nrt"[found - escaped]);
	} else if (is_control(point))
		buffer_printf(out, "\\u%04x", point);
	else
		out->len += utf8_put(buffer_room(out, UTF8_MAX), point);
}

/* The text must be UTF-8. */
static void
add_string(struct buffer *out, struct text text)
{
	buffer_add_byte(out, '"');
	while (text.len > 0) {
		size_t plain = 0;

		while (plain < text.len && needs_no_escape(text.data[plain]))
			plain++;
		buffer_add(out, text_head(text, plain));
		text = text_after(text, plain);
		if (text.len > 0)
			add_character(out, utf8_take(&text));
	}
	buffer_add_byte(out, '"');
}

/* Repeated names are made unique, since a JSON reader would keep only one. */
static void
make_keys(const struct table *table)
{
	struct text *const names =
	    allocate(table->header.count, sizeof(*names));

	memcpy(
	    names, table->header.names, table->header.count * sizeof(*names));
	make_names_unique(names, table->header.count, SAME_TEXT);
	keys = allocate(table->header.count, sizeof(*keys));
	for (size_t i = 0; i < table->header.count; i++) {
		if (!utf8_is_valid(table->header.names[i]))
			die("%s: the header is not UTF-8, as JSON must be; name the encoding "
			    "with --encoding",
			    table->source.name.text);
		buffer_add_byte(&keys[i], i == 0 ? '{' : ',');
		add_string(&keys[i], names[i]);
		buffer_add_byte(&keys[i], ':');
	}
	free(names);
}

/* Refuses cells that are not UTF-8. */
static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;

	(void)context;
	(void)scratch;
	if (batch->count == 0 || text_is_ascii(selected_text(batch)))
		return true;
	for (size_t i = 0; i < batch->count; i++)
		for (size_t column = 0; column < batch->table->header.count;
		     column++)
			if (!utf8_is_valid(
				cell_text(batch, batch->selected[i], column)))
				return batch_fail(batch, CELL_FATAL,
				    batch->selected[i], column,
				    "is not UTF-8, as JSON must be; name the encoding with --encoding");
	return true;
}

static void
write_objects(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;

	(void)context;
	(void)scratch;
	while (rw->done < batch->count) {
		for (size_t i = 0; i < batch->table->header.count; i++) {
			buffer_add_padded(&batch->out, buffer_text(&keys[i]));
			add_string(&batch->out,
			    cell_text(batch, batch->selected[rw->done], i));
		}
		buffer_add_string(&batch->out, "}\n");
		if (!row_writer_end_row(rw))
			return;
	}
}

/* The projection has no columns, and serves only to send the output. */
void
show_json(struct projection *projection)
{
	const struct row_filter filter = { .map = map, .write = write_objects };

	/* A summary's lone figure would be read as a header, and vanish. */
	struct checks *const checks =
	    checks_for((struct check_subject){ .projection = projection,
		.hides_lone_header = projection->table.header.count == 1 });

	make_keys(&projection->table);
	projection_run(projection, &filter, checks);
}
