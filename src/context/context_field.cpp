#include "context/context_field.h"

#include <algorithm>

#include "context/context_kernels.h"

namespace skin {

void PriorMap::Axis::fit(int pixels, int cells_along) {
  if (pixel_count == pixels && cell_count == cells_along) return;
  cells.resize(pixels + kSlack);
  fractions.resize(cells.size());
  picks.resize(cells.size());
  pixel_count = pixels;
  cell_count = cells_along;
  for (int i = 0; i < std::ssize(cells); ++i) {
    const double position = std::clamp((i + 0.5) * cell_count / pixels - 0.5, 0.0, cell_count - 1.0);
    cells[i] = std::min(static_cast<int>(position), cell_count - 2);
    fractions[i] = static_cast<int16_t>((position - cells[i]) * INT16_MAX);
    picks[i] = static_cast<int16_t>((cells[i] - cells[i - i % kPickBlock]) * 0x0202 + 0x0100);
  }
}

void PriorMap::lay(const Cells& cells, Size frame) {
  across_.fit(frame.width, cells.offset.size().width);
  down_.fit(frame.height, cells.offset.size().height);
  tiles_.resize({divide_up(frame.width, kTile), down_.cell_count - 1});
  for (int band = 0; band < tiles_.size().height; ++band) bound_band(cells, band);
}

void PriorMap::bound_band(const Cells& cells, int band) {
  constexpr int kRounding = 4;
  constexpr int kGainPerReach = (1 << kGainBits) / kRatioLimit;
  const int width = across_.cell_count;
  const Score* offsets = cells.offset.row(band);
  const int16_t* gains = cells.gain.row(band);
  SpanBuffer<Score> lows;
  SpanBuffer<Score> highs;
  SpanBuffer<int16_t> any_gains;
  for (int x = 0; x < width; ++x) {
    const auto reach = [&](int cell) { return static_cast<uint16_t>(gains[cell]) / kGainPerReach; };
    lows[x] = std::min<Score>(offsets[x] - reach(x), offsets[x + width] - reach(x + width));
    highs[x] = std::max<Score>(offsets[x] + reach(x), offsets[x + width] + reach(x + width));
    any_gains[x] = static_cast<int16_t>(gains[x] | gains[x + width]);
  }
  for (int tile = 0; tile < tiles_.size().width; ++tile) {
    int low = kAlways;
    int high = kNever;
    int any_gain = 0;
    for (int x = across_.cells[tile * kTile], last = across_.cells[tile * kTile + kTile - 1] + 1; x <= last;
         ++x) {
      low = std::min<int>(low, lows[x]);
      high = std::max<int>(high, highs[x]);
      any_gain |= any_gains[x];
    }
    tiles_.row(band)[tile] = {{static_cast<Score>(low - kRounding), static_cast<Score>(high + kRounding)},
                              any_gain != 0};
  }
}

void ContextField::score(int x, int y, int count, Score* scores) const {
  const PriorMap::Tile* tiles = map_.tiles(y) + x / kTile;
  for (int begin = 0; begin < count; begin += kTile) {
    int end = begin;
    while (end < count && tiles[end / kTile].needs_colour) end += kTile;
    if (end > begin) colour_.score(x + begin, y, std::min(end, count) - begin, scores + begin);
    begin = end;
  }
  const Cells& cells = context_.cells();
  const PriorMap::Axis& across = map_.across();
  const int band = map_.down().cells[y];
  apply_prior({cells.offset.row(band), cells.gain.row(band), across.cell_count, map_.down().fractions[y]},
              {&across.cells[x], &across.fractions[x], &across.picks[x]}, context_.prior(), count, scores);
}

int ContextField::bound(int y, std::span<Bounds> tiles) const {
  std::ranges::transform(std::span(map_.tiles(y), tiles.size()), tiles.begin(), &PriorMap::Tile::bounds);
  const std::vector<int32_t>& bands = map_.down().cells;
  return static_cast<int>(std::upper_bound(bands.begin() + y, bands.begin() + size().height, bands[y]) -
                          bands.begin());
}

}  // namespace skin
