/* Sixteen bytes at a time, in whatever instructions the compiler has. */
#ifndef WEIR_BASE_BYTE_VECTOR_H
#define WEIR_BASE_BYTE_VECTOR_H

#include "lib/base/text.h"

/* SSE2 compares only with a sign, so bytes beyond ASCII are negative. */
typedef signed char byte_vector __attribute__((vector_size(16)));
typedef uint64_t word_vector __attribute__((vector_size(16)));

#define BYTE_VECTOR_SIZE sizeof(byte_vector)

INLINE byte_vector
load_bytes(const void *from)
{
	byte_vector bytes;

	memcpy(&bytes, from, sizeof(bytes));
	return bytes;
}

/* Both ends are beyond ASCII, or both within it. */
INLINE byte_vector
bytes_between(byte_vector bytes, unsigned char low, unsigned char high)
{
	return (bytes >= (signed char)low) & (bytes <= (signed char)high);
}

/* Zero only if all the bytes are. */
INLINE uint64_t
any_bits(byte_vector bytes)
{
	const word_vector words = (word_vector)bytes;

	return words[0] | words[1];
}

#endif
