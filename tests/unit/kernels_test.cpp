// Each vector kernel against a plain reference, at every length around the vector sizes.
#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "clean/morphology.h"
#include "context/context_kernels.h"
#include "decide/decide_kernels.h"
#include "group/slic_kernels.h"
#include "model/log_odds.h"
#include "render/render_kernels.h"
#include "score/score_kernels.h"
#include "support.h"
#include "view/sample_kernels.h"

namespace skin::test {
namespace {

using Kernels = OnEachTarget;
ON_EACH_TARGET(Kernels);

constexpr int kLongest = 150;

bool bit(const std::vector<uint8_t>& bits, int index) {
  return (bits[index / 8] >> (index % 8) & 1) != 0;
}

Pixels thirds(const std::vector<uint8_t>& bytes, size_t count) {
  return {bytes.data(), &bytes[count], &bytes[2 * count]};
}

TEST_P(Kernels, Unpack) {
  for (const auto& [step, shift] :
       {std::pair{1, 0}, {2, 0}, {2, 2}, {2, 8}, {3, 0}, {3, 8}, {3, 16}, {4, 8}, {4, 24}}) {
    for (int count = 1; count < kLongest; ++count) {
      std::vector<uint8_t> words = random_bytes(1000);
      words.resize(static_cast<size_t>(count) * step);
      words.shrink_to_fit();
      std::vector<uint8_t> out = random_bytes(count);
      unpack(words.data(), step, shift, count, out.data());
      for (int i = 0; i < count; ++i) {
        uint32_t word = 0;
        for (int b = 0; b < step; ++b) word |= uint32_t{words[i * step + b]} << (8 * b);
        ASSERT_EQ(out[i], word >> shift & 0xff) << step << " " << shift << " " << count;
      }
    }
  }
}

TEST_P(Kernels, Interleave) {
  const std::vector<uint8_t> bytes = random_bytes(1000);
  const std::array<const uint8_t*, 4> rows{bytes.data(), &bytes[201], &bytes[402], &bytes[603]};
  for (int ways = 2; ways <= 4; ++ways) {
    for (int count = 1; count < kLongest; ++count) {
      std::vector<uint8_t> out = random_bytes(size_t{4} * count);
      interleave(std::span(rows).first(ways), count, out.data());
      for (int i = 0; i < ways * count; ++i) ASSERT_EQ(out[i], rows[i % ways][i / ways]);
    }
  }
}

TEST_P(Kernels, MapColours) {
  const std::vector<uint8_t> bytes = random_bytes(3000);
  const Pixels yuv = thirds(bytes, 1000);
  PixelBuffer rgb;
  map_colours(to_rgb(kBt709), yuv, 999, rgb.data());
  for (int i = 0; i < 999; ++i) {
    const double y = 1.16438 * (yuv[0][i] - 16);
    const double u = yuv[1][i] - 128;
    const double v = yuv[2][i] - 128;
    const std::array expected{y + 1.79274 * v, y - 0.21325 * u - 0.53291 * v, y + 2.11240 * u};
    for (int c = 0; c < 3; ++c) ASSERT_NEAR(rgb.components[c][i], std::clamp(expected[c], 0.0, 255.0), 0.51);
  }
}

TEST_P(Kernels, MixIsExactAtBothEndsAndStopsAtItsEnd) {
  for (const auto& [depth, shift] : {std::pair{8, 0}, {10, 0}, {10, 6}}) {
    const int size = depth > 8 ? 2 : 1;
    for (int count = 1; count < kLongest; ++count) {
      std::vector<uint8_t> weights = random_bytes(size_t{2} * count);
      std::vector<uint8_t> out = weights;
      std::array<std::vector<int>, 2> samples;
      std::array<std::vector<uint8_t>, 2> rows;
      for (int i = 0; i < 2 * count; ++i) {
        samples[i % 2].push_back(between(0, (1 << depth) - 1));
        for (int b = 0; b < size; ++b) rows[i % 2].push_back(samples[i % 2].back() << shift >> (8 * b));
        if (between(0, 1) == 0) weights[i] = 255 * between(0, 1);
      }
      const int bytes = count * size;
      const uint8_t after = out[bytes];
      mix(rows[0].data(), rows[1].data(), weights.data(), depth, shift, bytes, out.data());
      ASSERT_EQ(out[bytes], after);
      for (int i = 0, at = 0; i < count; ++i, at += size) {
        const double found = std::ldexp(out[at] + (size == 2 ? out[at + 1] << 8 : 0), -shift);
        ASSERT_NEAR(found, samples[0][i] + (samples[1][i] - samples[0][i]) * weights[at] / 255.0,
                    weights[at] % 255 == 0 ? 0 : 0.55);
      }
    }
  }
}

TEST_P(Kernels, Resample) {
  const std::vector<uint8_t> row = random_bytes(500);
  std::vector<int32_t> starts(kLongest + kSlack);
  std::vector<uint32_t> weights(starts.size());
  for (size_t i = 0; i < starts.size(); ++i) {
    starts[i] = between(0, 499);
    const int first = between(0, 128);
    const int second = between(0, 128 - first);
    const int third = between(0, 128 - first - second);
    weights[i] =
        first | second << 8 | third << 16 | static_cast<uint32_t>(128 - first - second - third) << 24;
  }
  std::vector<uint8_t> out = random_bytes(kLongest);
  resample(row.data(), starts.data(), weights.data(), kLongest, out.data());
  for (int i = 0; i < kLongest; ++i) {
    uint32_t sum = 64;
    for (int tap = 0; tap < 4; ++tap) sum += row[starts[i] + tap] * (weights[i] >> (8 * tap) & 0xff);
    ASSERT_EQ(out[i], sum / 128);
  }
}

TEST_P(Kernels, LookUpRgbAndYuv) {
  std::vector<float> table(1 << 24);
  for (size_t i = 0; i < table.size(); ++i) table[i] = static_cast<float>(i);
  const std::vector<uint8_t> bytes = random_bytes(3000);
  const Pixels pixels = thirds(bytes, 1000);
  SpanBuffer<float> scores;
  for (int bins = 8; bins <= 256; ++bins) {
    look_up_rgb(table.data(), bins, pixels, 999, scores.data());
    for (int i = 0; i < 999; ++i) {
      const auto bin = [&](int c) { return pixels[c][i] * bins / 256; };
      ASSERT_EQ(scores[i], (bin(0) * bins + bin(1)) * bins + bin(2));
    }
  }
  for (const auto& [step, red, green, blue] :
       {std::array{3, 0, 1, 2}, {3, 2, 1, 0}, {4, 1, 2, 3}, {4, 2, 1, 0}}) {
    const PixelFormat format{.colorimetry = {},
                             .components = {{{0, red, step}, {0, green, step}, {0, blue, step}}}};
    for (const int bins : {8, 100, 256}) {
      look_up_packed_rgb(table.data(), bins, format, bytes.data(), 701, scores.data());
      for (int i = 0; i < 701; ++i) {
        const uint8_t* pixel = &bytes[i * step];
        ASSERT_EQ(scores[i], (pixel[red] * bins / 256 * bins + pixel[green] * bins / 256) * bins +
                                 pixel[blue] * bins / 256);
      }
    }
  }
  look_up_yuv(table.data(), pixels, 999, scores.data());
  for (int i = 0; i < 999; ++i)
    ASSERT_EQ(scores[i], (pixels[2][i] / 2 * 128 + pixels[1][i] / 2) * 64 + pixels[0][i] / 4);
}

TEST_P(Kernels, HsvAndTheFixedRulesHoldForEveryColour) {
  std::vector<float> table(size_t{kHues} * kSaturations);
  for (size_t i = 0; i < table.size(); ++i) table[i] = static_cast<float>(i);
  PixelBuffer rgb{};
  cv::Mat3b colours(1, kSpan);
  cv::Mat3b hsv;
  std::array<SpanBuffer<float>, 3> scores;
  for (int first = 0; first < 1 << 24; first += kSpan) {
    for (int i = 0; i < kSpan; ++i) {
      for (int c = 0; c < 3; ++c) colours(i)[c] = rgb.components[c][i] = (first + i) >> (8 * c);
    }
    cv::cvtColor(colours, hsv, cv::COLOR_RGB2HSV);
    look_up_hue_saturation(table.data(), rgb.view(), kSpan, scores[0].data());
    apply_hsv_rule(rgb.view(), kSpan, scores[1].data());
    apply_rgb_rule(rgb.view(), kSpan, scores[2].data());
    for (int i = 0; i < kSpan; ++i) {
      const auto [h, s, v] = hsv(i).val;
      const auto [r, g, b] = colours(i).val;
      const int t = std::min(255, r + g + b);
      const float if_hue_fits = h > 10 && s > 48 && v > 80 ? kRulePasses : kOnlyHueFits;
      const bool passes = r > 60 && 100 * r > 42 * t && 5 * r <= 3 * t && 100 * g > 28 * t && 5 * g <= 2 * t;
      if (scores[0][i] != table[h * kSaturations + s] ||
          scores[1][i] != (h <= 20 ? if_hue_fits : kRuleFails) ||
          scores[2][i] != (passes ? kRulePasses : kRuleFails)) {
        FAIL() << colours(i);
      }
    }
  }
}

TEST_P(Kernels, AddLikeness) {
  const ColourMap map = ColourMap::scaling({0.01F, 0.02F, 0.005F}, {-1, -2, -0.5F});
  const std::vector<uint8_t> bytes = random_bytes(600);
  const Pixels pixels = thirds(bytes, 200);
  std::vector<float> scores(kLongest + kSlack, 3);
  add_likeness(map, 1.5, 2, pixels, kLongest, scores.data());
  for (int i = 0; i < kLongest; ++i) {
    const double length =
        std::hypot(0.01 * pixels[0][i] - 1, 0.02 * pixels[1][i] - 2, 0.005 * pixels[2][i] - 0.5);
    ASSERT_NEAR(scores[i], 3 + std::max(1.5 - length * length, -2.0), 1e-4);
  }
}

TEST_P(Kernels, Probabilities) {
  std::vector<float> scores = random_floats(999, -12, 12);
  scores[0] = INFINITY;
  scores[1] = -INFINITY;
  std::vector<float> probabilities = scores;
  std::vector<uint8_t> bytes = random_bytes(999);
  to_probabilities(0.5, 999, probabilities.data());
  scale_probabilities(probabilities.data(), 999, bytes.data());
  for (int i = 0; i < 999; ++i) {
    ASSERT_NEAR(probabilities[i], 1 / (1 + std::exp(-scores[i] - 0.5)), 0.001);
    ASSERT_NEAR(bytes[i], 255 * probabilities[i], 0.501);
  }
}

TEST_P(Kernels, ScoresToBitsToCoverage) {
  for (int count = 1; count < kLongest; ++count) {
    std::vector<float> scores = random_floats(count, -1, 1);
    scores[count / 2] = 0.25;
    std::vector<uint8_t> bits = random_bytes(count);
    std::vector<uint8_t> coverage = random_bytes(count);
    compare_scores(scores.data(), 0.25, count, bits.data());
    expand_bits(bits.data(), count, coverage.data());
    for (int i = 0; i < count; ++i) {
      ASSERT_EQ(bit(bits, i), scores[i] > 0.25);
      ASSERT_EQ(coverage[i], scores[i] > 0.25 ? 255 : 0);
    }
  }
}

TEST_P(Kernels, HalveAndLimitCoverage) {
  for (int count = 1; count < kLongest; ++count) {
    const std::vector<uint8_t> upper = random_bytes(size_t{2} * count);
    const std::vector<uint8_t> lower = random_bytes(size_t{2} * count);
    std::vector<uint8_t> out = random_bytes(count);
    halve_coverage(upper.data(), lower.data(), count, out.data());
    for (int x = 0; x < 2 * count; x += 2)
      ASSERT_EQ(out[x / 2], std::max({upper[x], upper[x + 1], lower[x], lower[x + 1]}));
    const bool invert = count % 2 == 0;
    limit_coverage(upper.data(), invert, lower.data(), count, out.data());
    for (int i = 0; i < count; ++i)
      ASSERT_EQ(out[i], std::min<int>(invert ? 255 - upper[i] : upper[i], lower[i]));
  }
}

TEST_P(Kernels, OpeningAndClosingMatchOpenCv) {
  for (const int width : {1, 2, 63, 64, 65, 128, 511, 512, 513, 700}) {
    for (const int height : {1, 2, 9}) {
      cv::Mat1b expected(height, width);
      BitMask mask;
      BitMask scratch;
      mask.resize({width, height});
      for (int i = 0; i < width * height; ++i) {
        expected(i) = between(0, 9) > 1 ? 1 : 0;
        if (expected(i) != 0) mask.set(i % width, i / width);
      }
      cv::morphologyEx(expected, expected, cv::MORPH_OPEN, cv::Mat());
      cv::morphologyEx(expected, expected, cv::MORPH_CLOSE, cv::Mat());
      open_and_close(mask, scratch);
      for (int i = 0; i < width * height; ++i)
        ASSERT_EQ(mask.at(i % width, i / width), expected(i) != 0) << width;
    }
  }
}

TEST(Lab, DistancesAmongAPhotographsColoursAreCloseToTrueOnes) {
  const cv::Mat3b bgr = portrait();
  cv::Mat3f lab;
  bgr.convertTo(lab, CV_32F, 1.0 / 255);
  cv::cvtColor(lab, lab, cv::COLOR_BGR2Lab);
  double error = 0;
  double total = 0;
  for (int i = 20; i < bgr.rows * bgr.cols; i += 7) {
    const cv::Vec3f step = cv::Vec3f(bgr(i)) - cv::Vec3f(bgr(i - 20));
    const auto [l, a, b] = kRgbToLab({step[2], step[1], step[0]});
    total += cv::norm(lab(i) - lab(i - 20));
    error += std::abs(std::hypot(l, a, b) - cv::norm(lab(i) - lab(i - 20)));
  }
  EXPECT_LT(error / total, 0.1);
}

TEST_P(Kernels, FindNearest) {
  const std::vector<uint8_t> bytes = random_bytes(600);
  const std::vector<float> xs = random_floats(kLongest, 0, 50);
  const std::vector<float> ys = random_floats(kLongest, 0, 50);
  const Points points{thirds(bytes, 200), xs.data(), ys.data()};
  std::array<Centre, 9> centres{};
  std::array<const Centre*, 9> nearby{};
  for (int i = 0; i < 9; ++i) {
    centres[i] = {{real(0, 100), real(-50, 50), real(-50, 50), real(0, 50), real(0, 50)}, 7 * i};
    nearby[i] = &centres[i];
  }
  SpanBuffer<int32_t> labels;
  find_nearest(nearby, kRgbToLab, points, kLongest, labels.data());
  for (int i = 0; i < kLongest; ++i) {
    const cv::Vec3f rgb = cv::Vec3b(points.colours[0][i], points.colours[1][i], points.colours[2][i]);
    const Colour lab = kRgbToLab({rgb[0], rgb[1], rgb[2]});
    const std::array position{lab[0], lab[1], lab[2], xs[i], ys[i]};
    const auto distance = [&](const Centre& centre) { return cv::norm(position, centre.position); };
    ASSERT_EQ(labels[i], std::ranges::min(centres, {}, distance).label);
  }
}

TEST_P(Kernels, LookUpLabels) {
  const std::vector<float> table = random_floats(50, -1, 1);
  std::vector<int32_t> labels(kLongest);
  std::ranges::generate(labels, [&] { return between(0, 49); });
  for (int count = 1; count < kLongest; ++count) {
    const int shift = count % 3;
    std::vector<float> scores = random_floats(count, 5, 6);
    look_up_labels(table.data(), labels.data(), shift, count, scores.data());
    for (int i = 0; i < count; ++i) ASSERT_EQ(scores[i], table[labels[i >> shift]]);
  }
}

TEST_P(Kernels, PackInputs) {
  const std::vector<uint8_t> bytes = random_bytes(600);
  const Pixels rgb = thirds(bytes, 200);
  const std::vector<float> scores = random_floats(kLongest, -8, 8);
  SpanBuffer<int16_t, kNetworkInputs> packed;
  pack_inputs(rgb, scores.data(), 1, kLongest, packed.data());
  for (size_t i = 0; i < kLongest; ++i) {
    for (int c = 0; c < 3; ++c) ASSERT_EQ(packed[4 * i + c], 4 * (rgb[c][i] - 128));
    ASSERT_NEAR(packed[4 * i + 3], 256 * std::clamp(scores[i] - 1, -4.F, 4.F), 0.51);
  }
}

TEST_P(Kernels, MeasureCellsAndFadeGains) {
  std::array<SpanBuffer<int16_t, 2>, 2> inputs{};
  for (auto& row : inputs) std::ranges::generate(row, [&] { return between(-1024, 1024); });
  const std::vector<float> offsets = random_floats(kLongest, -8, 8);
  const std::vector<float> gains = random_floats(kLongest, 0, 1);
  std::array<SpanBuffer<float>, 4> out{};
  auto& [ratios, leeways, new_offsets, new_gains] = out;
  measure_cells({inputs[0].data(), inputs[1].data()}, offsets.data(), gains.data(), 0.5, kLongest,
                ratios.data(), leeways.data());
  fade_gains({offsets.data(), gains.data(), ratios.data(), leeways.data(), leeways.data()}, kLongest,
             new_offsets.data(), new_gains.data());
  for (size_t i = 0; i < kLongest; ++i) {
    const auto [least, most] =
        std::minmax({inputs[0][8 * i + 3], inputs[0][8 * i + 7], inputs[1][8 * i + 3], inputs[1][8 * i + 7]});
    const double leeway =
        std::clamp(0.0, offsets[i] + gains[i] * least / 256 - 0.5, offsets[i] + gains[i] * most / 256 - 0.5);
    const double faded = gains[i] * std::clamp(2 * std::abs(leeway) - 1, 0.0, 1.0);
    ASSERT_NEAR(leeways[i], leeway, 1e-4);
    ASSERT_NEAR(new_gains[i], gains[i] - faded, 1e-4);
    ASSERT_NEAR(new_offsets[i], offsets[i] + faded * (least + most) / 512, 1e-4);
  }
}

TEST_P(Kernels, ApplyPrior) {
  const std::vector<float> offsets = random_floats(400, -5, 5);
  const std::vector<float> gains = random_floats(400, 0, 2);
  const std::vector<float> fractions = random_floats(kLongest, 0, 1);
  const std::vector<float> colour = random_floats(kLongest, -8, 8);
  std::vector<int32_t> cells(kLongest + kSlack);
  for (size_t i = 1; i < cells.size(); ++i) cells[i] = cells[i - 1] + between(0, 1);
  std::vector<float> scores = colour;
  apply_prior({offsets.data(), gains.data(), 200, 0.25}, cells.data(), fractions.data(), 1, kLongest,
              scores.data());
  for (int i = 0; i < kLongest; ++i) {
    const auto at_pixel = [&](const std::vector<float>& plane) {
      return std::lerp(std::lerp(plane[cells[i]], plane[cells[i] + 1], fractions[i]),
                       std::lerp(plane[cells[i] + 200], plane[cells[i] + 201], fractions[i]), 0.25F);
    };
    ASSERT_NEAR(scores[i], at_pixel(offsets) + at_pixel(gains) * std::clamp(colour[i] - 1, -4.F, 4.F), 1e-4);
  }
}

}  // namespace
}  // namespace skin::test
