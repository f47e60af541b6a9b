// A shared library. The counts of its calls follow from `steps`.
#include "shapes.h"
namespace geo {
unsigned Grid::at(unsigned i) const { return cells[i % 64] * 3; }
unsigned Grid::at(unsigned x, unsigned y) const { return cells[(x + y) % 64]; }
unsigned Grid::settle(unsigned rounds) const {
  unsigned h = cells[0];
  for (unsigned i = 0; i < rounds; i++) h = (h ^ (h >> 7)) * 2654435761u + 17;
  return h;
}

unsigned walk(const Grid &grid, unsigned steps) {
  unsigned sum = grid.settle(steps * 4);
  auto visit = [&](unsigned i) {
    sum += grid.at(i + sum);
  };
  for (unsigned i = 0; i < steps; i++) {
    visit(i);
    sum += doubled<unsigned>(sum);
    if (i % 1000 == 0) sum += grid.at(i, sum) + grid.at(sum) + doubled<long>(sum);
  }
  return sum;
}
} // namespace geo
