/* Encodes texts, numbers and dates as sort keys. */

#include "lib/value/key.h"

/*
 * The key of a positive number has three parts:
 *
 *   2 bytes   POSITIVE_BASE plus the decimal exponent, big-endian
 *   n bytes   1 plus each pair of digits, without trailing zeros
 *   1 byte    NUL
 *
 * For example, 123.4 is c0 03, then 1+12 and 1+34, then NUL. The key of a
 * negative number is the same with every bit inverted. Zero is the one byte
 * ZERO_KEY, which sorts between the two.
 */
#define DATE_KEY_SIZE 12 /* seconds, and then nanoseconds */
#define ZERO_KEY 0x80
#define POSITIVE_BASE 0xc000

void
key_reverse(struct buffer *key, size_t start)
{
	char *const end = key->data + key->len;

	for (char *byte = key->data + start; byte < end; byte++)
		*byte = (char)~*byte;
}

/* NUL ends the key, so the bytes 0 and 1 are escaped as 1 1 and 1 2. */
void
key_end_text(struct buffer *key, size_t start)
{
	size_t from = key->len, low = 0;

	for (size_t i = start; i < from; i++)
		low += (unsigned char)key->data[i] <= 1;
	buffer_room(key, low);
	key->len += low;
	while (low > 0) {
		const char byte = key->data[--from];

		key->data[from + low] =
		    (char)(byte + ((unsigned char)byte <= 1));
		if ((unsigned char)byte <= 1)
			key->data[from + --low] = 1;
	}
	buffer_add_byte(key, '\0');
}

void
key_add_numeral(struct buffer *key, const struct numeral *numeral)
{
	const size_t start = key->len;

	/* Leave room for the exponent, and pack the digits in place. */
	buffer_add_string(key, "  ");
	numeral_add_digits(key, numeral);
	buffer_room(key, 1);
	char *const first = key->data + start + 2;
	size_t count = key->len - start - 2;
	const int exponent = POSITIVE_BASE + (int)count - numeral->scale;

	while (count > 0 && first[count - 1] == '0')
		count--;
	if (count == 0) {
		key->len = start;
		buffer_add_byte(key, (char)ZERO_KEY);
		return;
	}
	first[-2] = (char)(exponent >> 8);
	first[-1] = (char)(exponent & 0xff);
	first[count] = '0';
	char *to = first;

	for (size_t i = 0; i < count; i += 2)
		*to++ =
		    (char)(1 + (first[i] - '0') * 10 + (first[i + 1] - '0'));
	*to++ = '\0';
	buffer_set_end(key, to);
	if (numeral->negative)
		key_reverse(key, start);
}

/* Splits a value below 10^8 into four base-100 bytes, in memory order. */
INLINE uint64_t
pair_bytes(uint64_t value)
{
	const uint64_t pairs = digit_pairs_of((uint32_t)value);
	const uint64_t twos = pairs | pairs >> 8;

	return (twos & 0xffff) | (twos >> 16 & 0xffff0000);
}

/* Extends the digits to 18 with zeros, and converts all the pairs at once. */
void
key_add_exact(struct buffer *key, struct number number)
{
	if (number.digits == 0) {
		buffer_add_byte(key, (char)ZERO_KEY);
		return;
	}
	const uint64_t size = word_magnitude(number.digits);
	const int count = decimal_length(size);
	const uint64_t full =
	    size * (uint64_t)powers_of_ten[EXACT_DIGITS - count];
	const uint64_t rest = pair_bytes(full / EIGHT_DIGITS % EIGHT_DIGITS) |
	    pair_bytes(full % EIGHT_DIGITS) << 32;
	const uint64_t flip = -(uint64_t)(number.digits < 0);
	const uint64_t head = (__builtin_bswap16((uint16_t)(POSITIVE_BASE +
				   count - number.scale)) |
				  (full / SIXTEEN_DIGITS + 1) << 16) ^
	    flip;
	const uint64_t tail = (rest + BYTES(1)) ^ flip;
	char *to = buffer_room(key, 12);

	memcpy(to, &head, sizeof(head));
	memcpy(to + 3, &tail, sizeof(tail));
	to += 11 - last_zero_bytes(rest);
	*to = (char)flip;
	buffer_set_end(key, to + 1);
}

void
key_add_date(struct buffer *key, struct date date)
{
	const uint32_t nanos = __builtin_bswap32((uint32_t)date.nanos);

	key_add_signed(key, date.seconds);
	buffer_add_bytes(key, &nanos, sizeof(nanos));
}

struct text
key_take(struct text *keys, enum type type)
{
	const unsigned char first = (unsigned char)keys->data[0];
	const bool number = type == TYPE_NUMBER;
	size_t len = type == TYPE_DATE ? DATE_KEY_SIZE : 1;

	if (type == TYPE_TEXT || (number && first != ZERO_KEY)) {
		const int end = number && first < ZERO_KEY ? 0xff : 0;

		for (len = number ? 2 : 0;
		     (unsigned char)keys->data[len++] != end;)
			continue;
	}
	*keys = text_after(*keys, len);
	return (struct text){ keys->data - len, len };
}
