#include "value/key.h"
#include "value/format.h"

/* A number's key opens with its sign and the place of its first digit. */
#define ZERO_KEY 0x80
#define POSITIVE_BASE 0xc000

void
key_reverse(struct buffer *key, size_t start)
{
	for (size_t i = start; i < key->len; i++)
		key->data[i] = (char)~key->data[i];
}

/* NUL ends the key, so the bytes 0 and 1 become 1 1 and 1 2. */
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

/* Packs the digits that follow two spare bytes at `start`, two to a byte. */
static void
pack_digits(struct buffer *key, size_t start, bool negative, int scale)
{
	char *const first = buffer_room(key, 1) - (key->len - start - 2);
	size_t count = key->len - start - 2;
	const int place = POSITIVE_BASE + (int)count - scale;

	while (count > 0 && first[count - 1] == '0')
		count--;
	if (count == 0) {
		key->len = start;
		buffer_add_byte(key, (char)ZERO_KEY);
		return;
	}
	first[-2] = (char)(place >> 8);
	first[-1] = (char)(place & 0xff);
	first[count] = '0';
	char *to = first;

	for (size_t i = 0; i < count; i += 2)
		*to++ =
		    (char)(1 + (first[i] - '0') * 10 + (first[i + 1] - '0'));
	*to++ = '\0';
	buffer_reach(key, to);
	if (negative)
		key_reverse(key, start);
}

void
key_add_numeral(struct buffer *key, const struct numeral *numeral)
{
	const size_t start = key->len;

	buffer_add_string(key, "  ");
	numeral_add_digits(key, numeral);
	pack_digits(key, start, numeral->negative, numeral->scale);
}

void
key_add_exact(struct buffer *key, struct number number)
{
	const size_t start = key->len;

	buffer_add_string(key, "  ");
	format_count(key, (uint64_t)magnitude(number.digits));
	pack_digits(key, start, number.digits < 0, number.scale);
}

void
key_add_date(struct buffer *key, struct date date)
{
	const uint32_t nanos = __builtin_bswap32((uint32_t)date.nanos);

	key_add_signed(key, date.seconds);
	buffer_add_bytes(key, &nanos, sizeof(nanos));
}
