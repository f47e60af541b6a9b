// The optimiser moves the label's address into trace, which it prints after the label's function.
#define HERE ({ __label__ here; here: &&here; })
void note(void *);
__attribute__((noinline)) static void trace(void *place) { note(place); note((char *)place + 1); }
int checked(int x) { if (x) trace(HERE); return x; }
