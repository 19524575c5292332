#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "regions/blobs.h"
#include "regions/body_parts.h"
#include "score/score_kernels.h"
#include "support.h"
#include "util/mask_bytes.h"

namespace skin::test {
namespace {

TEST(Blobs, MatchOpenCvsComponents) {
  cv::RNG random(1);
  Blobs blobs;
  for (const int width : {1, 63, 64, 65, 512, 700}) {
    for (const int percent : {0, 30, 45, 60, 100}) {
      cv::Mat1b picture(40, width);
      BitMask mask;
      mask.resize({width, picture.rows});
      for (int i = 0; i < width * picture.rows; ++i) {
        picture(i) = random.uniform(0, 100) < percent ? 1 : 0;
        if (picture(i) != 0) mask.set(i % width, i / width);
      }
      cv::Mat labels;
      cv::Mat1i stats;
      cv::Mat centres;
      const int count = cv::connectedComponentsWithStats(picture, labels, stats, centres, 8);
      std::vector<std::array<int, 5>> expected;
      std::vector<std::array<int, 5>> found;
      for (int i = 1; i < count; ++i)
        expected.push_back({stats(i, 0), stats(i, 1), stats(i, 2), stats(i, 3), stats(i, 4)});
      blobs.find(mask);
      for (const auto& [box, area] : blobs.blobs())
        found.push_back({box.x, box.y, box.width, box.height, area});
      std::ranges::sort(expected);
      std::ranges::sort(found);
      ASSERT_EQ(found, expected) << width << " " << percent;
      ASSERT_EQ(count_pixels(mask), cv::countNonZero(picture));
    }
  }
}

cv::Mat with_patches(const std::vector<Rect>& patches) {
  cv::Mat picture(240, 320, CV_8UC3, cv::Scalar(140, 110, 70));
  for (const auto& [x, y, width, height] : patches)
    picture({x, y, width, height}).setTo(cv::Scalar(125, 150, 205));
  return picture;
}

TEST(SkinRegions, AreTheLargestPatchesWithinTheLimits) {
  const Rect large{100, 50, 80, 60};
  const Rect medium{0, 200, 40, 40};
  const cv::Mat picture = with_patches({medium, large, {300, 10, 5, 5}});
  Feed feed({.context = false, .regions = Regions::kSkin});
  feed.next(picture);
  ASSERT_EQ(feed.findings.regions.size(), 2);
  EXPECT_EQ(feed.findings.regions[0].box, large);
  EXPECT_EQ(feed.findings.regions[0].area, 4800);
  EXPECT_EQ(feed.findings.regions[1].box, medium);
  EXPECT_DOUBLE_EQ(feed.findings.skin_ratio, (4800 + 1600 + 25) / (320.0 * 240));

  feed.settings.max_regions = 1;
  feed.settings.output = Output::kProbability;
  const cv::Mat1b probability = feed.next(picture);
  ASSERT_EQ(feed.findings.regions.size(), 1);
  EXPECT_NEAR(255 * feed.findings.regions[0].confidence, probability(80, 140), 1);
}

TEST(SkinRegions, KeepTheirIdsAsTheyMoveChangeRankAndBlink) {
  Feed feed({.context = false, .regions = Regions::kSkin});
  for (int step = 0; step < 20; ++step) {
    const Rect growing{10 + 12 * step, 20, 20 + step, 20 + step};
    const Rect other{250 - 12 * step, 150, 30, 30};
    feed.next(step == 7 ? with_patches({growing}) : with_patches({growing, other}));
    ASSERT_EQ(feed.findings.regions.size(), step == 7 ? 1 : 2);
    for (const Region& region : feed.findings.regions)
      EXPECT_EQ(region.id, region.box == other ? 1 : 2) << step;
  }
  feed.detector.restart();
  feed.next(with_patches({{22, 150, 30, 30}}));
  EXPECT_EQ(feed.findings.regions.at(0).id, 3);
}

Grid<int16_t> chances_of(const cv::Mat& where, double inside, double outside) {
  Grid<int16_t> chances;
  chances.resize({where.cols, where.rows});
  cv::Mat1s(where.rows, where.cols, chances.row(0)).setTo(outside * kCertain).setTo(inside * kCertain, where);
  return chances;
}

cv::Mat1b picture_of(const BodyPart& part, cv::Size size) {
  cv::Mat1b cells = cv::Mat1b::zeros(size);
  for (const Run& run : part.cells) cells.row(run.y).colRange(run.begin, run.end) = 255;
  return cells;
}

// A round palm with three fingers, on an arm that thickens towards the elbow, and a face beside it.
void expect_a_cut_at_the_wrist(int half_elbow, double arm_chance, double least_f1) {
  for (const int degrees : {0, 45, 90, 200}) {
    cv::Mat1b hand = cv::Mat1b::zeros(160, 220);
    cv::Mat1b arm = hand.clone();
    cv::Mat1b face = hand.clone();
    cv::circle(hand, {80, 80}, 12, 255, cv::FILLED);
    for (const int x : {68, 80, 92}) cv::line(hand, {80, 80}, {x, 48}, 255, 4);
    cv::fillConvexPoly(
        arm, std::vector<cv::Point>{{73, 88}, {87, 88}, {80 + half_elbow, 155}, {80 - half_elbow, 155}}, 255);
    const double cos = std::cos(degrees * CV_PI / 180);
    const double sin = std::sin(degrees * CV_PI / 180);
    const cv::Matx23d turn(cos, sin, 80 * (1 - cos - sin), -sin, cos, 80 * (1 + sin - cos));
    for (cv::Mat1b* part : {&hand, &arm})
      cv::warpAffine(part->clone(), *part, turn, part->size(), cv::INTER_NEAREST);
    cv::circle(face, {195, 40}, 18, 255, cv::FILLED);
    const cv::Mat skin = hand | arm | face;

    PartChances chances{
        {}, chances_of(skin, 1, 0), chances_of(face, 0.99, 0), chances_of(hand, 0.8, arm_chance), {}};
    pack_mask({kGrey, {skin.cols, skin.rows}, {skin.data}, {skin.cols}}, chances.skin);
    const std::vector<BodyPart> parts = find_body_parts(chances, 10);
    ASSERT_EQ(parts.size(), 2);
    EXPECT_GT(f1(picture_of(parts[0], skin.size()), hand), least_f1) << degrees;
    EXPECT_LT(std::hypot(parts[0].palm.x - 80, parts[0].palm.y - 80), 3);
    EXPECT_EQ(parts[1].type, RegionType::kFace);
    EXPECT_EQ(differences(picture_of(parts[1], skin.size()), face), 0);
  }
}

TEST(BodyParts, CutsTheArmAtTheWristInAnyDirection) {
  expect_a_cut_at_the_wrist(9, 0.1, 0.99);
  expect_a_cut_at_the_wrist(15, 0.1, 0.99);
}

// The outline alone cannot cut an arm that is thicker than the palm.
TEST(BodyParts, CutsASlimArmEvenIfItLooksLikeAHand) {
  expect_a_cut_at_the_wrist(9, 0.8, 0.85);
}

TEST(BodyParts, AKnownHandThatLooksLikeAnArmFadesOut) {
  cv::Mat1b limb = cv::Mat1b::zeros(100, 100);
  limb({40, 20, 16, 80}) = 255;
  PartChances chances{{}, chances_of(limb, 1, 0), chances_of(limb, 0, 0), chances_of(limb, 0.1, 0), {}};
  pack_mask({kGrey, {limb.cols, limb.rows}, {limb.data}, {limb.cols}}, chances.skin);
  EXPECT_TRUE(find_body_parts(chances, 10).empty());

  chances.hands_before = {{{30, 20, 36, 30}, 0.9}};
  int frames = 0;
  for (std::vector<BodyPart> parts; frames < 100 && !(parts = find_body_parts(chances, 10)).empty();
       ++frames) {
    ASSERT_EQ(cv::countNonZero(picture_of(parts[0], limb.size())), 16 * 30);
    chances.hands_before[0].confidence = parts[0].confidence;
  }
  EXPECT_GT(frames, 25);
  EXPECT_LT(frames, 60);
}

TEST(Hands, DoNotOutlastACut) {
  const Settings settings{.context = false, .regions = Regions::kHands};
  Feed fresh(settings);
  fresh.next(portrait());
  Feed cut(settings);
  cv::Mat all_hand(portrait().size(), CV_8UC3, cv::Scalar(125, 150, 205));
  for (int frame = 0; frame < 2; ++frame) cut.next(all_hand, {.skin_sample = {}, .faces = {{0, 0, 1, 1}}});
  ASSERT_EQ(cut.findings.regions.at(0).type, RegionType::kHand);
  cut.next(portrait());
  for (Feed* feed : {&fresh, &cut}) {
    for (Region& region : feed->findings.regions) region.id = 0;
  }
  EXPECT_EQ(cut.findings.regions, fresh.findings.regions);
}

TEST(Hands, AFaceIsReportedAsOneAndLeftOutOfThePicture) {
  const cv::Rect face(kPortraitFace.x, kPortraitFace.y, kPortraitFace.width, kPortraitFace.height);
  for (const Output output : {Output::kMask, Output::kProbability}) {
    Feed feed({.regions = Regions::kHands, .output = output});
    EXPECT_EQ(cv::countNonZero(feed.next(portrait())(face)), 0);
    const auto found = std::ranges::find(feed.findings.regions, RegionType::kFace, &Region::type);
    ASSERT_NE(found, feed.findings.regions.end());
    const cv::Rect box(found->box.x, found->box.y, found->box.width, found->box.height);
    EXPECT_GT((box & face).area(), 0.6 * (box | face).area());
  }
}

TEST(Hands, AFaceDetectorsBoxDecides) {
  const Rect face{200, 40, 60, 70};
  const Rect hand{40, 120, 50, 50};
  Feed feed({.context = false, .regions = Regions::kHands});
  const cv::Mat mask = feed.next(with_patches({face, hand}), {.skin_sample = {}, .faces = {face}});
  ASSERT_EQ(feed.findings.regions.size(), 2);
  EXPECT_EQ(feed.findings.regions[0].type, RegionType::kHand);
  EXPECT_EQ(feed.findings.regions[0].box, hand);
  EXPECT_EQ(feed.findings.regions[1].type, RegionType::kFace);
  EXPECT_EQ(feed.findings.regions[1].box, face);
  EXPECT_EQ(cv::countNonZero(mask), 2500);
}

TEST(Hands, OneThinnerThanACellIsFollowed) {
  cv::Mat picture(1080, 1920, CV_8UC3, cv::Scalar(140, 110, 70));
  picture({106, 200, 7, 700}).setTo(cv::Scalar(125, 150, 205));
  Feed feed({.context = false, .regions = Regions::kHands, .min_region_area = 0});
  for (int frame = 0; frame < 2; ++frame) {
    feed.next(picture);
    ASSERT_EQ(feed.findings.regions.size(), 1);
    EXPECT_EQ(feed.findings.regions[0].id, 1);
  }
}

TEST(Regions, StayInsideFramesOfAnyShape) {
  for (const Regions regions : {Regions::kSkin, Regions::kHands}) {
    Feed feed({.threshold = 0,
               .postprocess = false,
               .regions = regions,
               .min_region_area = 0,
               .show_regions = true});
    for (const auto& [width, height] :
         {std::pair{1, 1}, {3, 2}, {64, 64}, {2000, 3}, {3, 2000}, {333, 222}}) {
      feed.next(random_picture(width, height),
                {.skin_sample = {}, .faces = {{-9, -9, 20, 20}, {5000, 0, 9, 9}}});
      ASSERT_FALSE(feed.findings.regions.empty());
      for (const Region& region : feed.findings.regions) {
        const cv::Rect box(region.box.x, region.box.y, region.box.width, region.box.height);
        EXPECT_EQ(box & cv::Rect(0, 0, width, height), box);
      }
    }
  }
}

}  // namespace
}  // namespace skin::test
