// Each vector kernel against a plain reference, at every length around the vector sizes.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "decide/decide_kernels.h"
#include "group/slic_kernels.h"
#include "model/log_odds.h"
#include "render/render_kernels.h"
#include "score/score_kernels.h"
#include "support.h"
#include "util/morphology.h"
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
  const std::vector<uint8_t> row = random_bytes(1000);
  std::vector<uint32_t> starts(kLongest + kSlack);
  std::vector<uint32_t> weights(starts.size());
  for (size_t i = 0; i < starts.size(); ++i) {
    starts[i] = i == 0 ? 0 : starts[i - 1] + between(0, 4);
    const int first = between(0, 128);
    const int second = between(0, 128 - first);
    const int third = between(0, 128 - first - second);
    weights[i] =
        first | second << 8 | third << 16 | static_cast<uint32_t>(128 - first - second - third) << 24;
  }
  std::vector<uint8_t> out = random_bytes(kLongest);
  std::vector<uint8_t> dense = random_bytes(kLongest);
  resample(row.data(), starts.data(), weights.data(), false, kLongest, out.data());
  resample(row.data(), starts.data(), weights.data(), true, kLongest, dense.data());
  for (int i = 0; i < kLongest; ++i) {
    uint32_t sum = 64;
    for (int tap = 0; tap < 4; ++tap) sum += row[starts[i] + tap] * (weights[i] >> (8 * tap) & 0xff);
    ASSERT_EQ(out[i], sum / 128);
    ASSERT_EQ(dense[i], sum / 128);
  }
}

TEST_P(Kernels, BlendIsAMixWithOneWeight) {
  const std::vector<uint8_t> bytes = random_bytes(400);
  const std::array rows{bytes.data(), &bytes[200]};
  for (int count = 1; count < kLongest; ++count) {
    const std::vector<uint8_t> weights(count + kSlack, between(0, 255));
    std::vector<uint8_t> mixed(count);
    std::vector<uint8_t> blended(count);
    mix(rows[0], rows[1], weights.data(), 8, 0, count, mixed.data());
    blend(rows, rows, weights[0], kBgr, count, blended.data());
    ASSERT_EQ(blended, mixed);
  }
}

int sample_at(const Samples& samples, int pixel) {
  uint32_t word = 0;
  std::memcpy(&word, samples.words + (pixel >> samples.x_shift) * samples.step, sizeof word);
  return static_cast<int>(word >> samples.shift & 0xff);
}

TEST_P(Kernels, LocateInAnyLayout) {
  const std::vector<uint8_t> bytes = random_bytes(1000);
  SpanBuffer<uint32_t> by_bins;
  SpanBuffer<uint32_t> by_steps;
  for (int bins = 8; bins <= 256; ++bins) {
    const int count = between(1, kLongest);
    Source source{};
    for (Samples& samples : source) {
      const int step = between(1, 4);
      samples = {&bytes[between(0, 300)], step, between(0, 1), between(0, 8 * step - 8)};
    }
    locate_rgb(bins, source, count, by_bins.data());
    locate_yuv(source, count, by_steps.data());
    for (int i = 0; i < count; ++i) {
      const auto at = [&](int c) { return sample_at(source[c], i); };
      ASSERT_EQ(by_bins[i], (at(0) * bins / 256 * bins + at(1) * bins / 256) * bins + at(2) * bins / 256);
      ASSERT_EQ(by_steps[i], (at(2) / 2 * 128 + at(1) / 2) * 64 + at(0) / 4);
    }
  }
}

TEST_P(Kernels, LookUpAndBreakTiesDecideAsFloatsWould) {
  const std::vector<float> logits = random_floats(50, 0.99F, 1.01F);
  std::vector<Score> table(logits.size());
  std::ranges::transform(logits, table.begin(), to_score);
  for (int count = 1; count < kLongest; ++count) {
    std::vector<uint32_t> entries(count);
    std::ranges::generate(entries, [&] { return between(0, 49); });
    std::vector<Score> scores = random_shorts(count, 255, 257);
    look_up(table.data(), entries.data(), count, scores.data());
    for (int i = 0; i < count; ++i) ASSERT_NEAR(to_logit(scores[i]), logits[entries[i]], 0.51 / kScoreUnit);
    const float cut = logits[count % 50];
    break_ties(logits.data(), entries.data(), cut, count, scores.data());
    for (int i = 0; i < count; ++i) ASSERT_EQ(scores[i] > to_score(cut), logits[entries[i]] > cut);
  }
}

TEST_P(Kernels, HsvAndTheFixedRulesHoldForEveryColour) {
  PixelBuffer rgb{};
  cv::Mat3b colours(1, kSpan);
  cv::Mat3b hsv;
  SpanBuffer<uint32_t> entries;
  SpanBuffer<Score> by_hsv;
  SpanBuffer<Score> by_rgb;
  for (int first = 0; first < 1 << 24; first += kSpan) {
    for (int i = 0; i < kSpan; ++i) {
      for (int c = 0; c < 3; ++c) colours(i)[c] = rgb.components[c][i] = (first + i) >> (8 * c);
    }
    cv::cvtColor(colours, hsv, cv::COLOR_RGB2HSV);
    locate_hue_saturation(source_of(rgb.view()), kSpan, entries.data());
    apply_hsv_rule(source_of(rgb.view()), kSpan, by_hsv.data());
    apply_rgb_rule(source_of(rgb.view()), kSpan, by_rgb.data());
    for (int i = 0; i < kSpan; ++i) {
      const auto [h, s, v] = hsv(i).val;
      const auto [r, g, b] = colours(i).val;
      const int t = std::min(255, r + g + b);
      const Score if_hue_fits = h > 10 && s > 48 && v > 80 ? kRulePasses : kOnlyHueFits;
      const bool passes = r > 60 && 100 * r > 42 * t && 5 * r <= 3 * t && 100 * g > 28 * t && 5 * g <= 2 * t;
      if (std::cmp_not_equal(entries[i], h * kSaturations + s) ||
          by_hsv[i] != (h <= 20 ? if_hue_fits : kRuleFails) ||
          by_rgb[i] != (passes ? kRulePasses : kRuleFails)) {
        FAIL() << colours(i);
      }
    }
  }
}

TEST_P(Kernels, AddLikeness) {
  const ColourMap map = ColourMap::scaling({0.01F, 0.02F, 0.005F}, {-1, -2, -0.5F});
  const std::vector<uint8_t> bytes = random_bytes(600);
  const Pixels pixels = thirds(bytes, 200);
  std::vector<Score> scores(kLongest + kSlack, to_score(3));
  scores[0] = kNever;
  add_likeness(map, 9, 2, pixels, kLongest, scores.data());
  EXPECT_EQ(scores[0], kNever);
  for (int i = 1; i < kLongest; ++i) {
    const double length =
        std::hypot(0.01 * pixels[0][i] - 1, 0.02 * pixels[1][i] - 2, 0.005 * pixels[2][i] - 0.5);
    ASSERT_NEAR(to_logit(scores[i]), 3 + std::max(9 - length * length, -2.0), 0.51 / kScoreUnit);
  }
}

TEST_P(Kernels, ProbabilitiesOfEveryScore) {
  constexpr int kCount = 1 << 16;
  std::vector<int16_t> probabilities(kCount + kSlack);
  std::iota(probabilities.begin(), probabilities.begin() + kCount, kNever);
  std::vector<uint8_t> bytes = random_bytes(kCount);
  to_probabilities(to_score(0.5), kCount, probabilities.data());
  scale_probabilities(probabilities.data(), kCount, bytes.data());
  for (int i = 0; i < kCount; ++i) {
    const double probability = 1.0 * probabilities[i] / kCertain;
    ASSERT_NEAR(probability, 1 / (1 + std::exp(-to_logit(kNever + i) - 0.5)), 0.001) << i;
    ASSERT_NEAR(bytes[i], 255 * probability, 0.51);
  }
  EXPECT_TRUE(std::is_sorted(bytes.begin(), bytes.begin() + kCount));
}

TEST_P(Kernels, ScoresToBitsToCoverage) {
  for (int count = 1; count < kLongest; ++count) {
    const std::vector<Score> scores = random_shorts(count, -9, 9);
    std::vector<uint8_t> bits = random_bytes(count);
    std::vector<uint8_t> coverage = random_bytes(count);
    compare_scores(scores.data(), 2, count, bits.data());
    expand_bits(bits.data(), count, coverage.data());
    for (int i = 0; i < count; ++i) {
      ASSERT_EQ(bit(bits, i), scores[i] > 2);
      ASSERT_EQ(coverage[i], scores[i] > 2 ? 255 : 0);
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
  Workers workers(2);
  for (const int width : {1, 2, 63, 64, 65, 128, 511, 512, 513, 700}) {
    for (const int height : {1, 2, 9, 70}) {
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
      open_and_close(mask, scratch, workers);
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

TEST_P(Kernels, RepeatScores) {
  const std::vector<Score> scores = random_shorts(kLongest, kNever, kAlways);
  SpanBuffer<Score> repeated;
  for (int shift = 0; shift <= 2; ++shift) {
    repeat_scores(scores.data(), shift, kLongest, repeated.data());
    for (int i = 0; i < kLongest; ++i) ASSERT_EQ(repeated[i], scores[i >> shift]);
  }
}

TEST(Workers, ThreadsDoEachItemOnceAndPassOnAFailure) {
  Workers workers(5);
  for (int count = 0; count < 300; ++count) {
    std::vector<int> done(count);
    workers.split(count, [&](int begin, int end) {
      for (int i = begin; i < end; ++i) ++done[i];
    });
    ASSERT_EQ(std::ranges::count(done, 1), count);
    const auto fail_at_the_end = [&](int /*begin*/, int end) {
      if (end == count) throw std::range_error("the end");
    };
    ASSERT_THROW(workers.split(count, fail_at_the_end), std::range_error);
  }
}

}  // namespace
}  // namespace skin::test
