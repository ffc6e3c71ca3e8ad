/* The buffer functions that are not inline. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/buffer.h"
#include "lib/base/memory.h"

void
buffer_grow(struct buffer *buffer, size_t more)
{
	buffer->capacity = MAX(buffer->len + more + 1, buffer->capacity * 2);
	buffer->data = reallocate(buffer->data, buffer->capacity + PADDING, 1);
}

void
buffer_free(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){ 0 };
}

void
buffer_printf(struct buffer *buffer, const char *format, ...)
{
	for (size_t room = 64;;) {
		va_list args;

		va_start(args, format);
		const int len =
		    vsnprintf(buffer_room(buffer, room), room, format, args);
		va_end(args);
		if (len < 0)
			return;
		if ((size_t)len < room) {
			buffer->len += (size_t)len;
			return;
		}
		room = (size_t)len + 1;
	}
}

void
buffer_repeat(struct buffer *buffer, const char *string, size_t times)
{
	for (size_t i = 0; i < times; i++)
		buffer_add_string(buffer, string);
}

void
buffer_drop(struct buffer *buffer, size_t first_bytes)
{
	assert(first_bytes <= buffer->len);
	buffer->len -= first_bytes;
	if (first_bytes > 0)
		memmove(buffer->data, buffer->data + first_bytes, buffer->len);
}

void
buffer_add_quoted(struct buffer *buffer, struct text text)
{
	char *to = buffer_room(buffer, 2 * text.len + 2);

	*to++ = '"';
	for (size_t i = 0; i < text.len; i++) {
		*to = '"';
		to += text.data[i] == '"';
		*to++ = text.data[i];
	}
	*to++ = '"';
	buffer_set_end(buffer, to);
}

const char *
buffer_string(struct buffer *buffer)
{
	*buffer_room(buffer, 1) = '\0';
	return buffer->data;
}

struct text
text_copy(struct text text)
{
	char *const copy = allocate(text.len + PADDING, 1);

	memcpy(copy, text.data, text.len);
	return (struct text){ copy, text.len };
}

void
buffer_end_line(struct buffer *buffer)
{
	while (buffer->len > 0 && buffer->data[buffer->len - 1] == ' ')
		buffer->len--;
	buffer_add_byte(buffer, '\n');
}
