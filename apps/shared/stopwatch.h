// The one clock that the programs read.
#ifndef SKUA_SHARED_STOPWATCH_H
#define SKUA_SHARED_STOPWATCH_H

// Seconds from some fixed moment.
double clock_seconds(void);

#endif
