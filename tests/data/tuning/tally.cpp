#include <cstdio>

template <class T> struct Tally {
  T sum{}, mixed{}, count{};
  void add(T v) {
    sum += v * 7;
    mixed = (mixed << 5) ^ (mixed >> 3) ^ v;
    mixed = mixed * 2654435761u + sum;
    count = count * 3 + (mixed >> 9) + (sum >> 2) * v;
  }
};

template <class T> [[gnu::noinline]] T run(Tally<T> &a, Tally<T> &b, T v) {
  a.add(v), b.add(a.count), a.add(b.mixed), b.add(a.sum), a.add(b.count), b.add(a.mixed);
  return a.count + b.count;
}

int main(int argc, char **) {
  Tally<unsigned> a, b;
  Tally<unsigned long> c, d;
  std::printf("%lu\n", run<unsigned>(a, b, argc) + run<unsigned long>(c, d, argc));
}
