/* --json: an object a line. */

#include "base/memory.h"
#include "base/utf8.h"
#include "cmd/csvshow/show.h"

static struct buffer *keys; /* each with its quotes and colon */

/* False if the text is not UTF-8, which JSON must be. */
static bool
add_string(struct buffer *out, struct text text)
{
	buffer_add_byte(out, '"');
	while (text.len > 0) {
		const uint32_t point = utf8_take(&text);
		const char *const escaped = "\"\\\n\r\t";
		const char *const found = point < 0x80 && point > 0 ?
		    strchr(escaped, (int)point) :
		    NULL;

		if (point >= RAW_BYTE)
			return false;
		if (found != NULL)
			buffer_printf(out, "\\%c", "\"\\nrt"[found - escaped]);
		else if (is_control(point))
			buffer_printf(out, "\\u%04x", point);
		else
			out->len += utf8_put(buffer_room(out, UTF8_MAX), point);
	}
	buffer_add_byte(out, '"');
	return true;
}

/* A name that came twice would lose one of its cells to the other. */
static void
start(const struct table *table)
{
	struct keyset taken = { 0 };

	keys = allocate(table->header.count, sizeof(*keys));
	for (size_t i = 0; i < table->header.count; i++) {
		buffer_add_byte(&keys[i], i == 0 ? '{' : ',');
		if (!add_string(&keys[i],
			add_unique_name(
			    &taken, table->header.names[i], SAME_TEXT)))
			die("%s: the header is not UTF-8, as JSON must be; name the encoding "
			    "with --encoding",
			    table->source.name.text);
		buffer_add_byte(&keys[i], ':');
	}
	keyset_free(&taken);
}

static bool
map(struct batch *batch, void *scratch)
{
	(void)scratch;
	for (size_t i = 0; i < batch->count; i++) {
		for (size_t column = 0; column < batch->table->header.count;
		     column++) {
			buffer_add_padded(
			    &batch->out, buffer_text(&keys[column]));
			if (!add_string(&batch->out,
				cell_text(batch, batch->live[i], column)))
				return batch_trouble(batch, TROUBLE_ERROR,
				    batch->live[i], column,
				    "is not UTF-8, as JSON must be; name the encoding with --encoding");
		}
		buffer_add_string(&batch->out, "}\n");
	}
	return true;
}

const struct form json_form = { start, { .map = map }, NULL };
