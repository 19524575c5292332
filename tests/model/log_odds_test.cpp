#include "model/log_odds.h"

#include <random>

#include "model/bins.h"
#include "model/model_file.h"
#include "scratch.h"

namespace skin {
namespace {

using testing::HasSubstr;

Model empty_rgb(int bins) {
  Model model;
  model.bins = bins;
  model.rgb = {std::vector<uint64_t>(rgb_size(model)), std::vector<uint64_t>(rgb_size(model))};
  return model;
}

// A direct three-dimensional convolution.
double blurred_share(const std::vector<uint64_t>& counts, int bins, int bin) {
  const auto mirror = [&](int index) {
    return index < 0 ? -1 - index : std::min(index, 2 * bins - 1 - index);
  };
  double sum = 0;
  double weights = 0;
  for (int tap = 0; tap < 7 * 7 * 7; ++tap) {
    const int red = tap / 49 - 3;
    const int green = tap / 7 % 7 - 3;
    const int blue = tap % 7 - 3;
    const double weight = std::exp(-(red * red + green * green + blue * blue) / (2 * 0.8 * 0.8));
    const int source = (mirror(bin / bins / bins + red) * bins + mirror(bin / bins % bins + green)) * bins +
                       mirror(bin % bins + blue);
    sum += weight * static_cast<double>(counts[source]);
    weights += weight;
  }
  return sum / weights / static_cast<double>(total(counts));
}

TEST(Bayes, TheTextbookRuleIsExact) {
  constexpr uint64_t kTrillion = 1'000'000'000'000;
  Model model = empty_rgb(8);
  std::ranges::copy(std::vector<uint64_t>{3, 7, 0, 5, kTrillion + 1}, model.rgb.skin.begin());
  std::ranges::copy(std::vector<uint64_t>{11, 7, 4, 0, kTrillion, 0, 5 * kTrillion}, model.rgb.other.begin());
  model.prior = skin_share(model.rgb);
  const std::vector scores = bayes_log_odds(model);
  EXPECT_EQ(scores[0], static_cast<float>(std::log(3.0 / 11)));
  EXPECT_EQ(scores[1], 0);
  EXPECT_EQ(scores[2], -INFINITY);
  EXPECT_EQ(scores[3], INFINITY);
  EXPECT_GT(scores[4], 0);
  EXPECT_EQ(scores[5], -INFINITY);

  model.prior = 0.5;
  EXPECT_NEAR(bayes_log_odds(model)[1], std::log(6), 1e-5);
}

TEST(Bayes, SmoothingMatchesADirectConvolution) {
  Model model = empty_rgb(11);
  model.blur = 0.8;
  model.prior = 0.2;
  std::mt19937 random(1);
  for (uint64_t& count : model.rgb.skin) count = random() % 8 == 0 ? random() % 1000 : 0;
  for (uint64_t& count : model.rgb.other) count = random() % 50 == 0 ? random() % 1000 : 0;
  const std::vector scores = bayes_log_odds(model);
  for (int bin = 0; bin < 11 * 11 * 11; ++bin) {
    const double ratio =
        blurred_share(model.rgb.skin, 11, bin) / (blurred_share(model.rgb.other, 11, bin) + 0.1 / 1331);
    ASSERT_NEAR(scores[bin], std::log(ratio * 0.25), 1e-4) << bin;
  }
}

TEST(Backproject, ThePeakIsCertainAndHueWraps) {
  Model model;
  model.hue_bins = 18;
  model.saturation_bins = 2;
  model.hue_saturation.skin.resize(36);
  model.hue_saturation.skin[0] = 8;
  model.hue_saturation.skin[1] = 2;
  std::vector scores = backproject_log_odds(model);
  EXPECT_EQ(scores[9 * kSaturations + 127], INFINITY);
  EXPECT_FLOAT_EQ(scores[128], logit(0.25));
  EXPECT_EQ(scores[10 * kSaturations], -INFINITY);

  model.blur = 1;
  scores = backproject_log_odds(model);
  EXPECT_NEAR(scores[179 * kSaturations], logit(std::exp(-0.5)), 1e-4);
  EXPECT_EQ(scores[90 * kSaturations], -INFINITY);
}

TEST(NaiveBayes, MultipliesTheMarginalsAndCountsThePriorOnce) {
  Model model;
  model.hue_bins = 3;
  model.saturation_bins = 3;
  model.hue_saturation = {{6, 2, 0, 1, 1, 0, 0, 0, 0}, {1, 3, 0, 0, 0, 0, 4, 4, 8}};
  model.prior = 0.2;
  const std::vector scores = naive_bayes_log_odds(model);
  EXPECT_NEAR(scores[0], std::log(0.8 / 0.2 * 0.7 / 0.25 * 0.25), 1e-5);
  EXPECT_EQ(scores[60 * kSaturations], INFINITY);
  EXPECT_EQ(scores[60 * kSaturations + 255], -INFINITY);
}

TEST(LogOdds, SayWhatAModelLacks) {
  Model model = *default_model();
  model.rgb.other.clear();
  model.hue_saturation.other.clear();
  EXPECT_THAT(error_of<ModelError>([&] { return bayes_log_odds(model); }), HasSubstr("non-skin"));
  EXPECT_THAT(error_of<ModelError>([&] { return naive_bayes_log_odds(model); }), HasSubstr("non-skin"));
  model.hue_saturation.skin.clear();
  EXPECT_THAT(error_of<ModelError>([&] { return backproject_log_odds(model); }), HasSubstr("hue-saturation"));
}

TEST(DefaultModel, TellsLightAndDarkSkinFromSkyAndGrass) {
  const auto model = default_model();
  const std::vector scores = bayes_log_odds(*model);
  const auto is_skin = [&](int red, int green, int blue) {
    const auto bin = [&](int level) { return bin_of(level, 256, model->bins); };
    return scores[(bin(red) * model->bins + bin(green)) * model->bins + bin(blue)] >
           logit(model->bayes_threshold);
  };
  EXPECT_TRUE(is_skin(224, 172, 150));
  EXPECT_TRUE(is_skin(110, 68, 52));
  EXPECT_FALSE(is_skin(110, 160, 230));
  EXPECT_FALSE(is_skin(70, 130, 50));
}

}  // namespace
}  // namespace skin
