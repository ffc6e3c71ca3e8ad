/*
 * Runs the blocks of one file through a tool, on several threads.
 *
 * There is no dedicated reader or writer. Every thread loops in work_on:
 *
 *   1. Take a free slot, and read the next block into it. One thread reads at
 *      a time, so the slots are numbered in input order. From a regular file it
 *      reads only enough to cut the block, and loads the rest in its own time.
 *   2. Map the block. Any number of threads map at once.
 *   3. Mark the slot ready. Unless another thread is committing, commit and
 *      free the ready slots in order, until the next block is not ready.
 *
 * A thread that finishes out of order thus leaves its slot for another thread
 * to commit, and takes a new block. Commits never overlap and keep to input
 * order, so the result does not depend on the number of threads. The number of
 * slots bounds how far the reading runs ahead of the commits.
 *
 * A commit may need later rows, for a lookahead or for advice on a bad row. The
 * uncommitted blocks therefore form a linked list, which block_after follows
 * and extends. The blocks that it reads wait in the list for a slot.
 *
 * One mutex guards the driver and the slots' states. It is never held during a
 * read, a map or a commit.
 */

#include <pthread.h>

#include "engine/driver.h"
#include "engine/output/progress.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"
#include "lib/base/stages.h"

/*
 * Up to about an eighth of the work is usually serial, so more threads would
 * gain little. Each one costs about 1.5 MB.
 */
#define MAX_DEFAULT_THREADS 8

/* Spare slots let a thread go on when it finishes out of order. */
#define SPARE_SLOTS 2

/* A block, its offsets and its vectors should stay within a core's cache. */
#define SMALLEST_BLOCK ((size_t)16 << 10)
#define LARGEST_BLOCK ((size_t)256 << 10)
#define BLOCK_ROWS 8192 /* the target, between those sizes */

/* Small input is cheapest in small blocks, on one thread. */
#define SMALL_BLOCKS 16
#define BLOCKS_BEFORE_THREADS 20

#define SPINS 20000

enum slot_state {
	SLOT_FREE,
	SLOT_BUSY, /* being read or mapped */
	SLOT_READY /* awaiting its commit, or in it */
};

struct slot {
	struct block_work work;
	enum slot_state state;
	size_t sequence; /* the block's index in the file */
};

struct driver {
	struct run_state *run;
	size_t threads, slot_count;
	size_t running; /* workers that have not returned */
	struct slot *slots[MAX_THREADS + SPARE_SLOTS]; /* made on demand */

	pthread_mutex_t lock;
	pthread_cond_t changed;  /* a read or a commit has ended */
	pthread_cond_t finished; /* wakes the main thread */
	atomic_bool reading;     /* await_change polls this without the lock */
	bool ended;              /* the last block has been read */
	bool committing;
	bool done;               /* no more blocks will be committed */
	bool stopped;            /* done, because the tool wants no more rows */
	size_t taken, committed; /* counts of blocks */
	size_t block_size, bytes_read;
	struct block *newest;  /* the list's tail, or NULL if it is empty */
	struct block *untaken; /* the first block in the list without a slot */
};

/* More threads than CPUs would only wait for each other to read. */
size_t
usable_threads(void)
{
	return count_cpus(
	    settings->threads > 0 ? settings->threads : MAX_DEFAULT_THREADS);
}

struct driver *
driver_new(struct run_state *run)
{
	struct driver *const d = allocate(1, sizeof(*d));

	d->run = run;
	d->threads = run->tool.single_threaded ? 1 : usable_threads();
	d->slot_count = d->threads + SPARE_SLOTS;
	pthread_mutex_init(&d->lock, NULL);
	pthread_cond_init(&d->changed, NULL);
	pthread_cond_init(&d->finished, NULL);
	return d;
}

/*
 * Releases the lock until something may have changed. It spins during another
 * thread's read of a regular file, because a cached block arrives in less time
 * than a thread takes to wake.
 */
static void
await_change(struct driver *d)
{
	if (d->reading && source_is_file(&d->run->table->source)) {
		size_t spin = 0;

		pthread_mutex_unlock(&d->lock);
		while (d->reading && spin < SPINS)
			spin++;
		pthread_mutex_lock(&d->lock);
		if (spin < SPINS || !d->reading)
			return;
	}
	pthread_cond_wait(&d->changed, &d->lock);
}

/*
 * Reads the next block and appends it to the list, releasing the lock
 * meanwhile. A lookahead may hold many blocks, so those are shrunk to fit.
 */
static void
read_block(struct driver *d, struct block *block, bool for_lookahead)
{
	struct table *const table = d->run->table;
	const size_t size = d->block_size;

	d->reading = true;
	pthread_mutex_unlock(&d->lock);
	const enum stage before = stage_enter(STAGE_READ);

	block_read(block, table, size);
	if (for_lookahead) {
		block_load(block, table);
		block_shrink(block);
	}
	stage_enter(before);
	pthread_mutex_lock(&d->lock);
	if (d->newest != NULL)
		d->newest->next = block;
	d->newest = block;
	block->loading = block->gap.len > 0;
	d->ended = block->last;
	d->bytes_read = table->source.bytes_read;
	d->reading = false;
	pthread_cond_broadcast(&d->changed);
}

/*
 * Returns the block after `block`, reading it if need be. The commit calls this
 * through its block_chain, without the lock. Output is flushed first, since the
 * read may wait on a pipe.
 */
static struct block *
block_after(void *driver, struct block *block)
{
	struct driver *const d = driver;

	output_flush();
	pthread_mutex_lock(&d->lock);
	while (block->next == NULL && d->reading)
		pthread_cond_wait(&d->changed, &d->lock);
	if (block->next == NULL) {
		read_block(d, allocate(1, sizeof(*block)), true);
		if (d->untaken == NULL)
			d->untaken = block->next;
	}
	block = block->next;
	assert(block != NULL);
	while (block->loading)
		pthread_cond_wait(&d->changed, &d->lock);
	pthread_mutex_unlock(&d->lock);
	if (block->gap_error != 0)
		source_die_of_gap(&d->run->table->source, block->gap_error);
	return block;
}

/* Completes a block, releasing the lock meanwhile. */
static void
load_block(struct driver *d, struct block *block)
{
	pthread_mutex_unlock(&d->lock);
	stage_enter(STAGE_LOAD);
	block_load(block, d->run->table);
	stage_enter(STAGE_IDLE);
	pthread_mutex_lock(&d->lock);
	block->loading = false;
	pthread_cond_broadcast(&d->changed);
}

/* Prefers the thread's last slot, which is still in its cache. */
static struct slot *
free_slot(struct driver *d, struct slot *last)
{
	if (last != NULL && last->state == SLOT_FREE)
		return last;
	for (size_t i = 0; i < d->slot_count; i++) {
		if (d->slots[i] == NULL)
			d->slots[i] = allocate(1, sizeof(struct slot));
		if (d->slots[i]->state == SLOT_FREE)
			return d->slots[i];
	}
	return NULL;
}

/* Returns a slot with the next block in it, or NULL if none is to come. */
static struct slot *
take_block(struct driver *d, struct slot *last)
{
	struct slot *slot = NULL;

	while ((d->reading && d->untaken == NULL) ||
	    (slot = free_slot(d, last)) == NULL) {
		if (d->done)
			return NULL;
		await_change(d);
	}
	if (d->done || (d->ended && d->untaken == NULL))
		return NULL;
	struct block_work *const work = &slot->work;

	slot->state = SLOT_BUSY;
	slot->sequence = d->taken++;
	if (work->blocks.block == NULL) {
		work->blocks =
		    (struct block_chain){ allocate(1, sizeof(struct block)),
			    block_after, d };
		work->scratch = allocate(1, d->run->tool.scratch_size);
	}
	if (d->untaken == NULL)
		read_block(d, work->blocks.block, false);
	else {
		block_free(work->blocks.block);
		work->blocks.block = d->untaken;
		d->untaken = d->untaken->next;
	}
	if (work->blocks.block->loading)
		load_block(d, work->blocks.block);
	return slot;
}

static struct slot *
next_to_commit(const struct driver *d)
{
	for (size_t i = 0; !d->done && i < d->slot_count && d->slots[i] != NULL;
	     i++)
		if (d->slots[i]->state == SLOT_READY &&
		    d->slots[i]->sequence == d->committed)
			return d->slots[i];
	return NULL;
}

/* Releases the lock during the commit. Afterwards, tunes the block size. */
static void
commit_slot(struct driver *d, struct slot *slot)
{
	const struct source *const source = &d->run->table->source;
	struct block *const block = slot->work.blocks.block;
	const size_t bytes_read = d->bytes_read, rows_before = d->run->rows;

	pthread_mutex_unlock(&d->lock);
	stage_enter(STAGE_COMMIT);
	const bool wanted = commit_block(d->run, &slot->work);
	const size_t rows = d->run->rows - rows_before;

	if (!source_is_file(source))
		output_flush();
	progress_show(source, bytes_read);
	stage_enter(STAGE_IDLE);
	pthread_mutex_lock(&d->lock);
	if (++d->committed >= SMALL_BLOCKS) {
		const size_t fitting =
		    block->text.len * BLOCK_ROWS / MAX(rows, 1);

		d->block_size =
		    MAX(SMALLEST_BLOCK, MIN(fitting, LARGEST_BLOCK));
	}
	if (d->newest == block)
		d->newest = NULL;
	slot->state = SLOT_FREE;
	d->stopped = !wanted;
	d->done = !wanted || block->last;
	pthread_cond_broadcast(&d->changed);
	if (d->done)
		pthread_cond_signal(&d->finished);
}

/* Works until no block is left, or `max_blocks` have been taken in all. */
static void
work_on(struct driver *d, size_t max_blocks)
{
	struct slot *slot = NULL;

	pthread_mutex_lock(&d->lock);
	while (d->taken < max_blocks && (slot = take_block(d, slot)) != NULL) {
		pthread_mutex_unlock(&d->lock);
		stage_enter(STAGE_MAP);
		map_block(d->run, &slot->work);
		stage_enter(STAGE_IDLE);
		pthread_mutex_lock(&d->lock);
		slot->state = SLOT_READY;
		if (d->committing)
			continue;
		d->committing = true;
		for (struct slot *ready; (ready = next_to_commit(d)) != NULL;)
			commit_slot(d, ready);
		d->committing = false;
	}
	pthread_mutex_unlock(&d->lock);
}

static void *
worker(void *driver)
{
	struct driver *const d = driver;

	work_on(d, SIZE_MAX);
	pthread_mutex_lock(&d->lock);
	d->running--;
	pthread_cond_signal(&d->finished);
	pthread_mutex_unlock(&d->lock);
	return NULL;
}

/* Returns false if no thread could start. Even one worker is enough. */
static bool
start_workers(struct driver *d)
{
	pthread_mutex_lock(&d->lock);
	while (d->running < d->threads && start_thread(worker, d))
		d->running++;
	const bool started = d->running > 0;

	pthread_mutex_unlock(&d->lock);
	return started;
}

/*
 * The main thread does the first blocks alone. Once workers have started it
 * only waits, so that it is never stuck in a read when the tool stops early.
 */
bool
drive(struct driver *d)
{
	const enum stage before = stage_enter(STAGE_IDLE);

	d->ended = d->done = false;
	d->taken = d->committed = 0;
	d->block_size = SMALLEST_BLOCK;
	work_on(d, BLOCKS_BEFORE_THREADS);
	if (d->done || d->threads == 1 || !start_workers(d))
		work_on(d, SIZE_MAX);
	pthread_mutex_lock(&d->lock);
	while (d->running > 0 && !d->stopped)
		pthread_cond_wait(&d->finished, &d->lock);
	const bool whole = !d->stopped;

	pthread_mutex_unlock(&d->lock);
	stage_enter(before);
	return whole;
}
