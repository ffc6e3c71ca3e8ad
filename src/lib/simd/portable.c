/* The scanner for any CPU. It compares 8 bytes at a time in a word (SWAR). */

#include "lib/simd/masks.h"

#define SCANNER scan_portable
#define TARGET
#define prefix_xor prefix_xor_by_shifts
#define put_offsets put_offsets_by_bits

INLINE uint64_t
find_byte(const char *text, char byte)
{
	uint64_t mask = 0;

#pragma GCC unroll 8
	for (size_t i = 0; i < 64; i += 8) {
		const uint64_t matches = bytes_equal(load64(text + i), byte);

		/* The product gathers the eight high bits in the top byte. */
		mask |= matches * UINT64_C(0x0002040810204081) >> 56 << i;
	}
	return mask;
}

#include "lib/simd/scanner.h"
