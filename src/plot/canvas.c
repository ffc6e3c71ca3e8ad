/* Sets dots, and turns them into characters. */

#include "plot/canvas.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

#define BRAILLE 0x2800U

struct canvas
canvas_new(size_t columns, size_t lines, bool ascii)
{
	return (struct canvas){ columns, lines, (ascii ? 1 : 2) * columns,
		(ascii ? 1 : 4) * lines, allocate(columns, lines) };
}

size_t
canvas_set(struct canvas *c, size_t x, size_t y)
{
	static const unsigned char dots[4][2] = { { 0x01, 0x08 },
		{ 0x02, 0x10 }, { 0x04, 0x20 }, { 0x40, 0x80 } };
	const size_t across = c->width / c->columns;
	const size_t down = c->height / c->lines;
	const size_t cell = y / down * c->columns + x / across;

	assert(x < c->width && y < c->height);
	c->cells[cell] |= dots[y % down][x % across];
	return cell;
}

void
canvas_add_cell(struct buffer *out, const struct canvas *c, size_t column,
    size_t line, char ascii)
{
	const unsigned dots = c->cells[line * c->columns + column];

	if (dots == 0)
		buffer_add_byte(out, ' ');
	else if (c->width == c->columns)
		buffer_add_byte(out, ascii);
	else
		out->len +=
		    utf8_put(buffer_room(out, UTF8_MAX), BRAILLE + dots);
}
