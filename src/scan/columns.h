/*
 * The loops over a column that are worth a copy for each instruction set. The
 * file that includes this first defines RECALLER, NUMBER_READER and TARGET, as
 * for the scanner; LANES, the words in a vector; and put_pairs.
 */

#define NUMBERS_AT_ONCE 256

typedef uint64_t words __attribute__((vector_size(8 * LANES)));
typedef long long native __attribute__((vector_size(8 * LANES)));
typedef uint32_t halves __attribute__((vector_size(8 * LANES)));
typedef uint16_t quarters __attribute__((vector_size(8 * LANES)));
typedef uint8_t octets __attribute__((vector_size(8 * LANES)));

TARGET INLINE __m256i
load_32(const void *from)
{
	return _mm256_loadu_si256(from);
}

TARGET INLINE void
make_key(struct memo_key *key, struct text text)
{
	const __m256i masked =
	    load_32(text.data) & load_32(memo_mask(text.len));

	memcpy(key, &masked, sizeof(*key));
}

TARGET INLINE bool
same_key(const struct memo_key *a, const struct memo_key *b)
{
	const __m256i unlike = load_32(a) ^ load_32(b);

	return _mm256_testz_si256(unlike, unlike);
}

TARGET bool
RECALLER(const struct memo *memo, struct cursor cursor, const uint32_t *live,
    size_t count, uint32_t *restrict values)
{
	return memo_recall(
	    memo, cursor, live, count, values, make_key, same_key);
}

/* As number_parse_short, for a vector of cells. Returns the lanes it refused.
 */
TARGET INLINE words
parse_lanes(words word, words len, char mark, struct number *to)
{
	const words filled = (words)(len != 0);
	const words negative = (words)((word & 0xff) == '-') & filled;
	const words half_shift = (32 - 4 * len) & 63;

	word = (word ^ BYTES('0') ^ (negative & ('-' ^ '0')))
	    << half_shift << half_shift;
	words strays = (words)((octets)word > 9), scale = { 0 };
	words digits = len + negative;

	if (mark != '\0') {
		const words marks =
		    (words)((octets)word == (uint8_t)(mark ^ '0'));
		const words ones = marks & BYTES(1),
			    marked = (words)(marks != 0);
		const words before = (ones - 1) & marked,
			    after = ~(before | marks);

		strays = (strays ^ marks) | (ones & (ones - 1));
		digits += marked;
		word = (word & after) | (word & before) << 8;
		scale = after & marked & BYTES(1);
		scale += scale >> 32;
		scale += scale >> 16;
		scale = (scale + (scale >> 8)) & 0xff;
	}
	word = (words)((quarters)word * (1 + (10 << 8)) >> 8);
	word = (words)((halves)word * (1 + (100 << 16)) >> 16);
	word = ((words)((halves)word * 10000) & UINT32_MAX) + (word >> 32);
	const words refused = ((words)(strays != 0) | (words)((native)len > 8) |
				  (words)(digits == 0)) &
	    filled;

	const words kind = (filled & NUMBER_EXACT) | (refused & NUMBER_REFUSED);

	put_pairs(to, (native)((word ^ negative) - negative),
	    (native)(scale | kind << 32));
	return refused;
}

TARGET INLINE bool
parse_cells(struct cursor cursor, const uint32_t *live, size_t count, char mark,
    bool quoted, struct number *restrict numbers)
{
	union {
		uint64_t each[NUMBERS_AT_ONCE];
		words lanes[NUMBERS_AT_ONCE / LANES];
	} starts, lens;
	words refused = { 0 };
	uint64_t any = 0;

	for (size_t done = 0; done < count; done += NUMBERS_AT_ONCE) {
		const size_t some = MIN(count - done, NUMBERS_AT_ONCE);

		starts.lanes[(some - 1) / LANES] =
		    lens.lanes[(some - 1) / LANES] = (words){ 0 };
#pragma GCC unroll 4
		for (size_t i = 0; i < some; i++) {
			const struct text raw =
			    raw_cell(cursor, live[done + i]);
			const struct text cell = quoted ? unquoted(raw) : raw;

			starts.each[i] = load64(cell.data);
			lens.each[i] = cell.len;
		}
		for (size_t i = 0; i * LANES < some; i++)
			refused |= parse_lanes(starts.lanes[i], lens.lanes[i],
			    mark, numbers + done + i * LANES);
	}
	for (size_t i = 0; i < LANES; i++)
		any |= refused[i];
	return any == 0;
}

/* Inlined three ways, so that plain whole numbers pay for no mark or quote. */
TARGET bool
NUMBER_READER(struct cursor cursor, const uint32_t *live, size_t count,
    char mark, bool quoted, struct number *numbers)
{
	if (quoted)
		return parse_cells(cursor, live, count, mark, true, numbers);
	if (mark == '\0')
		return parse_cells(cursor, live, count, '\0', false, numbers);
	return parse_cells(cursor, live, count, mark, false, numbers);
}
