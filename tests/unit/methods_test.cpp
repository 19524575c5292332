// The colour methods against their definitions.
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "decide/colour_decider.h"
#include "decide/decide.h"
#include "model/model_file.h"
#include "score/colour_field.h"
#include "support.h"

namespace skin::test {
namespace {

int bin_of(const cv::Vec3b& bgr, int bins) {
  return (bgr[2] * bins / 256 * bins + bgr[1] * bins / 256) * bins + bgr[0] * bins / 256;
}

double total(const std::vector<uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

// Small counts, so that there are many ties and unseen colours.
std::shared_ptr<Model> plain_model(int bins) {
  auto model = std::make_shared<Model>();
  model->bins = bins;
  cv::RNG random(bins);
  for (int i = 0; i < bins * bins * bins; ++i) {
    model->rgb.skin.push_back(random.uniform(0, 4));
    model->rgb.other.push_back(random.uniform(0, 9));
  }
  model->prior = total(model->rgb.skin) / (total(model->rgb.skin) + total(model->rgb.other));
  return model;
}

class PlainBayes : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Bins, PlainBayes, ::testing::Values(8, 10, 32, 64, 100, 256));

TEST_P(PlainBayes, IsExactlyTheTextbookDecision) {
  const auto model = plain_model(GetParam());
  const double skin_total = total(model->rgb.skin);
  const double other_total = total(model->rgb.other);
  const cv::Mat3b picture = random_picture(301, 77);
  Feed feed(bare(), Method::kBayes, model);
  for (const int tenths : {0, 2, 4, 5, 6, 10}) {
    feed.settings.threshold = tenths / 10.0;
    feed.settings.prior = kModelsOwn;
    const cv::Mat1b own_prior = feed.next(picture);
    feed.settings.prior = 0.37;
    const cv::Mat1b given_prior = feed.next(picture);
    for (int i = 0; i < picture.rows * picture.cols; ++i) {
      const uint64_t skin = model->rgb.skin[bin_of(picture(i), model->bins)];
      const uint64_t other = model->rgb.other[bin_of(picture(i), model->bins)];
      ASSERT_EQ(own_prior(i), 10 * skin > tenths * (skin + other) ? 255 : 0)
          << skin << " " << other << " " << tenths;
      const double for_skin = 0.37 * static_cast<double>(skin) / skin_total;
      const double against = 0.63 * static_cast<double>(other) / other_total;
      ASSERT_EQ(given_prior(i), skin > 0 && for_skin / (for_skin + against) > tenths / 10.0 ? 255 : 0);
    }
  }
}

TEST(Bayes, CertainPriorsGiveNothingOrEveryColourSeenAsSkin) {
  const auto model = plain_model(16);
  const cv::Mat3b picture = random_picture(64, 64);
  for (const Output output : {Output::kMask, Output::kProbability}) {
    Feed feed(bare(), Method::kBayes, model);
    feed.settings.output = output;
    feed.settings.prior = 0;
    EXPECT_EQ(cv::countNonZero(feed.next(picture)), 0);
    feed.settings.prior = 1;
    const cv::Mat1b found = feed.next(picture);
    for (int i = 0; i < 64 * 64; ++i)
      ASSERT_EQ(found(i), model->rgb.skin[bin_of(picture(i), 16)] > 0 ? 255 : 0);
  }
}

TEST(Backprojection, MatchesOpenCv) {
  cv::Mat hsv;
  cv::cvtColor(portrait(), hsv, cv::COLOR_BGR2HSV);
  const cv::Mat face =
      hsv(cv::Rect(kPortraitFace.x, kPortraitFace.y, kPortraitFace.width, kPortraitFace.height));
  const std::vector<float> ranges{0, 180, 0, 256};
  cv::Mat1f histogram;
  cv::calcHist(std::vector{face}, {0, 1}, cv::noArray(), histogram, {30, 32}, ranges);
  auto model = std::make_shared<Model>();
  model->hue_bins = 30;
  model->saturation_bins = 32;
  model->hue_saturation.skin.assign(histogram.begin(), histogram.end());
  cv::Mat expected;
  cv::calcBackProject(std::vector{hsv}, {0, 1}, histogram, expected, ranges,
                      255 / cv::norm(histogram, cv::NORM_INF));

  Feed feed(bare(), Method::kBackproject, model);
  feed.settings.threshold = 20.5 / 255;
  EXPECT_GT(cv::countNonZero(expected > 20), 5000);
  EXPECT_EQ(differences(feed.next(portrait()), expected > 20), 0);
  feed.settings.output = Output::kProbability;
  EXPECT_LE(cv::norm(feed.next(portrait()), expected, cv::NORM_INF), 1);
}

using SharedChroma = OnEachTarget;
ON_EACH_TARGET(SharedChroma);

// Noise has hard edges everywhere, and a photograph hardly any.
TEST_P(SharedChroma, GivesTheSameBitsAsALookupForEachPixel) {
  Workers workers(1);
  ColourDecider decider;
  for (const auto& model : {default_model(), std::shared_ptr<const Model>(plain_model(32))}) {
    const auto classifier = compile_classifier(model, Method::kBayes, kBt709);
    for (const int width : {1, 31, 64, 1025, 1100}) {
      cv::Mat bgr;
      cv::resize(portrait(), bgr, {width, 200});
      bgr.push_back(random_picture(width, 7));
      const Picture picture(bgr, width % 2 == 0 ? kYuy2 : kNv12, between(0, 9));
      for (const float cut : {-INFINITY, -2.F, 0.F, 1.F, INFINITY}) {
        BitMask fast;
        BitMask plain;
        decider.decide(picture.frame(), classifier, {{{cut, fast}}}, workers);
        decide(ColourField(picture.frame(), *classifier, nullptr), to_score(cut), plain, workers);
        ASSERT_EQ(fast, plain) << width << " " << cut;
      }
    }
  }
}

}  // namespace
}  // namespace skin::test
