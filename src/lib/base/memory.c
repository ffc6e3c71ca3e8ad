/* Checked allocation, with huge pages for large arrays. */

#define _DEFAULT_SOURCE /* MADV_HUGEPAGE */

#include <sys/mman.h>

#include <stdlib.h>
#include <unistd.h>

#include "lib/base/error.h"
#include "lib/base/memory.h"

#define LARGE (8 << 20) /* an allocation of this size asks for huge pages */

/* Spares a large sort or group table most of its page faults and TLB misses. */
static void
prefer_huge_pages(char *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	const size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);

	madvise(memory - lead, lead + bytes, MADV_HUGEPAGE);
#else
	(void)memory;
	(void)bytes;
#endif
}

static void *
checked(void *memory, size_t bytes)
{
	if (memory == NULL)
		die("out of memory; free some, or raise ulimit -v");
	if (bytes >= LARGE)
		prefer_huge_pages(memory, bytes);
	return memory;
}

void *
allocate(size_t count, size_t size)
{
	return checked(calloc(MAX(count, 1), MAX(size, 1)), count * size);
}

void *
allocate_table(size_t bytes)
{
	if (bytes % HUGE_PAGE != 0)
		return allocate(bytes, 1);
	void *const memory = checked(aligned_alloc(HUGE_PAGE, bytes), 0);

	prefer_huge_pages(memory, bytes);
	return memset(memory, 0, bytes);
}

void *
reallocate(void *memory, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		return checked(NULL, 0);
	return checked(realloc(memory, MAX(bytes, 1)), bytes);
}

void *
enlarge(void *array, size_t *capacity, size_t count, size_t size)
{
	const size_t larger = MAX(count, *capacity + *capacity / 2);
	char *const items = reallocate(array, larger, size);

	memset(items + *capacity * size, 0, (larger - *capacity) * size);
	*capacity = larger;
	return items;
}

/* Avoids realloc, which would misalign the huge pages and so split them. */
void *
enlarge_table(void *array, size_t *capacity, size_t count, size_t size)
{
	if (count * size < HUGE_PAGE)
		return enlarge(array, capacity, count, size);
	const size_t pages =
	    MAX(count, *capacity + *capacity / 2) * size / HUGE_PAGE + 1;
	void *const items = allocate_table(pages * HUGE_PAGE);

	if (*capacity > 0)
		memcpy(items, array, *capacity * size);
	free(array);
	*capacity = pages * HUGE_PAGE / size;
	return items;
}
