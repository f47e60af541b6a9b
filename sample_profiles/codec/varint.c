#include "codec.h"

unsigned next_varint(cursor *input) {
  unsigned value = 0;
  for (int shift = 0; input->at < input->end && shift < 32; shift += 7) {
    byte next = *input->at++;
    value |= (unsigned)(next & 0x7f) << shift;
    if (next < 0x80)
      break;
  }
  return value;
}
