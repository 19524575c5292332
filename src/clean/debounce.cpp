#include "clean/debounce.h"

#include <utility>

namespace skin {
namespace {

constexpr float kStill = 0.5F;

void mark_still_pixels(const float* stillness, int cells, BitMask& row) {
  const int width = row.size().width;
  row.clear();
  for (int cell = 0; cell < cells; ++cell) {
    if (stillness[cell] < kStill) continue;
    const int begin = cell * width / cells;
    while (cell < cells && stillness[cell] >= kStill) ++cell;
    row.fill(begin, cell * width / cells, 0);
  }
}

}  // namespace

void Debounce::hold_steady(const Grid<float>* stillness, int frames, BitMask& mask) {
  const Size size = mask.size();
  if (!std::exchange(running_, true) || stillness == nullptr || shown_.size() != size) {
    shown_ = mask;
    for (BitMask& bits : waited_) {
      bits.resize(size);
      bits.clear();
    }
    return;
  }
  still_.resize({size.width, 1});
  for (int y = 0, marked_row = -1; y < size.height; ++y) {
    const int cell_row = y * stillness->size().height / size.height;
    if (std::exchange(marked_row, cell_row) != cell_row) {
      mark_still_pixels(stillness->row(cell_row), stillness->size().width, still_);
    }
    hold_row(y, frames, mask);
  }
}

// Counts for 64 pixels at a time.
void Debounce::hold_row(int y, int frames, BitMask& mask) {
  const auto bit_of_limit = [frames](int bit) { return (frames >> bit & 1) != 0 ? ~uint64_t{0} : 0; };
  const std::array limit{bit_of_limit(0), bit_of_limit(1), bit_of_limit(2)};
  const std::array waited{waited_[0].row(y), waited_[1].row(y), waited_[2].row(y)};
  const uint64_t* still = still_.row(0);
  uint64_t* shown = shown_.row(y);
  uint64_t* words = mask.row(y);
  for (int i = 0, count = mask.words_per_row(); i < count; ++i) {
    if (words[i] == shown[i] && (waited[0][i] | waited[1][i] | waited[2][i]) == 0) continue;
    const uint64_t ones = ~waited[0][i];
    const uint64_t twos = waited[1][i] ^ waited[0][i];
    const uint64_t fours = waited[2][i] ^ (waited[1][i] & waited[0][i]);
    const uint64_t too_soon = (ones ^ limit[0]) | (twos ^ limit[1]) | (fours ^ limit[2]);
    const uint64_t held = (words[i] ^ shown[i]) & still[i] & too_soon;
    waited[0][i] = ones & held;
    waited[1][i] = twos & held;
    waited[2][i] = fours & held;
    shown[i] = words[i] ^= held;
  }
}

}  // namespace skin
