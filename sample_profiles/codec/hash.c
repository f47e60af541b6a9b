#include "codec.h"

#define ROUND(n) hash = (hash ^ (hash >> n)) * 2654435761u + value;
#define ROUNDS ROUND(7) ROUND(11) ROUND(13) ROUND(15) ROUND(17) ROUND(19)

// Cheap where `strong` is 0, but ThinLTO chooses imports by the size of the whole body.
unsigned fold(unsigned hash, unsigned value, int strong) {
  hash = hash * 31 + value;
  if (strong) {
    ROUNDS ROUNDS ROUNDS ROUNDS ROUNDS
  }
  return hash;
}

// Nothing calls this, so the link drops it.
unsigned fold_all(const unsigned *values, int count) {
  unsigned hash = 0;
  for (int i = 0; i < count; i++)
    hash = fold(hash, values[i], 1);
  return hash;
}
