/* Counting CPUs and starting threads. */

#define _GNU_SOURCE /* sched_getaffinity */

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "lib/base/parallel.h"
#include "lib/base/stages.h"
#include "lib/base/text.h"

#define STACK_SIZE ((size_t)1 << 20)

_Thread_local bool in_map;

struct part {
	void (*function)(void *, size_t);
	void *context;
	size_t index;
	pthread_t thread;
	bool started;
};

/* Tests set WEIR_CPUS to get more threads than the machine has CPUs. */
size_t
count_cpus(size_t max)
{
	const char *const forced = getenv("WEIR_CPUS");
	size_t count;

	if (forced != NULL && text_to_size(text_of(forced), &count) &&
	    count > 0)
		return MIN(count, max);
#ifdef CPU_COUNT
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
		return MIN((size_t)CPU_COUNT(&allowed), max);
#endif
	const long online = sysconf(_SC_NPROCESSORS_ONLN);

	return online > 0 ? MIN((size_t)online, max) : 1;
}

static bool
create(pthread_t *thread, int state, void *(*function)(void *), void *argument)
{
	pthread_attr_t attributes;

#ifdef M_ARENA_MAX
	/* Each thread's arena would take 64 MB of what ulimit -v allows. */
	mallopt(M_ARENA_MAX, 1);
#endif
	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	pthread_attr_setdetachstate(&attributes, state);
	const bool started =
	    pthread_create(thread, &attributes, function, argument) == 0;

	pthread_attr_destroy(&attributes);
	return started;
}

bool
start_thread(void *(*function)(void *), void *argument)
{
	pthread_t thread;

	return create(&thread, PTHREAD_CREATE_DETACHED, function, argument);
}

static void *
do_part(void *argument)
{
	const struct part *const part = argument;
	const enum stage before = stage_enter(STAGE_PARTS);

	part->function(part->context, part->index);
	stage_enter(before);
	return NULL;
}

void
in_parallel(size_t count, void (*function)(void *, size_t), void *context)
{
	const enum stage before = stage_enter(STAGE_IDLE);
	struct part parts[MAX_PARALLEL_PARTS];

	assert(count <= MAX_PARALLEL_PARTS);
	for (size_t i = 0; i < count; i++) {
		parts[i] = (struct part){ function, context, i };
		parts[i].started = i > 0 &&
		    create(&parts[i].thread, PTHREAD_CREATE_JOINABLE, do_part,
			&parts[i]);
	}
	for (size_t i = 0; i < count; i++)
		if (parts[i].started)
			pthread_join(parts[i].thread, NULL);
		else
			do_part(&parts[i]);
	stage_enter(before);
}
