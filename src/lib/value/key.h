/*
 * Sort keys are byte strings that memcmp puts in the order of their values.
 * Equal values have equal keys, and no key is a prefix of another. Keys can
 * therefore be concatenated, hashed, and reversed by inverting their bits.
 *
 * Each key_add function appends a key to the buffer.
 */
#ifndef WEIR_VALUE_KEY_H
#define WEIR_VALUE_KEY_H

#include "lib/date/date.h"
#include "lib/number/number.h"
#include "lib/value/value.h"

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

/* key_word and key_signed decode what the two functions above appended. */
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

/* Turns the text that was appended from offset `start` on into a key. */
void key_end_text(struct buffer *key, size_t start);

/* Equal numbers get the same key from both. `number` must be exact. */
void key_add_numeral(struct buffer *key, const struct numeral *numeral);
void key_add_exact(struct buffer *key, struct number number);

void key_add_date(struct buffer *key, struct date date);

/* Removes and returns the first of some keys, which is of this type. */
struct text key_take(struct text *keys, enum type type);

/* Inverts the bytes from offset `start` on, which reverses their order. */
void key_reverse(struct buffer *key, size_t start);

#endif
