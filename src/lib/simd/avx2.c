/* The inner loops for AVX2. */

#include "lib/simd/masks.h"
#include "lib/simd/memo_lookup.h"

#ifdef __x86_64__
#include <immintrin.h>

#define SCANNER scan_avx2
#define COLUMN_LOOKUP lookup_avx2
#define NUMBER_READER read_numbers_avx2
#define LANES 4
#define VECTOR(name) _mm256_##name
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))

#include "lib/simd/clmul.h"

TARGET INLINE uint64_t
find_in_32(const void *text, char byte)
{
	return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(
	    _mm256_loadu_si256(text), _mm256_set1_epi8(byte)));
}

TARGET INLINE uint64_t
find_byte(const char *text, char byte)
{
	return find_in_32(text, byte) | find_in_32(text + 32, byte) << 32;
}

/* The bytes of bit_indices[n] are the indices of n's set bits, lowest first. */
#define INDEX(n, bit)                       \
	((uint64_t)((n) >> (bit)&1) * (bit) \
	    << 8 * __builtin_popcount((n) & ((1 << (bit)) - 1)))
#define INDICES(n)                                                             \
	(INDEX(n, 1) | INDEX(n, 2) | INDEX(n, 3) | INDEX(n, 4) | INDEX(n, 5) | \
	    INDEX(n, 6) | INDEX(n, 7))
#define INDICES_4(n) \
	INDICES(n), INDICES((n) + 1), INDICES((n) + 2), INDICES((n) + 3)
#define INDICES_16(n)                                         \
	INDICES_4(n), INDICES_4((n) + 4), INDICES_4((n) + 8), \
	    INDICES_4((n) + 12)
#define INDICES_64(n)                                              \
	INDICES_16(n), INDICES_16((n) + 16), INDICES_16((n) + 32), \
	    INDICES_16((n) + 48)

static const uint64_t bit_indices[256] = { INDICES_64(0), INDICES_64(64),
	INDICES_64(128), INDICES_64(192) };

TARGET INLINE void
put_eight(void *to, const void *from, __m256i base)
{
	_mm256_storeu_si256(to,
	    _mm256_add_epi32(
		_mm256_cvtepu8_epi32(_mm_loadl_epi64(from)), base));
}

TARGET INLINE void
put_offsets(uint32_t *to, uint32_t start, uint64_t bits, size_t usual)
{
	__m256i base = _mm256_set1_epi32((int)start);

	/* Long cells leave most bytes of the mask empty. */
	if (usual < FEW_BREAKS && __builtin_popcountll(bits) <= 8) {
#pragma GCC unroll 8
		for (size_t i = 0; i < 8; i++, bits = _blsr_u64(bits))
			to[i] = start + (uint32_t)_tzcnt_u64(bits);
		return;
	}
#pragma GCC unroll 8
	for (size_t i = 0; i < 8; i++, bits >>= 8) {
		put_eight(to, &bit_indices[bits & 0xff], base);
		to += __builtin_popcountll(bits & 0xff);
		base = _mm256_add_epi32(base, _mm256_set1_epi32(8));
	}
}

TARGET INLINE void
move_eight(void *to, const void *from, const void *order)
{
	_mm256_storeu_si256(to,
	    _mm256_permutevar8x32_epi32(_mm256_loadu_si256(from),
		_mm256_cvtepu8_epi32(_mm_loadl_epi64(order))));
}

TARGET size_t
keep_avx2(uint32_t *selected, size_t count, const unsigned char *keep)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i += 8) {
		const uint64_t bits = gather_ones(keep + i);

		move_eight(selected + kept, selected + i, &bit_indices[bits]);
		kept += (size_t)__builtin_popcountll(bits);
	}
	return kept;
}

/* Stores the lanes of two SIMD vectors alternately. */
TARGET INLINE void
put_pairs(void *to, __m256i first, __m256i second)
{
	const __m256i even = _mm256_unpacklo_epi64(first, second);
	const __m256i odd = _mm256_unpackhi_epi64(first, second);
	__m256i_u *const out = to;

	out[0] = _mm256_permute2x128_si256(even, odd, 0x20);
	out[1] = _mm256_permute2x128_si256(even, odd, 0x31);
}

#include "lib/simd/memo_lookup_avx.h"
#include "lib/simd/number_reader.h"
#include "lib/simd/scanner.h"
#endif
