/*
 * Copying a batch's cells to the output, with no more quotes than they need.
 * The cells are raw, which means as the input has them, with any quotes.
 */
#ifndef WEIR_ROWS_COPY_H
#define WEIR_ROWS_COPY_H

#include "csv/column/writer.h"

/*
 * How a batch's cells are copied. It is passed by value, to stay in registers.
 */
struct quoting {
	char separator;
	bool alone;                    /* the output has one column */
	bool check_quoted, check_bare; /* such cells may need quotes */
	bool verbatim;                 /* every cell goes out as it came */
};

INLINE struct quoting
quoting_for(const struct writer *writer, const struct batch *batch)
{
	const struct dialect from = batch->table->dialect, to = writer->dialect;
	const bool changed =
	    !from.split || !to.split || from.separator != to.separator;
	const bool check_bare = changed || batch->scan.stray;

	return (struct quoting){ .separator = to.separator,
		.alone = !to.split,
		.check_quoted = changed || batch->scan.special,
		.check_bare = check_bare,
		.verbatim = !check_bare && !batch->scan.quoted };
}

/* Appends padded bytes as they are, and a separator. */
INLINE void
copy_verbatim(struct buffer *out, char separator, struct text bytes)
{
	char *const end = copy_padded(buffer_room(out, bytes.len), bytes);

	*end = separator;
	buffer_set_end(out, end + 1);
}

/*
 * The room that a copy may need: a bare cell may get quotes, and its own
 * doubled.
 */
INLINE size_t
longest_copy(struct text raw)
{
	return 2 * raw.len + 2;
}

INLINE char *
put_quoted(char *to, struct text cell)
{
	struct buffer room = { to, 0, longest_copy(cell) + 1 };

	buffer_add_quoted(&room, cell);
	return to + room.len;
}

/*
 * Copies a raw cell, and returns the end. There must be longest_copy bytes of
 * room.
 */
INLINE char *
put_cell(char *to, struct quoting quoting, struct text raw)
{
	struct text cell = unquoted(raw);
	const bool quoted = cell.len != raw.len;

	if ((quoted ? quoting.check_quoted : quoting.check_bare) &&
	    needs_quotes(cell, quoting.separator, quoting.alone, true)) {
		if (!quoted)
			return put_quoted(to, cell);
		cell = raw;
	}
	return copy_padded(to, cell);
}

/* Appends a raw cell and a separator. */
INLINE void
copy_cell(struct buffer *out, struct quoting quoting, struct text raw)
{
	char *const end =
	    put_cell(buffer_room(out, longest_copy(raw)), quoting, raw);

	*end = quoting.separator;
	buffer_set_end(out, end + 1);
}

#endif
