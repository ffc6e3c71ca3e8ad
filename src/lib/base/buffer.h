/*
 * A growable array of bytes. A zeroed buffer is empty. A buffer owns its bytes
 * and moves them as it grows, so a pointer or a text that points into a buffer
 * lasts only until the next append.
 */
#ifndef WEIR_BASE_BUFFER_H
#define WEIR_BASE_BUFFER_H

#include "lib/base/text.h"

/*
 * Every buffer and block has this many spare bytes after its end, so that a
 * short cell can be loaded or copied as whole words. A text that is followed by
 * this many readable bytes is called "padded".
 */
#define PADDING 64

struct buffer {
	char *data;
	size_t len, capacity;
};

void buffer_grow(struct buffer *buffer, size_t more);
void buffer_free(struct buffer *buffer);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF(2, 3);
void buffer_repeat(struct buffer *buffer, const char *string, size_t times);

/* Drops the spaces at the end, and appends a line feed. */
void buffer_end_line(struct buffer *buffer);

/* Removes bytes from the start of the buffer. */
void buffer_drop(struct buffer *buffer, size_t first_bytes);

/* Appends `text` in CSV quotes: a"b becomes "a""b". */
void buffer_add_quoted(struct buffer *buffer, struct text text);

/* Returns the contents as a C string, valid until the buffer changes. */
const char *buffer_string(struct buffer *buffer);

/* Returns a padded, NUL-terminated copy that lasts as long as the tool. */
struct text text_copy(struct text text);

/*
 * Returns room for `more` bytes at the end of the buffer. After writing there,
 * pass the end of the new bytes to buffer_set_end, which sets the length.
 */
INLINE char *
buffer_room(struct buffer *buffer, size_t more)
{
	if (unlikely(buffer->capacity - buffer->len <= more))
		buffer_grow(buffer, more);
	return buffer->data + buffer->len;
}

INLINE void
buffer_set_end(struct buffer *buffer, const char *end)
{
	buffer->len = (size_t)(end - buffer->data);
}

/* Empties the buffer, and returns room for `count` uninitialized items. */
INLINE void *
buffer_array(struct buffer *buffer, size_t count, size_t size)
{
	buffer->len = 0;
	return buffer_room(buffer, count * size);
}

/* Returns the contents, for a buffer that is used as an array. */
INLINE void *
buffer_items(const struct buffer *buffer)
{
	return buffer->data;
}

INLINE void
buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t len)
{
	memcpy(buffer_room(buffer, len), bytes, len);
	buffer->len += len;
}

INLINE void
buffer_add(struct buffer *buffer, struct text text)
{
	buffer_add_bytes(buffer, text.data, text.len);
}

INLINE void
buffer_add_string(struct buffer *buffer, const char *string)
{
	buffer_add(buffer, text_of(string));
}

INLINE void
buffer_add_byte(struct buffer *buffer, char byte)
{
	*buffer_room(buffer, 1) = byte;
	buffer->len++;
}

INLINE struct text
buffer_text(const struct buffer *buffer)
{
	static const char nothing[PADDING] = "";

	return (struct text){ buffer->data != NULL ? buffer->data : nothing,
		buffer->len };
}

INLINE struct text
buffer_since(const struct buffer *buffer, size_t start)
{
	return text_after(buffer_text(buffer), start);
}

/*
 * Points `texts`, whose lengths are already set, at consecutive parts of the
 * buffer. The buffer must be complete, since it moves as it grows.
 */
INLINE void
buffer_point_texts(
    const struct buffer *buffer, struct text *texts, size_t count)
{
	const char *next = buffer_text(buffer).data;

	for (size_t i = 0; i < count; next += texts[i++].len)
		texts[i].data = next;
}

/* Like text_equal, but faster. Both texts must be padded. */
INLINE bool
text_equal_padded(struct text a, struct text b)
{
	if (a.len != b.len)
		return false;
	size_t i = 0;

	for (; i + 8 <= a.len; i += 8)
		if (load64(a.data + i) != load64(b.data + i))
			return false;
	return ((load64(a.data + i) ^ load64(b.data + i)) &
		   ((UINT64_C(1) << 8 * (a.len - i)) - 1)) == 0;
}

/*
 * Copies the padded `from`, and returns the end of the copy. Bytes beyond that
 * end may be overwritten, so `to` must be padded too.
 */
INLINE char *
copy_padded(char *to, struct text from)
{
	memcpy(to, from.data, 32);
	if (from.len > 32) {
		if (from.len <= 64)
			memcpy(to + 32, from.data + 32, 32);
		else
			memcpy(to, from.data, from.len);
	}
	return to + from.len;
}

/* Like buffer_add, but faster. The text must be padded. */
INLINE void
buffer_add_padded(struct buffer *buffer, struct text text)
{
	buffer_set_end(
	    buffer, copy_padded(buffer_room(buffer, text.len), text));
}

#endif
