// Times Voro++ on the radical tessellation of the sites in a file of doubles: x, y, z and the height off
// the slice. Usage: voro FILE HALF ROUNDS. Prints the seconds, the non-empty cells and their volume.
#include <voro++/voro++.hh>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

namespace {

using Site = std::array<double, 4>;

struct Result {
  double seconds;
  long cells;
  double volume;
};

Result tessellate(const std::vector<Site>& sites, double half, double per_block) {
  const auto start = std::chrono::steady_clock::now();
  double highest = 0;
  for (const Site& site : sites) highest = std::max(highest, site[3] * site[3]);
  const int blocks = std::max(1, static_cast<int>(std::cbrt(static_cast<double>(sites.size()) / per_block)));
  voro::container_poly box(-half, half, -half, half, -half, half, blocks, blocks, blocks, false, false, false, 8);
  int number = 0;
  for (const Site& site : sites) box.put(number++, site[0], site[1], site[2], std::sqrt(highest - site[3] * site[3]));

  Result result{0, 0, 0};
  voro::c_loop_all loop(box);
  voro::voronoicell_neighbor cell;
  for (bool more = loop.start(); more; more = loop.inc()) {
    if (box.compute_cell(cell, loop)) {
      result.cells += 1;
      result.volume += cell.volume();
    }
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  std::ifstream file(words[1], std::ios::binary);
  std::vector<Site> sites;
  for (Site site; file.read(reinterpret_cast<char*>(site.data()), sizeof site);) sites.push_back(site);

  // Larger blocks are tried for as long as they are quicker.
  Result best{INFINITY, 0, 0};
  for (double per_block = 1.5, last = INFINITY;; per_block *= 2) {
    for (int round = 0; round < std::stoi(words[3]); round++) {
      const Result result = tessellate(sites, std::stod(words[2]), per_block);
      if (result.seconds < best.seconds) best = result;
    }
    if (best.seconds >= last) break;
    last = best.seconds;
  }
  std::printf("%.9g %ld %.12g\n", best.seconds, best.cells, best.volume);
}
