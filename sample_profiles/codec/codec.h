typedef unsigned char byte;

typedef struct {
  const byte *at, *end;
} cursor;

unsigned next_varint(cursor *input);
unsigned fold(unsigned hash, unsigned value, int strong);
unsigned fold_all(const unsigned *values, int count);

__attribute__((visibility("default"))) unsigned checksum(const byte *data, int size);
__attribute__((visibility("default"))) unsigned fingerprint(unsigned key);
