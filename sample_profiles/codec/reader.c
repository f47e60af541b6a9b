#include "codec.h"

unsigned checksum(const byte *data, int size) {
  cursor input = {data, data + size};
  unsigned hash = 0;
  while (input.at < input.end)
    hash = fold(hash, next_varint(&input), 0);
  return hash;
}

unsigned fingerprint(unsigned key) { return fold(0, key, 1); }
