#include "render/render.h"

#include <algorithm>
#include <cstring>

#include "decide/decide_kernels.h"
#include "render/painter.h"
#include "render/render_kernels.h"
#include "score/score_kernels.h"

namespace skin {
namespace {

constexpr Paint kWhite{.rgb = {255, 255, 255}};

// Scores further from 0 than this round to a probability of 0 or 255.
constexpr int kSaturatedScore = 13 * kScoreUnit / 2;

// cover(x, y, count, scratch) gives the coverage of a span, or null for none. Each thread makes its own.
template <class MakeCover>
void paint_frame(const Frame* under, const Paint& paint, const Frame& out, Workers& workers,
                 const MakeCover& make_cover) {
  const Painter painter(under, paint, out);
  workers.split(divide_up(out.size.height, 2), [&](int begin, int end) {
    std::array covers{make_cover(), make_cover()};
    std::array<SpanBuffer<uint8_t>, 2> scratch{};
    for (int y = 2 * begin; y < 2 * end; y += 2) {
      for_each_span(0, out.size.width, [&](int x, int count) {
        CoveredSpan span{x, y, count};
        for (int row = 0; row < 2 && y + row < out.size.height; ++row) {
          span.rows[row] = covers[row](x, y + row, count, scratch[row].data());
          scratch[row][count] = scratch[row][count - 1];  // a last, odd pixel has its chroma to itself
        }
        painter.paint(span);
      });
    }
  });
}

void paint_mask(const Frame* under, const Paint& paint, const BitMask& mask, const Frame& out,
                Workers& workers) {
  paint_frame(under, paint, out, workers, [&] {
    return [&](int x, int y, int count, uint8_t* coverage) -> const uint8_t* {
      const std::span words(mask.row(y) + x / BitMask::kWordBits, divide_up(count, BitMask::kWordBits));
      if (std::ranges::all_of(words, [](uint64_t word) { return word == 0; })) return nullptr;
      expand_bits(mask.bytes(x, y), count, coverage);
      return coverage;
    };
  });
}

}  // namespace

void draw_mask(const BitMask& mask, const Frame& out, Workers& workers) {
  paint_mask(nullptr, kWhite, mask, out, workers);
}

void draw_probability(const ScoreField& field, Score shift, const Frame& out, Workers& workers) {
  const auto settle = [shift](const Bounds& bounds) {
    if (bounds.high + shift < -kSaturatedScore) return 0;
    return std::min(bounds.low, kLargestScore) + shift > kSaturatedScore ? 0xff : kUnsettled;
  };
  paint_frame(nullptr, kWhite, out, workers, [&] {
    return [&, runs = TileRuns(field, settle), scores = SpanBuffer<Score>{}](int start, int y, int length,
                                                                             uint8_t* coverage) mutable {
      for (const auto& [x, count, value] : runs.row(y)) {
        if (x < start || x >= start + length) continue;
        if (value != kUnsettled) {
          std::memset(coverage + (x - start), value, count);
          continue;
        }
        field.score(x, y, count, scores.data());
        to_probabilities(shift, count, scores.data());
        scale_probabilities(scores.data(), count, coverage + (x - start));
      }
      return coverage;
    };
  });
}

void draw_overlay(const Frame& frame, const BitMask& mask, uint32_t argb, const Frame& out,
                  Workers& workers) {
  const auto byte = [argb](int index) { return static_cast<uint8_t>(argb >> (8 * index)); };
  const Colour rgb{static_cast<float>(byte(2)), static_cast<float>(byte(1)), static_cast<float>(byte(0))};
  paint_mask(&frame, {.rgb = rgb, .opacity = byte(3)}, mask, out, workers);
}

void draw_opaque(const BitMask& mask, const Colour& rgb, const Frame& out, Workers& workers) {
  paint_mask(&out, {.rgb = rgb, .on_alpha = true}, mask, out, workers);
}

void draw_cutout(const Frame& frame, const BitMask& mask, const Frame& out, Workers& workers) {
  paint_mask(&frame, {.outside = true}, mask, out, workers);
}

}  // namespace skin
