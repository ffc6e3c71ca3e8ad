/* The compiler extensions that weir uses, and small macros for every file. */
#ifndef WEIR_BASE_COMPILER_H
#define WEIR_BASE_COMPILER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if !defined(__SIZEOF_INT128__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "weir needs a 64-bit little-endian machine"
#endif

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

#define PRINTF(text, first) __attribute__((format(printf, text, first)))
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ORDER(a, b) (((a) > (b)) - ((a) < (b))) /* -1, 0 or 1 */

/* How many items ahead of the current item a loop prefetches. */
#define PREFETCH_AHEAD ((size_t)12)

/* An index or count that is absent. */
#define NONE SIZE_MAX

/* A 64-bit word with `byte` in all eight positions. */
#define BYTES(byte) (UINT64_C(0x0101010101010101) * (byte))

INLINE uint64_t
load64(const void *from)
{
	uint64_t word;

	memcpy(&word, from, sizeof(word));
	return word;
}

INLINE uint32_t
load32(const void *from)
{
	uint32_t word;

	memcpy(&word, from, sizeof(word));
	return word;
}

/* Returns 0x80 in each byte of `word` that equals `byte`, and 0 elsewhere. */
INLINE uint64_t
bytes_equal(uint64_t word, char byte)
{
	word ^= BYTES((unsigned char)byte);
	return ~(((word & BYTES(0x7f)) + BYTES(0x7f)) | word) & BYTES(0x80);
}

#endif
