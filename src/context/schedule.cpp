#include "context/schedule.h"

#include <algorithm>

namespace skin {
namespace {

constexpr int kCellsInBlock = Schedule::kBlock / 2;
constexpr int kMargin = 1;  // cells around a block that count as its own

// The cells along one side that concern a block.
std::pair<int, int> cells_of(int block, int cells) {
  return {std::max(block * kCellsInBlock - kMargin, 0),
          std::min((block + 1) * kCellsInBlock + kMargin, cells)};
}

void find_moving_blocks(const Stillness& stillness, int row, int width,
                        std::vector<Schedule::Stretch>& moving) {
  const int cells = stillness.size().width;
  SpanBuffer<int16_t> least;
  std::fill_n(least.begin(), cells, kFullyStill);
  for (auto [y, end] = cells_of(row, stillness.size().height); y < end; ++y) {
    const int16_t* still = stillness.row(y);
    for (int x = 0; x < cells; ++x) least[x] = std::min(least[x], still[x]);
  }
  for (int x = 0; x < width; x += Schedule::kBlock) {
    const auto [begin, end] = cells_of(x / Schedule::kBlock, cells);
    if (*std::min_element(&least[begin], &least[end]) > 0) continue;
    if (moving.empty() || moving.back().end != x) moving.push_back({x, x});
    moving.back().end = std::min(x + Schedule::kBlock, width);
  }
}

}  // namespace

void Schedule::plan(Size thumbnail, const Stillness* stillness, int period) {
  const int rows = divide_up(thumbnail.height, kBlock);
  rows_.resize(rows);
  turn_ = stillness != nullptr ? (turn_ + 1) % period : 0;
  for (int row = 0; row < rows; ++row) {
    rows_[row].clear();
    if (stillness == nullptr || row * period / rows == turn_) {
      rows_[row].push_back({0, thumbnail.width});
    } else {
      find_moving_blocks(*stillness, row, thumbnail.width, rows_[row]);
    }
  }
}

}  // namespace skin
