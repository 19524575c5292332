#include "clean/debounce.h"

#include <algorithm>
#include <utility>

namespace skin {
namespace {

void mark_still_pixels(const int16_t* stillness, int cells, BitMask& row) {
  const auto is_still = [](int16_t cell) { return cell >= kFullyStill / 2; };
  const int16_t* last = stillness + cells;
  const auto pixel_at = [&](const int16_t* cell) {
    return static_cast<int>(cell - stillness) * row.size().width / cells;
  };
  row.clear();
  for (const int16_t* end = stillness; end != last;) {
    const int16_t* begin = std::find_if(end, last, is_still);
    end = std::find_if_not(begin, last, is_still);
    row.fill(pixel_at(begin), pixel_at(end), 0);
  }
}

}  // namespace

void Debounce::hold_steady(const Stillness* stillness, int frames, BitMask& mask, Workers& workers) {
  const Size size = mask.size();
  if (std::exchange(running_, true) && stillness != nullptr && shown_.size() == size) {
    workers.split(size.height, [&](int begin, int end) { hold_rows(*stillness, frames, begin, end, mask); });
    return;
  }
  shown_ = mask;
  const bool counted = std::ranges::any_of(waiting_, std::identity());
  for (BitMask& bits : waited_) {
    bits.resize(size);
    if (counted) bits.clear();
  }
  waiting_.assign(size.height, 0);
}

void Debounce::hold_rows(const Stillness& stillness, int frames, int begin, int end, BitMask& mask) {
  BitMask still;
  still.resize({mask.size().width, 1});
  for (int y = begin, marked_row = -1; y < end; ++y) {
    if (waiting_[y] == 0 && std::equal(mask.row(y), mask.row(y) + mask.words_per_row(), shown_.row(y)))
      continue;
    const int cell_row = y * stillness.size().height / mask.size().height;
    if (std::exchange(marked_row, cell_row) != cell_row)
      mark_still_pixels(stillness.row(cell_row), stillness.size().width, still);
    waiting_[y] = hold_row(y, still.row(0), frames, mask) ? 1 : 0;
  }
}

// Counts for 64 pixels at a time. Returns whether it held any.
bool Debounce::hold_row(int y, const uint64_t* still, int frames, BitMask& mask) {
  const auto bit_of_limit = [frames](int bit) { return (frames >> bit & 1) != 0 ? ~uint64_t{0} : 0; };
  const std::array limit{bit_of_limit(0), bit_of_limit(1), bit_of_limit(2)};
  const std::array waited{waited_[0].row(y), waited_[1].row(y), waited_[2].row(y)};
  uint64_t* __restrict shown = shown_.row(y);
  uint64_t* __restrict words = mask.row(y);
  uint64_t any_held = 0;
  const int count = mask.words_per_row();
  for (int i = 0; i < count; ++i) {
    const uint64_t ones = ~waited[0][i];
    const uint64_t twos = waited[1][i] ^ waited[0][i];
    const uint64_t fours = waited[2][i] ^ (waited[1][i] & waited[0][i]);
    const uint64_t too_soon = (ones ^ limit[0]) | (twos ^ limit[1]) | (fours ^ limit[2]);
    const uint64_t held = (words[i] ^ shown[i]) & still[i] & too_soon;
    waited[0][i] = ones & held;
    waited[1][i] = twos & held;
    waited[2][i] = fours & held;
    shown[i] = words[i] ^= held;
    any_held |= held;
  }
  return any_held != 0;
}

}  // namespace skin
