/* The scanner for SSE2, which every x86-64 CPU has. */

#include "lib/simd/masks.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define SCANNER scan_sse2
#define TARGET
#define prefix_xor prefix_xor_by_shifts
#define put_offsets put_offsets_by_bits

INLINE uint64_t
find_in_16(const void *text, char byte)
{
	return (uint32_t)_mm_movemask_epi8(
	    _mm_cmpeq_epi8(_mm_loadu_si128(text), _mm_set1_epi8(byte)));
}

INLINE uint64_t
find_byte(const char *text, char byte)
{
	return find_in_16(text, byte) | find_in_16(text + 16, byte) << 16 |
	    find_in_16(text + 32, byte) << 32 |
	    find_in_16(text + 48, byte) << 48;
}

#include "lib/simd/scanner.h"
#endif
