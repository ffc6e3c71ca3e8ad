/*
 * Sort keys: bytes that memcmp orders as the values are ordered. Equal values
 * get equal keys and no key is the start of another, so keys can be joined,
 * hashed, and reversed by inverting their bits.
 */
#ifndef WEIR_VALUE_KEY_H
#define WEIR_VALUE_KEY_H

#include "lib/date/date.h"
#include "lib/number/number.h"

INLINE void
key_add_word(struct buffer *key, uint64_t word)
{
	word = __builtin_bswap64(word);
	buffer_add_bytes(key, &word, sizeof(word));
}

INLINE void
key_add_signed(struct buffer *key, int64_t value)
{
	key_add_word(key, (uint64_t)value ^ UINT64_C(1) << 63);
}

INLINE uint64_t
key_word(const char *key)
{
	return __builtin_bswap64(load64(key));
}

INLINE int64_t
key_signed(const char *key)
{
	return (int64_t)(key_word(key) ^ UINT64_C(1) << 63);
}

/* Makes a key of the text that was appended from `start` on. */
void key_end_text(struct buffer *, size_t start);

void key_add_numeral(struct buffer *, const struct numeral *);
void key_add_exact(struct buffer *, struct number);
void key_add_date(struct buffer *, struct date);
void key_reverse(struct buffer *, size_t start);

#endif
