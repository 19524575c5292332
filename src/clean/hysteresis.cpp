#include "clean/hysteresis.h"

#include <algorithm>

#include "decide/decide_kernels.h"

namespace skin {
namespace {

constexpr int kWordBits = BitMask::kWordBits;

// Sets the bit of each pixel that lies in a still cell.
void mark_still_pixels(const float* stillness, int cells, BitMask& row) {
  const int width = row.size().width;
  row.clear();
  for (int cell = 0; cell < cells; ++cell) {
    if (stillness[cell] == 0) continue;
    const int begin = cell * width / cells;
    while (cell < cells && stillness[cell] > 0) ++cell;
    row.fill(begin, cell * width / cells, 0);
  }
}

// The pixels of one word whose scores are within `margin` of the cut.
uint64_t close_calls(const ScoreField& field, int x, int y, float cut, float margin,
                     SpanBuffer<float>& scores) {
  uint64_t above_low = 0;
  uint64_t above_high = 0;
  field.score(x, y, std::min(kWordBits, field.size().width - x), scores.data());
  compare_scores(scores.data(), cut - margin, kWordBits, reinterpret_cast<uint8_t*>(&above_low));
  compare_scores(scores.data(), cut + margin, kWordBits, reinterpret_cast<uint8_t*>(&above_high));
  return above_low & ~above_high;
}

void hold_rows(const ScoreField& field, float cut, float margin, const Grid<float>& stillness,
               const BitMask& previous, BitMask& mask, int begin, int end) {
  const Size size = mask.size();
  SpanBuffer<float> scores{};
  BitMask still;
  still.resize({size.width, 1});
  int marked_row = -1;
  for (int y = begin; y < end; ++y) {
    const int cell_row = y * stillness.size().height / size.height;
    if (cell_row != marked_row) mark_still_pixels(stillness.row(cell_row), stillness.size().width, still);
    marked_row = cell_row;
    uint64_t* words = mask.row(y);
    const uint64_t* words_before = previous.row(y);
    const uint64_t* still_words = still.row(0);
    for (int i = 0, count = mask.words_per_row(); i < count; ++i) {
      const uint64_t flipped = (words[i] ^ words_before[i]) & still_words[i];
      if (flipped != 0) words[i] ^= flipped & close_calls(field, i * kWordBits, y, cut, margin, scores);
    }
  }
}

}  // namespace

void Hysteresis::hold_steady(const ScoreField& field, float cut, float margin, const Grid<float>* stillness,
                             BitMask& mask, Workers& workers) {
  // A new threshold or prior must show at once, even on a still scene.
  if (stillness != nullptr && previous_cut_ == cut && previous_.size() == mask.size()) {
    workers.split(mask.size().height, [&](int begin, int end) {
      hold_rows(field, cut, margin, *stillness, previous_, mask, begin, end);
    });
  }
  previous_ = mask;
  previous_cut_ = cut;
}

}  // namespace skin
