#include "shapes.h"
extern "C" int atoi(const char *);
int main(int, char **argv) {
  geo::Grid grid{{1, 2, 3}};
  return geo::walk(grid, atoi(argv[1])) == 12345;
}
