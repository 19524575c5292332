// The whole detector, on a real photograph.
#include <opencv2/imgproc.hpp>

#include "support.h"

namespace skin::test {
namespace {

cv::Mat resized(const cv::Mat& picture, int width, int height) {
  cv::Mat out;
  cv::resize(picture, out, {width, height}, 0, 0, cv::INTER_AREA);
  return out;
}

cv::Mat face_of(const cv::Mat& picture) {
  return picture(cv::Rect(kPortraitFace.x + 15, kPortraitFace.y + 10, 70, 80));
}

double share(const cv::Mat& mask) {
  return cv::mean(mask)[0] / 255;
}

std::vector<Settings> main_settings() {
  return {{}, bare(), {.superpixels = Superpixels::kSlic}, {.adapt = true}, {.output = Output::kProbability}};
}

std::vector<cv::Mat> play_clip(const Settings& settings, int padding) {
  Feed feed(settings);
  cv::RNG random(1);
  std::vector<cv::Mat> masks;
  masks.reserve(3);
  for (int i = 0; i < 3; ++i) {
    masks.push_back(
        feed.next(Picture(with_noise(resized(portrait()(cv::Rect(0, 40, 512, 180)), 1051, 365), 3, random),
                          kNv12, padding)
                      .frame()));
  }
  return masks;
}

TEST(Detector, DoesNotDependOnStrideThreadsOrVectorTarget) {
  for (Settings settings : main_settings()) {
    const std::vector<cv::Mat> expected = play_clip(settings, 0);
    ASSERT_GT(cv::countNonZero(expected.back()), 1000);
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      ++settings.threads;
      const std::vector<cv::Mat> found = play_clip(settings, settings.threads);
      for (size_t i = 0; i < found.size(); ++i)
        EXPECT_EQ(differences(found[i], expected[i]), 0) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Detector, RaisingTheThresholdNeverAddsAPixel) {
  for (const Settings& settings : main_settings()) {
    if (settings.adapt || settings.output != Output::kMask) continue;
    Feed feed(settings);
    cv::Mat last(512, 512, CV_8U, 255);
    for (int tenths = 0; tenths <= 10; ++tenths) {
      feed.settings.threshold = tenths / 10.0;
      const cv::Mat mask = feed.next(portrait());
      EXPECT_EQ(cv::countNonZero(mask & ~last), 0);
      last = mask;
    }
    EXPECT_EQ(cv::countNonZero(last), 0);
  }
}

TEST(Detector, TheMaskIsTheProbabilityAboveTheThreshold) {
  for (Settings settings : main_settings()) {
    settings.postprocess = false;
    settings.threshold = 0.4;
    settings.prior = 0.3;
    settings.output = Output::kMask;
    const cv::Mat mask = Feed(settings).next(portrait());
    settings.output = Output::kProbability;
    const cv::Mat probability = Feed(settings).next(portrait());
    EXPECT_EQ(cv::countNonZero(mask & (probability < 102)), 0);
    EXPECT_EQ(cv::countNonZero(~mask & (probability > 102)), 0);
  }
}

TEST(Detector, FindsNothingInBlackFramesOfAnyShape) {
  for (const Superpixels superpixels : {Superpixels::kNone, Superpixels::kSlic, Superpixels::kSlico}) {
    for (const int size : {0, 16, 200}) {
      Feed feed({.superpixels = superpixels, .superpixel_size = size, .adapt = true});
      for (const auto& [width, height] : {std::pair{1, 1},
                                          {2, 3},
                                          {4, 4},
                                          {7, 7},
                                          {16, 16},
                                          {17, 23},
                                          {64, 64},
                                          {640, 7},
                                          {5, 700},
                                          {9000, 2}}) {
        const Picture black(cv::Mat::zeros(height, width, CV_8UC3), kNv12);
        for (int i = 0; i < 2; ++i)
          EXPECT_EQ(cv::countNonZero(feed.next(black.frame())), 0) << width << "x" << height;
      }
    }
  }
}

TEST(Detector, RefusesAFramePastItsLimit) {
  EXPECT_THROW(Feed().next(cv::Mat::zeros(1, 32769, CV_8UC3)), std::invalid_argument);
}

TEST(Context, KeepsTheFaceAndDropsTheOrangeSuit) {
  const cv::Rect suit(60, 300, 200, 150);
  const cv::Mat mask = Feed().next(portrait());
  EXPECT_GT(share(face_of(mask)), 0.8);
  EXPECT_LT(share(mask(suit)), 0.05);
  EXPECT_GT(share(Feed(bare()).next(portrait())(suit)), 0.3);
}

TEST(Superpixels, FollowAnEdgeAndOutvoteSpecks) {
  cv::Mat picture(1080, 1920, CV_8UC3, cv::Scalar(140, 110, 70));
  cv::Mat truth = cv::Mat::zeros(picture.size(), CV_8U);
  cv::ellipse(truth, {900, 500}, {410, 270}, 25, 0, 360, 255, cv::FILLED);
  picture.setTo(cv::Scalar(125, 150, 205), truth);
  cv::RNG random(1);
  picture = with_noise(picture, 6, random);
  cv::Mat edge;
  cv::morphologyEx(truth, edge, cv::MORPH_GRADIENT, cv::Mat());
  const auto mistakes_off_the_edge = [&](Superpixels superpixels) {
    Settings settings = bare();
    settings.superpixels = superpixels;
    return cv::countNonZero((Feed(settings).next(picture) != truth) & ~edge);
  };
  EXPECT_GT(mistakes_off_the_edge(Superpixels::kNone), 1000);
  EXPECT_LT(mistakes_off_the_edge(Superpixels::kSlic), 50);
  EXPECT_LT(mistakes_off_the_edge(Superpixels::kSlico), 200);
}

TEST(Superpixels, BordersOfAFlatPictureAreItsGrid) {
  const Settings settings{
      .context = false, .superpixels = Superpixels::kSlic, .superpixel_size = 32, .show_superpixels = true};
  const cv::Mat borders = Feed(settings).next(cv::Mat::zeros(64, 96, CV_8UC3));
  EXPECT_EQ(cv::countNonZero(borders), 2 * 64 + 96 - 2);
}

int flicker(const Settings& settings) {
  Feed feed(settings);
  cv::RNG random(1);
  cv::Mat last;
  int changed = 0;
  for (int i = 0; i < 12; ++i) {
    const cv::Mat mask = feed.next(with_noise(portrait(), 4, random));
    if (i > 6) changed += differences(mask, last);
    last = mask;
  }
  return changed;
}

TEST(Smoothing, HoldsANoisyStillSteady) {
  EXPECT_LT(3 * flicker({}), flicker({.smoothing = 0}));
  EXPECT_LT(3 * flicker({.context = false}), 2 * flicker({.context = false, .smoothing = 0}));
}

TEST(Smoothing, LeavesNoTrail) {
  const cv::Scalar skin(125, 150, 205);
  Feed feed({.context = false, .smoothing = 1});
  for (int x = 0; x < 200; x += 9) {
    cv::Mat picture(240, 320, CV_8UC3, cv::Scalar(135, 145, 160));  // not skin, but only just
    cv::rectangle(picture, {x, 80, 60, 60}, skin, cv::FILLED);
    const cv::Mat mask = feed.next(picture);
    ASSERT_EQ(cv::countNonZero(mask({x, 80, 60, 60})), 3600);
    ASSERT_EQ(cv::countNonZero(mask), 3600);
  }
}

TEST(Smoothing, StartsAfreshAfterACutOrARestartOrWhenOff) {
  cv::Mat other;
  cv::flip(portrait(), other, 0);
  cv::RNG random(1);
  const cv::Mat noisy = with_noise(portrait(), 4, random);
  const auto differences_after = [&](const cv::Mat& earlier, const Settings& settings, bool restart) {
    Feed feed(settings);
    feed.next(earlier);
    if (restart) feed.detector.restart();
    return differences(feed.next(portrait()), Feed(settings).next(portrait()));
  };
  EXPECT_GT(differences_after(noisy, {}, false), 0);
  EXPECT_EQ(differences_after(other, {}, false), 0);
  EXPECT_EQ(differences_after(noisy, {}, true), 0);
  EXPECT_EQ(differences_after(noisy, {.smoothing = 0}, false), 0);
}

TEST(Smoothing, ShowsANewSettingAtOnce) {
  Feed feed({.context = false});
  feed.next(portrait());
  feed.settings.superpixels = Superpixels::kSlic;
  EXPECT_EQ(differences(feed.next(portrait()), Feed(feed.settings).next(portrait())), 0);
  feed.settings.prior = 0;
  EXPECT_EQ(cv::countNonZero(feed.next(portrait())), 0);
}

cv::Mat in_blue_light(const cv::Mat& picture) {
  cv::Mat out;
  cv::multiply(picture, cv::Scalar(1.2, 0.9, 0.6), out);
  return out;
}

TEST(Calibration, FindsAFaceInBlueLightUntilItIsDropped) {
  const cv::Mat picture = in_blue_light(portrait());
  Feed feed(bare());
  EXPECT_LT(share(face_of(feed.next(picture))), 0.1);
  EXPECT_GT(share(face_of(feed.next(picture, {.skin_sample = Rect{200, 110, 50, 25}, .faces = {}}))), 0.7);
  const cv::Mat later = feed.next(picture);
  EXPECT_GT(share(face_of(later)), 0.7);
  EXPECT_LT(share(later), 0.3);
  EXPECT_LT(share(face_of(feed.next(picture, {.skin_sample = Rect{}, .faces = {}}))), 0.1);
}

TEST(Calibration, IgnoresARectangleOutsideTheFrame) {
  const Hints outside{.skin_sample = Rect{INT32_MAX, -5, INT32_MAX, 10}, .faces = {}};
  EXPECT_EQ(differences(Feed().next(portrait(), outside), Feed().next(portrait())), 0);
}

TEST(Adapt, LearnsFromFacesAndDoesNotDriftWithoutThem) {
  const cv::Mat picture = in_blue_light(portrait());
  const Hints hints{.skin_sample = {}, .faces = {kPortraitFace}};
  Feed feed(bare());
  EXPECT_LT(share(face_of(feed.next(picture, hints))), 0.1);
  feed.settings.adapt = true;
  const cv::Mat learned = feed.next(picture, hints);
  EXPECT_GT(share(face_of(learned)), 0.7);
  for (int i = 0; i < 30; ++i) feed.next(random_picture(64, 64));
  EXPECT_EQ(differences(feed.next(picture), learned), 0);
}

TEST(Adapt, LeavesNothingBehindOnceItIsOff) {
  const cv::Mat picture = in_blue_light(portrait());
  Feed feed({.adapt = true});
  for (int i = 0; i < 5; ++i) feed.next(picture, {.skin_sample = {}, .faces = {kPortraitFace}});
  feed.settings.adapt = false;
  EXPECT_EQ(differences(feed.next(picture), Feed().next(picture)), 0);
}

}  // namespace
}  // namespace skin::test
