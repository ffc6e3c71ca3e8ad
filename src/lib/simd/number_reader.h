/*
 * A template for the number_reader, which parses one cell in each 64-bit lane
 * of a SIMD vector. Conditions such as `negative` are masks: all ones in the
 * lanes where they hold. The including file first defines:
 *
 *   NUMBER_READER, TARGET  the function's name and attributes
 *   LANES                  the number of lanes
 *   VECTOR(name)           the intrinsic `name` at that width
 *   put_pairs              stores the lanes of two SIMD vectors alternately
 */

#define NUMBERS_AT_ONCE 256
#define LONG_WORDS (PLAIN_LEN / 8)

typedef uint64_t words __attribute__((vector_size(8 * LANES)));
typedef long long native __attribute__((vector_size(8 * LANES)));
typedef uint8_t octets __attribute__((vector_size(8 * LANES)));
typedef int8_t signed_octets __attribute__((vector_size(8 * LANES)));

/* A word for each cell, stored singly and loaded as SIMD vectors. */
union gathered {
	uint64_t each[NUMBERS_AT_ONCE];
	words lanes[NUMBERS_AT_ONCE / LANES];
};

static_assert(sizeof(struct number) == 16 &&
	offsetof(struct number, digits) == 0 &&
	offsetof(struct number, scale) == 8 &&
	offsetof(struct number, kind) == 12 &&
	offsetof(struct number, percent) == 14,
    "put_numbers writes a number as two words");
static_assert(
    NUMBER_MISSING == 0 && (NUMBER_EXACT | NUMBER_REFUSED) == NUMBER_REFUSED,
    "put_numbers makes a kind from masks");
static_assert(LANES <= NUMBER_SLACK, "put_numbers writes whole vectors");

TARGET INLINE void
put_numbers(struct number *to, words magnitude, words negative, words scale,
    words filled, words refused)
{
	const words kind = (filled & NUMBER_EXACT) | (refused & NUMBER_REFUSED);

	put_pairs(to, (native)((magnitude ^ negative) - negative),
	    (native)(scale | kind << 32));
}

TARGET INLINE bool
all_zero(words vector)
{
	uint64_t any = 0;

	for (size_t i = 0; i < LANES; i++)
		any |= vector[i];
	return any == 0;
}

TARGET INLINE words
sum_bytes(words word)
{
	return (words)VECTOR(sad_epu8)((native)word, (native){ 0 });
}

/* Multiplies the low 32 bits of each lane by `factor`. */
TARGET INLINE words
times(words word, uint32_t factor)
{
	return (words)VECTOR(mul_epu32)((native)word, (native){ 0 } + factor);
}

/* Combines each two adjacent digits into a 16-bit value from 0 to 99. */
TARGET INLINE words
join_pairs(words digits)
{
	return (words)VECTOR(maddubs_epi16)(
	    (native)digits, VECTOR(set1_epi16)(10 | 1 << 8));
}

/* Combines each lane's eight digits into their value, like digit_word_value. */
TARGET INLINE words
join_digits(words digits)
{
	const words fours = (words)VECTOR(madd_epi16)(
	    (native)join_pairs(digits), VECTOR(set1_epi32)(100 | 1 << 16));

	return times(fours, 10000) + (fours >> 32);
}

/*
 * Like number_parse_short, for cells of up to 8 bytes with their sign. `word`
 * holds each cell's first 8 bytes. Returns the mask of refused lanes.
 */
TARGET INLINE words
parse_short(words word, words len, char mark, struct number *to)
{
	const words filled = (words)(len != 0);
	const words negative = (words)((word & 0xff) == '-') & filled;
	const words half_shift = (32 - 4 * len) & 63;

	/*
	 * Turn the digits into values and the sign into 0, and right-align the
	 * cell. An empty cell shifts by 64, which is defined only in two steps.
	 */
	word = (word ^ BYTES('0') ^ (negative & ('-' ^ '0')))
	    << half_shift << half_shift;
	words invalid = (words)((octets)word > 9), scale = { 0 };
	words digits = len + negative;

	if (mark != '\0') {
		const words marks =
		    (words)((octets)word == (uint8_t)(mark ^ '0'));
		const words ones = marks & BYTES(1),
			    marked = (words)(marks != 0);
		const words before = (ones - 1) & marked,
			    after = ~(before | marks);

		invalid = (invalid ^ marks) | (ones & (ones - 1));
		digits += marked;
		word = (word & after) | (word & before) << 8;
		scale = sum_bytes(after & marked & BYTES(1));
	}
	const words refused =
	    ((words)(invalid != 0) | (words)((native)len > 8) |
		(words)(digits == 0)) &
	    filled;

	put_numbers(to, join_digits(word), negative, scale, filled, refused);
	return refused;
}

TARGET INLINE bool
read_short(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, struct number *restrict numbers)
{
	union gathered starts, lens;
	words refused = { 0 };

	for (size_t done = 0; done < count; done += NUMBERS_AT_ONCE) {
		const size_t some = MIN(count - done, NUMBERS_AT_ONCE);

		starts.lanes[(some - 1) / LANES] =
		    lens.lanes[(some - 1) / LANES] = (words){ 0 };
#pragma GCC unroll 4
		for (size_t i = 0; i < some; i++) {
			const struct text raw =
			    raw_cell(cursor, selected[done + i]);
			const struct text cell = quoted ? unquoted(raw) : raw;

			starts.each[i] = load64(cell.data);
			lens.each[i] = cell.len;
		}
		for (size_t i = 0; i * LANES < some; i++)
			refused |= parse_short(starts.lanes[i], lens.lanes[i],
			    mark, numbers + done + i * LANES);
	}
	return all_zero(refused);
}

/* `starts` has each cell's first 8 bytes, and `tails` its last PLAIN_LEN. */
struct long_cells {
	union gathered starts, lens, tails[LONG_WORDS];
};

/* Numbers the bytes of one word of a tail, from 1 for the cell's last byte. */
TARGET INLINE signed_octets
positions_in(size_t word)
{
	return (signed_octets)((words){ 0 } +
	    (UINT64_C(0x0102030405060708) +
		BYTES(8) * (LONG_WORDS - 1 - word)));
}

/* Copies each lane's lowest byte to all eight of its bytes. */
TARGET INLINE signed_octets
broadcast_byte(words word)
{
	const words lowest = (words)VECTOR(unpacklo_epi64)(
	    (native){ 0 }, (native){ 0 } + (long long)BYTES(8));

	return (signed_octets)VECTOR(shuffle_epi8)(
	    (native)word, (native)lowest);
}

/*
 * Turns a tail's digits into values, and zeroes all but its last `len` bytes.
 * Returns the decimal mark's position, or 0 if there is no mark.
 */
TARGET INLINE words
find_mark(words digits[LONG_WORDS], words len, char mark)
{
	const uint64_t wanted = mark != '\0' ? UINT64_MAX : 0;
	signed_octets found = { 0 };

#pragma GCC unroll 3
	for (size_t i = 0; i < LONG_WORDS; i++) {
		digits[i] = (digits[i] ^ BYTES('0')) &
		    (words)(broadcast_byte(len + 1) > positions_in(i));
		found |= ((octets)digits[i] == (uint8_t)(mark ^ '0')) &
		    positions_in(i);
	}
	return sum_bytes((words)found) & wanted;
}

/* Shifts earlier digits over the mark. A second mark stays, and is refused. */
TARGET INLINE void
remove_mark(words digits[LONG_WORDS], words position)
{
	const signed_octets scale = broadcast_byte((position - 1) & 0x7f);
	words carry = { 0 };

#pragma GCC unroll 3
	for (size_t i = 0; i < LONG_WORDS; i++) {
		const words moved = digits[i] << 8 | carry;
		const words before = (words)(positions_in(i) > scale);

		carry = digits[i] >> 56;
		digits[i] ^= (digits[i] ^ moved) & before;
	}
}

/* Like number_parse_simple, to 18 significant digits. Returns refused lanes. */
TARGET INLINE words
parse_long(
    const struct long_cells *cells, size_t i, char mark, struct number *to)
{
	const words filled = (words)(cells->lens.lanes[i] != 0);
	const words negative =
	    (words)((cells->starts.lanes[i] & 0xff) == '-') & filled;
	const words len = cells->lens.lanes[i] + negative;
	words digits[LONG_WORDS] = { cells->tails[0].lanes[i],
		cells->tails[1].lanes[i], cells->tails[2].lanes[i] };
	const words position = find_mark(digits, len, mark);
	const words marked = (words)((native)position > 0);

	remove_mark(digits, position);
	const native greatest = VECTOR(max_epu8)((native)digits[0],
	    VECTOR(max_epu8)((native)digits[1], (native)digits[2]));
	const words invalid =
	    (words)VECTOR(subs_epu8)(greatest, VECTOR(set1_epi8)(9)) |
	    digits[0] << 16;
	const words refused =
	    ((words)(invalid != 0) | (words)((native)len > PLAIN_LEN) |
		(words)(len + marked == 0)) &
	    filled;
	const words magnitude =
	    times(times(join_pairs(digits[0]) >> 48, 10000000), 1000000000) +
	    times(join_digits(digits[1]), 100000000) + join_digits(digits[2]);

	put_numbers(
	    to, magnitude, negative, position + marked, filled, refused);
	return refused;
}

/* Tails load backward: no cell may end in the text's first PLAIN_LEN bytes. */
TARGET INLINE bool
read_long(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, struct number *restrict numbers)
{
	struct long_cells cells;
	words refused = { 0 };

	for (size_t done = 0; done < count; done += NUMBERS_AT_ONCE) {
		const size_t some = MIN(count - done, NUMBERS_AT_ONCE);
		const size_t last = (some - 1) / LANES;

		cells.starts.lanes[last] = cells.lens.lanes[last] =
		    (words){ 0 };
		for (size_t k = 0; k < LONG_WORDS; k++)
			cells.tails[k].lanes[last] = (words){ 0 };
#pragma GCC unroll 2
		for (size_t i = 0; i < some; i++) {
			const struct text raw =
			    raw_cell(cursor, selected[done + i]);
			const struct text cell = quoted ? unquoted(raw) : raw;
			const char *const tail =
			    cell.data + cell.len - PLAIN_LEN;

			cells.starts.each[i] = load64(cell.data);
			cells.lens.each[i] = cell.len;
#pragma GCC unroll 3
			for (size_t k = 0; k < LONG_WORDS; k++)
				cells.tails[k].each[i] = load64(tail + 8 * k);
		}
		for (size_t i = 0; i <= last; i++)
			refused |= parse_long(
			    &cells, i, mark, numbers + done + i * LANES);
	}
	return all_zero(refused);
}

/* Gives the plain reader the first few cells, which read_long cannot load. */
static TARGET NOINLINE bool
read_long_column(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, struct number *numbers)
{
	size_t early = 0;

	while (early < count &&
	    raw_cell(cursor, selected[early]).data - cursor.text < PLAIN_LEN)
		early++;
	const bool all =
	    read_numbers_plain(cursor, selected, early, mark, quoted, numbers);

	selected += early;
	count -= early;
	numbers += early;
	return (quoted ?
		       read_long(cursor, selected, count, mark, true, numbers) :
		       read_long(
			   cursor, selected, count, mark, false, numbers)) &&
	    all;
}

/* Inlines read_short three times, so integers pay for no mark or quote. */
TARGET bool
NUMBER_READER(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, struct number *numbers)
{
	if (has_long_cells(cursor, selected, count))
		return read_long_column(
		    cursor, selected, count, mark, quoted, numbers);
	if (quoted)
		return read_short(cursor, selected, count, mark, true, numbers);
	if (mark == '\0')
		return read_short(
		    cursor, selected, count, '\0', false, numbers);
	return read_short(cursor, selected, count, mark, false, numbers);
}
