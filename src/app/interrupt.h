/* Ctrl-C, a request to terminate, and a terminal that closes. Each prints a line and ends the program by that signal,
 * at once unless it is deferred. */
#pragma once

#include <stdbool.h>

void interrupt_listen(void);
/* What that line says of the user's files. The text must last. */
void interrupt_explain(const char *text);
/* While it is deferred, an interrupt waits to be asked for, so that work can be put in order; but one that is repeated
 * a second later does not wait. When the deferring ends, one that waits takes effect. */
void interrupt_defer(bool defers);
bool interrupt_is_waiting(void);
