/* Portable 16-byte SIMD, through the compiler's vector extensions. */
#ifndef WEIR_BASE_BYTE_VECTOR_H
#define WEIR_BASE_BYTE_VECTOR_H

#include "lib/base/text.h"

/* SSE2 has only signed comparisons, so non-ASCII bytes are negative. */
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

/*
 * Returns 0xff for each byte from `low` to `high` inclusive, and 0 for the
 * others. The two bounds must be both ASCII or both non-ASCII.
 */
INLINE byte_vector
bytes_between(byte_vector bytes, unsigned char low, unsigned char high)
{
	return (bytes >= (signed char)low) & (bytes <= (signed char)high);
}

/* Returns nonzero if any byte is nonzero. */
INLINE uint64_t
any_bits(byte_vector bytes)
{
	const word_vector words = (word_vector)bytes;

	return words[0] | words[1];
}

#endif
