#include <stdio.h>
#include <stdlib.h>

#include "ledger.h"

int main(int argc, char **argv) {
  ledger l = {0};
  opening(&l, argc);
  for (long day = argc > 1 ? atol(argv[1]) : 1000; day > 0; day--) interest(&l, day);
  fee(&l, 3);
  closing(&l, 9);
  printf("%u\n", audit(&l));
}
