#include "run/rows.h"

void
write_header(
    const struct writer *writer, const struct text *names, size_t count)
{
	struct buffer header = { 0 };

	if (settings.table.no_header || count == 0)
		return;
	for (size_t i = 0; i < count; i++)
		write_name(&header, writer, names[i]);
	end_row(&header);
	output_write(buffer_text(&header));
	buffer_free(&header);
}
