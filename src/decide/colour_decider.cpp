#include "decide/colour_decider.h"

#include <bit>

#include "decide/decide_kernels.h"
#include "score/colour_field.h"
#include "score/score_kernels.h"
#include "view/reader.h"

namespace skin {
namespace {

void decide_each_pixel(const ScoreField& field, std::span<const ColourDecider::Decision> decisions,
                       Workers& workers) {
  workers.split(field.size().height, [&](int begin, int end) {
    SpanBuffer<Score> scores{};
    for (int y = begin; y < end; ++y) {
      for_each_span(0, field.size().width, [&](int x, int count) {
        field.score(x, y, count, scores.data());
        for (const auto& [cut, mask] : decisions)
          compare_scores(scores.data(), to_score(cut), count, mask.bytes(x, y));
      });
      for (const auto& [cut, mask] : decisions) mask.trim(y);
    }
  });
}

}  // namespace

void ColourDecider::decide(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                           std::span<const Decision> decisions, Workers& workers) {
  for (const auto& [cut, mask] : decisions) mask.resize(frame.size);
  const Component& chroma = frame.format.components[1];
  if (chroma.x_shift == 0)
    return decide_each_pixel(ColourField(frame, *classifier, nullptr, decisions[0].cut), decisions, workers);

  tables_.resize(decisions.size());
  for (size_t i = 0; i < decisions.size(); ++i) tables_[i].build(classifier, to_score(decisions[i].cut));
  workers.split(component_size(frame, 1).height, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      const int top = y << chroma.y_shift;
      decide_rows(frame, top, std::min(top + chroma.y_shift, frame.size.height - 1), decisions);
    }
  });
}

void ColourDecider::Table::build(const std::shared_ptr<const Classifier>& from, Score above) {
  static_assert(kLumaSteps == BitMask::kWordBits);
  if (from == classifier && above == cut) return;
  skin_lumas.assign(from->chroma_peaks().size(), 0);
  classifier = from;
  cut = above;
  const auto above_cut = [this](const Score* scores) {
    uint64_t bits = 0;
    compare_scores(scores, cut, BitMask::kWordBits, reinterpret_cast<uint8_t*>(&bits));
    return bits;
  };
  for (size_t first = 0; first < skin_lumas.size(); first += BitMask::kWordBits) {
    for (uint64_t some = above_cut(&classifier->chroma_peaks()[first]); some != 0; some &= some - 1) {
      const size_t chroma = first + std::countr_zero(some);
      skin_lumas[chroma] = above_cut(&classifier->yuv_table()[chroma * kLumaSteps]);
    }
  }
}

void ColourDecider::decide_rows(const Frame& frame, int top, int bottom,
                                std::span<const Decision> decisions) const {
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
    for (size_t i = 0; i < decisions.size(); ++i) {
      BitMask& mask = decisions[i].mask;
      look_up_decisions(tables_[i].skin_lumas.data(), block, count,
                        {mask.bytes(x, top), mask.bytes(x, bottom)});
    }
  });
  for (const auto& [cut, mask] : decisions) {
    mask.trim(top);
    mask.trim(bottom);
  }
}

}  // namespace skin
