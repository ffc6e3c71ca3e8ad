/* Catches and re-raises fatal signals. */

#include <signal.h>
#include <unistd.h>

#include "engine/output/signals.h"
#include "lib/base/compiler.h"

static const int fatal_signals[] = {
	SIGABRT,
	SIGALRM,
	SIGBUS,
	SIGFPE,
	SIGHUP,
	SIGILL,
	SIGINT,
	SIGPIPE,
	SIGPROF,
	SIGQUIT,
	SIGSEGV,
	SIGSYS,
	SIGTERM,
	SIGTRAP,
	SIGUSR1,
	SIGUSR2,
	SIGVTALRM,
	SIGXCPU,
#ifdef __linux__
	SIGPOLL,
	SIGPWR,
#endif
#ifdef SIGEMT
	SIGEMT,
#endif
#ifdef SIGSTKFLT
	SIGSTKFLT,
#endif
};

void
catch_signal(int number, signal_handler *handler)
{
	struct sigaction action = { .sa_handler = handler,
		.sa_flags = SA_RESTART | SA_NODEFER };

	sigemptyset(&action.sa_mask);
	sigaction(number, &action, NULL);
}

static void
catch_if_default(int number, signal_handler *handler)
{
	struct sigaction old;

	if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
		catch_signal(number, handler);
}

void
catch_fatal_signals(signal_handler *handler)
{
	for (size_t i = 0; i < LENGTH(fatal_signals); i++)
		catch_if_default(fatal_signals[i], handler);
#ifdef SIGRTMIN
	for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
		catch_if_default(number, handler);
#endif
}

_Noreturn void
die_of_signal(int number)
{
	signal(number, SIG_DFL);
	unblock_signal(number);
	raise(number);
	/* Process 1, as in a container, survives a signal from itself. */
	_exit(128 + number);
}

void
unblock_signal(int number)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, number);
	pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
