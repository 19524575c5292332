// The kernels around the network against plain references.
#include "context/context_kernels.h"

#include <algorithm>
#include <cmath>

#include "context/context_field.h"
#include "support.h"

namespace skin::test {
namespace {

using ContextKernels = OnEachTarget;
ON_EACH_TARGET(ContextKernels);

constexpr int kCount = 150;
constexpr double kGainUnit = 1 << kGainBits;

TEST_P(ContextKernels, PackInputs) {
  const std::vector<uint8_t> bytes = random_bytes(600);
  const Pixels rgb{bytes.data(), &bytes[200], &bytes[400]};
  const std::vector<Score> scores = random_shorts(kCount, -2000, 2000);
  std::vector<Score> ratios = scores;
  SpanBuffer<int16_t, kNetworkInputs> packed;
  pack_inputs(rgb, 100, kCount, ratios.data(), packed.data());
  for (size_t i = 0; i < kCount; ++i) {
    for (int c = 0; c < 3; ++c) ASSERT_EQ(packed[4 * i + c], 4 * (rgb[c][i] - 128));
    ASSERT_EQ(ratios[i], std::clamp(scores[i] - 100, -1024, 1024));
    ASSERT_EQ(packed[4 * i + 3], ratios[i]);
  }
}

TEST_P(ContextKernels, Follow) {
  const std::vector<int16_t> fresh = random_shorts(kCount, -kOffsetLimit, kOffsetLimit);
  const std::vector<int16_t> before = random_shorts(kCount, -kOffsetLimit, kOffsetLimit);
  const std::vector<int16_t> stillness = random_shorts(kCount, 0, kFullyStill);
  std::vector<int16_t> cells = before;
  follow(fresh.data(), stillness.data(), 3 << 13, kCount, cells.data());
  for (int i = 0; i < kCount; ++i)
    ASSERT_NEAR(cells[i], std::lerp(fresh[i], before[i], 0.75 * stillness[i] / 32768), 1);
  follow(fresh.data(), nullptr, 3 << 13, kCount, cells.data());
  EXPECT_TRUE(std::equal(fresh.begin(), fresh.begin() + kCount, cells.begin()));
}

TEST_P(ContextKernels, MeasureCellsAndFadeGains) {
  const std::vector<Score> upper = random_shorts(size_t{3} * kCount, -kRatioLimit, kRatioLimit);
  const std::vector<Score> lower = random_shorts(size_t{3} * kCount, -kRatioLimit, kRatioLimit);
  const std::vector<Score> offsets = random_shorts(kCount, -1000, 1000);
  const std::vector<int16_t> gains = random_shorts(kCount, 0, 1 << kGainBits);
  std::array<SpanBuffer<int16_t>, 4> out{};
  auto& [middles, leeways, new_offsets, new_gains] = out;
  measure_cells({upper.data(), lower.data()}, offsets.data(), gains.data(), 100, kCount, middles.data(),
                leeways.data());
  // Each stretch of ten cells is to one side of the threshold.
  std::array around{random_shorts(kCount + 2, 100, 256), random_shorts(kCount + 2, 100, 256),
                    random_shorts(kCount + 2, 100, 256)};
  for (std::vector<Score>& row : around) {
    for (int i = 0; i < kCount; ++i) row[i] *= i / 10 % 2 == 0 ? 1 : -1;
  }
  fade_gains(
      {offsets.data(), gains.data(), middles.data(), {around[0].data(), around[1].data(), around[2].data()}},
      kCount, new_offsets.data(), new_gains.data());
  for (size_t i = 0; i < kCount; ++i) {
    const auto [least, most] = std::minmax({upper[2 * i], upper[2 * i + 1], lower[2 * i], lower[2 * i + 1]});
    const double gain = gains[i] / kGainUnit;
    const double leeway = std::clamp(0.0, offsets[i] + gain * least - 100, offsets[i] + gain * most - 100);
    ASSERT_NEAR(leeways[i], std::clamp<double>(leeway, -kScoreUnit, kScoreUnit), 0.51);
    std::vector<int> neighbours;
    for (const std::vector<Score>& row : around) neighbours.insert(neighbours.end(), &row[i], &row[i + 3]);
    const int all_around = std::clamp(0, std::ranges::min(neighbours), std::ranges::max(neighbours));
    const double faded = gain * std::clamp(2 * std::abs(to_logit(all_around)) - 1.0, 0.0, 1.0);
    ASSERT_NEAR(new_gains[i], (gain - faded) * kGainUnit, 1);
    ASSERT_NEAR(new_offsets[i], offsets[i] + faded * (least + most) / 2, 1.5);
  }
}

TEST_P(ContextKernels, ApplyPriorStaysWithinItsTilesBounds) {
  for (const int cell_count : {2, 17, 75, kCount}) {
    Cells cells;
    for (Grid<int16_t>* grid : {&cells.offset, &cells.gain}) grid->resize({cell_count, 2});
    std::ranges::copy(random_shorts(cells.offset.count(), -2000, 2000), cells.offset.row(0));
    std::ranges::copy(random_shorts(cells.gain.count(), 0, 2 << kGainBits), cells.gain.row(0));
    PriorMap map;
    map.lay(cells, {kCount, 4});
    const PriorMap::Axis& across = map.across();
    const std::vector<Score> colour = random_shorts(kCount, -2000, 2000);
    std::vector<Score> scores = colour;
    apply_prior({cells.offset.row(0), cells.gain.row(0), cell_count, 1 << 13},
                {across.cells.data(), across.fractions.data(), across.picks.data()}, 100, kCount,
                scores.data());
    for (int i = 0; i < kCount; ++i) {
      const double position = std::clamp((i + 0.5) * cell_count / kCount - 0.5, 0.0, cell_count - 1.000001);
      const auto at_pixel = [&, left = static_cast<int>(position)](const Grid<int16_t>& grid) {
        const auto in_row = [&](int y) {
          return std::lerp(grid.row(y)[left], grid.row(y)[left + 1], position - left);
        };
        return std::lerp(in_row(0), in_row(1), 0.25);
      };
      const int ratio = std::clamp(colour[i] - 100, -1024, 1024);
      ASSERT_NEAR(scores[i], at_pixel(cells.offset) + at_pixel(cells.gain) / kGainUnit * ratio, 2.5);
      ASSERT_GE(scores[i], map.tiles(0)[i / kTile].bounds.low);
      ASSERT_LE(scores[i], map.tiles(0)[i / kTile].bounds.high);
    }
  }
}

}  // namespace
}  // namespace skin::test
