#include "context/context_field.h"

#include <algorithm>

namespace skin {

ContextField::Axis::Axis(int pixels, int cell_count) : cells(pixels + kSlack), fractions(pixels + kSlack) {
  const float scale = static_cast<float>(cell_count) / static_cast<float>(pixels);
  const auto last = static_cast<float>(cell_count - 1);
  for (int i = 0; i < pixels + kSlack; ++i) {
    const float position = std::min(std::max((static_cast<float>(i) + 0.5F) * scale - 0.5F, 0.F), last);
    cells[i] = std::min(static_cast<int>(position), cell_count - 2);
    fractions[i] = position - static_cast<float>(cells[i]);
  }
}

ContextField::ContextField(const ScoreField& colour, const Context& context)
    : ScoreField(colour.size()),
      colour_(colour),
      context_(context),
      across_(size().width, context.cells().offset.size().width),
      down_(size().height, context.cells().offset.size().height) {}

void ContextField::score(int x, int y, int count, float* scores) const {
  const Cells& cells = context_.cells();
  const CellRows rows{cells.offset.row(down_.cells[y]), cells.gain.row(down_.cells[y]),
                      cells.offset.size().width, down_.fractions[y]};
  colour_.score(x, y, count, scores);
  apply_prior(rows, &across_.cells[x], &across_.fractions[x], context_.prior_score(), count, scores);
}

int ContextField::bound(int y, std::span<Bounds> tiles) const {
  constexpr float kRounding = 1e-3F;
  const Cells& cells = context_.cells();
  const int top = down_.cells[y];
  const int width = cells.offset.size().width;
  const float* offsets = cells.offset.row(top);
  const float* gains = cells.gain.row(top);
  SpanBuffer<float> lows;
  SpanBuffer<float> highs;
  for (int x = 0; x < width; ++x) {
    const float reach = gains[x] * kRatioLimit + kRounding;
    const float reach_below = gains[x + width] * kRatioLimit + kRounding;
    lows[x] = std::min(offsets[x] - reach, offsets[x + width] - reach_below);
    highs[x] = std::max(offsets[x] + reach, offsets[x + width] + reach_below);
  }
  for (size_t tile = 0; tile < tiles.size(); ++tile) {
    Bounds bounds = kNothing;
    const int last = across_.cells[tile * kTile + kTile - 1] + 1;
    for (int x = across_.cells[tile * kTile]; x <= last; ++x) bounds.include({lows[x], highs[x]});
    tiles[tile] = bounds;
  }
  while (y < size().height && down_.cells[y] == top) ++y;
  return y;
}

}  // namespace skin
