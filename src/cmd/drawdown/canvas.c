#include "cmd/drawdown/chart.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

#define BRAILLE 0x2800U

struct canvas
canvas_new(size_t columns, size_t lines, char ascii)
{
	return (struct canvas){ columns, lines,
		ascii != '\0' ? columns : 2 * columns,
		ascii != '\0' ? lines : 4 * lines, ascii,
		allocate(columns, lines) };
}

void
canvas_stroke(struct canvas *canvas, size_t x, size_t from, size_t to)
{
	static const unsigned char dots[4][2] = { { 0x01, 0x08 },
		{ 0x02, 0x10 }, { 0x04, 0x20 }, { 0x40, 0x80 } };
	const size_t across = canvas->width / canvas->columns;
	const size_t down = canvas->height / canvas->lines;

	for (size_t y = MIN(from, to); y <= MAX(from, to); y++)
		canvas->cells[y / down * canvas->columns + x / across] |=
		    dots[y % down][x % across];
}

void
canvas_add_cell(
    struct buffer *out, const struct canvas *canvas, size_t column, size_t line)
{
	const unsigned dots = canvas->cells[line * canvas->columns + column];

	if (dots == 0)
		buffer_add_byte(out, ' ');
	else if (canvas->ascii != '\0')
		buffer_add_byte(out, canvas->ascii);
	else
		out->len +=
		    utf8_put(buffer_room(out, UTF8_MAX), BRAILLE + dots);
}
