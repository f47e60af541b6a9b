typedef struct { unsigned sum, mixed, count, highest; } ledger;

/* Cheap enough to inline at -O2, and far larger than a call. */
static inline void book(ledger *l, unsigned v) {
  l->sum += v * 7;
  l->mixed = (l->mixed << 5) ^ (l->mixed >> 3) ^ v;
  l->mixed = l->mixed * 2654435761u + l->sum;
  l->highest = v > l->highest ? v : l->highest;
  l->count = l->count * 3 + (l->mixed >> 9);
}

void opening(ledger *l, unsigned v);
void closing(ledger *l, unsigned v);
void interest(ledger *l, unsigned v);
void fee(ledger *l, unsigned v);
unsigned audit(ledger *l);
