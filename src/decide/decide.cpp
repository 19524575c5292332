#include "decide/decide.h"

#include <bit>
#include <cstring>

#include "decide/decide_kernels.h"
#include "score/colour_field.h"
#include "score/score_kernels.h"
#include "view/reader.h"

namespace skin {

void decide(const ScoreField& field, Score cut, BitMask& mask, Workers& workers) {
  mask.resize(field.size());
  workers.split(field.size().height, [&](int begin, int end) {
    TileRuns runs(field, [cut](const Bounds& bounds) {
      if (bounds.high <= cut) return 0;
      return bounds.low > cut ? 0xff : kUnsettled;
    });
    SpanBuffer<Score> scores{};
    for (int y = begin; y < end; ++y) {
      for (const auto& [x, count, value] : runs.row(y)) {
        if (value != kUnsettled) {
          std::memset(mask.bytes(x, y), value, divide_up(count, 8));
          continue;
        }
        field.score(x, y, count, scores.data());
        compare_scores(scores.data(), cut, count, mask.bytes(x, y));
      }
      mask.trim(y);
    }
  });
}

void ColourDecider::decide(const Frame& frame, const std::shared_ptr<const Classifier>& classifier, float cut,
                           BitMask& mask, Workers& workers) {
  const Component& chroma = frame.format.components[1];
  if (chroma.x_shift == 0)
    return skin::decide(ColourField(frame, *classifier, nullptr, cut), to_score(cut), mask, workers);

  if (classifier != classifier_ || to_score(cut) != cut_) {
    skin_lumas_.assign(classifier->chroma_peaks().size(), 0);
    classifier_ = classifier;
    cut_ = to_score(cut);
    find_skin_lumas();
  }
  mask.resize(frame.size);
  workers.split(component_size(frame, 1).height, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      const int top = y << chroma.y_shift;
      decide_rows(frame, top, std::min(top + chroma.y_shift, frame.size.height - 1), mask);
    }
  });
}

void ColourDecider::find_skin_lumas() {
  static_assert(kLumaSteps == BitMask::kWordBits);
  const auto above_cut = [this](const Score* scores) {
    uint64_t bits = 0;
    compare_scores(scores, cut_, BitMask::kWordBits, reinterpret_cast<uint8_t*>(&bits));
    return bits;
  };
  for (size_t first = 0; first < skin_lumas_.size(); first += BitMask::kWordBits) {
    for (uint64_t some = above_cut(&classifier_->chroma_peaks()[first]); some != 0; some &= some - 1) {
      const size_t chroma = first + std::countr_zero(some);
      skin_lumas_[chroma] = above_cut(&classifier_->yuv_table()[chroma * kLumaSteps]);
    }
  }
}

void ColourDecider::decide_rows(const Frame& frame, int top, int bottom, BitMask& mask) const {
  const Component& chroma = frame.format.components[1];
  const int chroma_row = top >> chroma.y_shift;
  const int last = frame.size.height - 1;
  const int next = std::min(bottom + 1, last);
  std::array<SpanBuffer<uint8_t>, 4> scratch;
  for_each_span(0, frame.size.width, [&](int x, int count) {
    const uint8_t* upper = read_samples(frame, 0, x, top, count, scratch[0].data());
    const ChromaBlock block{
        {upper, top == bottom ? upper : read_samples(frame, 0, x, bottom, count, scratch[1].data())},
        read_samples(frame, 1, x / 2, chroma_row, divide_up(count, 2), scratch[2].data()),
        read_samples(frame, 2, x / 2, chroma_row, divide_up(count, 2), scratch[3].data()),
        {frame.row(0, next) + x, frame.row(0, std::min(next + 1, last)) + x,
         frame.row(chroma.plane, next >> chroma.y_shift) + x / 2 * chroma.step}};
    look_up_decisions(skin_lumas_.data(), block, count, {mask.bytes(x, top), mask.bytes(x, bottom)});
  });
  mask.trim(top);
  mask.trim(bottom);
}

}  // namespace skin
