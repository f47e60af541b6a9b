#include "ledger.h"

static unsigned spread(unsigned v, unsigned w) {
  v = (v ^ (w >> 11)) * 40503u + (v >> 3);
  w = (w ^ (v >> 13)) * 69069u + (w >> 5);
  v = (v ^ (w >> 7)) * 1664525u + (v >> 9);
  return (w ^ (v >> 15)) * 22695477u + (w >> 2);
}

void opening(ledger *l, unsigned v) { book(l, spread(v, l->sum)); }
void closing(ledger *l, unsigned v) { book(l, spread(l->count, v)); }
void interest(ledger *l, unsigned v) { book(l, spread(v, l->highest)); }
void fee(ledger *l, unsigned v) { book(l, spread(l->mixed, v)); }

/* Only this file calls it, so its body is there twice. */
unsigned total(ledger *l) { return l->sum * 31 + l->mixed * 17 + l->count * 13 + l->highest; }
unsigned audit(ledger *l) { return total(l) ^ 0x5a5a; }
