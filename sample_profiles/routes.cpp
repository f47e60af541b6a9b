// Finds the cheapest way across a grid of hills, on foot and by bicycle.
#include <cmath>
#include <cstdio>
#include <queue>
#include <stdexcept>
#include <vector>

struct Point {
  int x, y;
  Point operator+(Point step) const { return {x + step.x, y + step.y}; }
};

template <class Cell> class Grid {
public:
  Grid(int side, Cell fill) : side(side), cells(side * side, fill) {}
  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < side && p.y < side; }
  Cell &operator[](Point p) {
    if (!contains(p))
      throw std::out_of_range("off the grid");
    return cells[p.y * side + p.x];
  }
  const int side;

private:
  std::vector<Cell> cells;
};

struct Traveller {
  virtual ~Traveller() = default;
  virtual double effort(double climb) const = 0;
};

struct Walker final : Traveller {
  double effort(double climb) const override { return 1 + std::abs(climb); }
};

struct Cyclist final : Traveller {
  double effort(double climb) const override { return climb > 0 ? 0.3 + 4 * climb : 0.2; }
};

double cheapest(Grid<double> &heights, const Traveller &traveller) {
  struct Visit {
    double effort;
    Point at;
  };
  auto costlier = [](const Visit &a, const Visit &b) { return a.effort > b.effort; };
  std::priority_queue<Visit, std::vector<Visit>, decltype(costlier)> open(costlier);
  Grid<double> best(heights.side, INFINITY);
  open.push({0, {0, 0}});
  while (!open.empty()) {
    Visit visit = open.top();
    open.pop();
    for (Point step : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
      Point next = visit.at + step;
      if (!heights.contains(next))
        continue;
      double effort = visit.effort + traveller.effort(heights[next] - heights[visit.at]);
      if (effort < best[next]) {
        best[next] = effort;
        open.push({effort, next});
      }
    }
  }
  return best[{heights.side - 1, heights.side - 1}];
}

int main() {
  Grid<double> heights(300, 0);
  for (int y = 0; y < heights.side; y++)
    for (int x = 0; x < heights.side; x++)
      heights[{x, y}] = 20 * std::sin(x / 17.0) * std::cos(y / 23.0);
  std::printf("%.1f %.1f\n", cheapest(heights, Walker()), cheapest(heights, Cyclist()));
}
