/* Catching the signals that would end the process, so as to clean up first. */
#ifndef WEIR_OUTPUT_SIGNALS_H
#define WEIR_OUTPUT_SIGNALS_H

typedef void signal_handler(int number);

/* Interrupted system calls restart, and the handler may interrupt itself. */
void catch_signal(int number, signal_handler *handler);

/* Skips the signals that are ignored, as under nohup, or already caught. */
void catch_fatal_signals(signal_handler *handler);

/* Raises the signal with no handler, so that the parent sees the true cause. */
_Noreturn void die_of_signal(int number);

void unblock_signal(int number);

#endif
