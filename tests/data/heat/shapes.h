namespace geo {
struct Grid {
  unsigned cells[64];
  [[gnu::noinline]] unsigned at(unsigned i) const;
  [[gnu::noinline]] unsigned at(unsigned x, unsigned y) const;
  [[gnu::noinline]] unsigned settle(unsigned rounds) const;
};
template <class T> [[gnu::noinline]] T twice(T x) { return x + x; }
template <class T> T doubled(T x) { return twice(x) + 1; }
unsigned walk(const Grid &grid, unsigned steps);
} // namespace geo
