/* The signals that end a process, and can be caught first. */
#ifndef WEIR_OUTPUT_SIGNALS_H
#define WEIR_OUTPUT_SIGNALS_H

typedef void signal_handler(int);

/* Calls that it interrupts go on, and it may interrupt itself. */
void catch_signal(int number, signal_handler *);

/* Leaves alone those that are ignored, as under nohup, or already caught. */
void catch_fatal_signals(signal_handler *);

/* So that the parent sees what it would have seen with no handler. */
_Noreturn void die_of_signal(int number);

void unblock_signal(int number);

#endif
