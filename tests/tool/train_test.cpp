#include "tool/train.h"

#include <opencv2/imgproc.hpp>

#include "fixture.h"
#include "model/bins.h"
#include "model/model_file.h"
#include "tool/import.h"
#include "tool/merge.h"

namespace skin::tool {
namespace {

using testing::AllOf;
using testing::HasSubstr;

cv::Mat opencv_histogram(const cv::Mat& pixels, const cv::Mat& mask, const std::vector<int>& bins,
                         const std::vector<int>& channels, const std::vector<float>& ranges) {
  cv::Mat histogram;
  cv::calcHist(std::vector{pixels}, channels, mask, histogram, bins, ranges);
  return histogram;
}

std::vector<uint64_t> as_counts(const cv::Mat& histogram) {
  return {histogram.begin<float>(), histogram.end<float>()};
}

cv::Mat as_hsv(const cv::Mat& bgr) {
  cv::Mat hsv;
  cv::cvtColor(bgr, hsv, cv::COLOR_BGR2HSV);
  return hsv;
}

Sample all_colours() {
  Sample sample = make_sample(1, {301, 200});
  cv::RNG(1).fill(sample.photo, cv::RNG::UNIFORM, 0, 256);
  sample.labels.row(100) = kUnlabelled;
  return sample;
}

class Train : public ToolTest {
 protected:
  Model from_list(const std::string& text) {
    options_.pixel_lists = {write("list.txt", text)};
    options_.plain = true;
    return train(options_);
  }

  std::string error() {
    return error_of([&] { return train(options_); });
  }

  TrainOptions options_;
};

TEST_F(Train, PlainCountsAreOpenCvs) {
  const Sample sample = all_colours();
  save("set/images/a.png", sample.photo);
  save("set/masks/a.png", sample.labels);
  options_.data.folders.sets = {path("set")};
  options_.plain = true;
  for (const int bins : {8, 33, 100}) {
    options_.bins = options_.hue_bins = options_.saturation_bins = bins;
    const Model model = train(options_);
    for (const auto& [side, label] : {std::pair{&Counts::skin, kSkin}, std::pair{&Counts::other, kNotSkin}}) {
      const cv::Mat mask = sample.labels == label;
      EXPECT_EQ(model.rgb.*side, as_counts(opencv_histogram(sample.photo, mask, {bins, bins, bins}, {2, 1, 0},
                                                            {0, 256, 0, 256, 0, 256})));
      EXPECT_EQ(
          model.hue_saturation.*side,
          as_counts(opencv_histogram(as_hsv(sample.photo), mask, {bins, bins}, {0, 1}, {0, 180, 0, 256})));
    }
    EXPECT_EQ(model.prior, 41.0 * 30 / (301 * 199));
    EXPECT_EQ(model.bayes_threshold, 0.5);
    EXPECT_EQ(model.blur, 0);
  }
}

TEST_F(Train, ImagesWeighTheSameWhateverTheirSize) {
  save("negatives/large.png", cv::Mat(200, 300, CV_8UC3, cv::Scalar::all(0)));
  save("negatives/small.png", cv::Mat(3, 7, CV_8UC3, cv::Scalar::all(255)));
  options_.data.folders = {{}, {}, {path("negatives")}, {save_set("set", {1})}};
  options_.ignore_backgrounds = true;
  const std::vector other = train(options_).rgb.other;
  EXPECT_NEAR(other.front(), other.back(), 1);
  EXPECT_EQ(total(other), other.front() + other.back());
}

TEST_F(Train, SampledRowsMissNoSideAndKeepItsWeight) {
  Sample sample = make_sample(1, {96, 500});
  sample.labels = kNotSkin;
  sample.labels.row(251).colRange(20, 30) = kSkin;
  save("set/images/a.png", sample.photo);
  save("set/masks/a.png", sample.labels);
  options_.data.folders.sets = {path("set")};
  const Counts counts = train(options_).hue_saturation;
  EXPECT_NEAR(total(counts.skin), 1 << 20, 1000);
  EXPECT_NEAR(total(counts.other), 1 << 20, 1000);
}

TEST_F(Train, ThreadsDoNotChangeTheModel) {
  options_.data.folders.sets = {save_set("set", {1, 2, 3, 4, 5, 6, 7})};
  options_.threads = 1;
  const Model model = train(options_);
  EXPECT_THAT(model.provenance.at("thresholds"), HasSubstr("held-out"));
  options_.threads = 5;
  EXPECT_EQ(encode_model(train(options_)), encode_model(model));
}

TEST_F(Train, TheThresholdFallsBetweenWhatHelpsAndWhatHarms) {
  // The middle colour has a likelihood ratio of 0.05 or of 4; only then does taking it raise F1.
  for (const auto& [skin, other, taken] : {std::tuple{2, 40, false}, std::tuple{40, 10, true}}) {
    std::string list;
    for (int row = 0; row < 100; ++row) list += row < skin ? "128 128 128 1\n" : "255 255 255 1\n";
    for (int row = 0; row < 100; ++row) list += row < other ? "128 128 128 2\n" : "0 0 0 2\n";
    options_.pixel_lists = {write("list.txt", list)};
    EXPECT_EQ(std::log(1.0 * skin / other) > logit(train(options_).bayes_threshold), taken);
  }
}

TEST_F(Train, MergedShardsAreTheModelOfOneRun) {
  save("negatives/a.png", all_colours().photo);
  const std::vector<Folders> shards{{{}, {}, {path("negatives")}, {}},
                                    {{}, {}, {}, {save_set("a", {1, 2})}},
                                    {{}, {}, {}, {save_set("b", {3})}}};
  options_.plain = true;
  std::vector<std::filesystem::path> files;
  for (const Folders& shard : shards) {
    options_.data.folders = shard;
    save_model(train(options_), files.emplace_back(path("shard" + std::to_string(files.size()))));
  }
  options_.data.folders = {{}, {}, {path("negatives")}, {path("a"), path("b")}};
  EXPECT_EQ(encode_model(merge(files)), encode_model(train(options_)));

  options_.bins = 32;
  save_model(train(options_), path("coarse"));
  EXPECT_THAT(error_of([&] {
                return merge({files[0], path("coarse")});
              }),
              HasSubstr("coarse: its numbers of bins"));
  EXPECT_THAT(error_of([&] { return merge({files[0], files[0]}); }), HasSubstr("twice"));
  EXPECT_THAT(error_of([&] { return merge({files[0], "default"}); }), HasSubstr("--plain"));
}

TEST_F(Train, AnExampleGivesSkinAlone) {
  options_.examples = {save("hand.png", make_sample(1).photo)};
  options_.plain = true;
  EXPECT_THAT(error(), HasSubstr("--hsv-range or --rect"));
  options_.selection = {{170, 40, 60, 25, 255, 255}, {}};
  const Model by_range = train(options_);
  EXPECT_EQ(total(by_range.rgb.skin), 41 * 30);
  EXPECT_TRUE(by_range.rgb.other.empty());
  options_.selection = {{}, {13, 9, 41, 30}};
  EXPECT_EQ(train(options_), by_range);

  options_.selection = {{}, {90, 9, 41, 30}};
  EXPECT_THAT(error(), HasSubstr("outside"));
  options_.selection = {{50, 0, 0, 60, 255, 255}, {}};
  EXPECT_THAT(error(), HasSubstr("no pixel"));
}

TEST_F(Train, PixelListsAreBlueGreenRed) {
  const Model model = from_list("4\t8\t200\t1\n0\t0\t0\t2\n0\t0\t0\t2\n");
  EXPECT_EQ(model.rgb.skin[(50 * 64 + 2) * 64 + 1], 1);
  EXPECT_EQ(model.rgb.other[0], 2);
  EXPECT_EQ(from_list("\uFEFFB,G,R,label\r\n\"4\",8.0,200,1\r\n,,,\r\n0;0;0;2 # dark\r\n 0 0 0 2"), model);
}

TEST_F(Train, LongPixelListsLoseNoRow) {
  std::string list;
  for (int row = 0; row < 140001; ++row) list += "1 2 3 1\n";
  EXPECT_EQ(total(from_list(list).rgb.skin), 140001);
}

TEST_F(Train, BadPixelListsNameTheLine) {
  for (const char* line :
       {"1 2 3 0", "1 2 256 1", "0.5 2 3 1", "1 2 1", "1,,3,1", "nan 2 3 1", "#N/A 2 3 1", "R G B label"}) {
    EXPECT_THAT(error_of([&] { return from_list(std::string("\n") + line); }), HasSubstr("list.txt: line 2"))
        << line;
  }
  EXPECT_THAT(error_of([&] { return from_list(std::string(9000, '1')); }), HasSubstr("too long"));
  EXPECT_THAT(error_of([&] { return from_list("\n"); }), HasSubstr("no pixels"));
}

class Import : public ToolTest {
 protected:
  std::filesystem::path store(const std::string& name, const std::map<std::string, cv::Mat>& matrices) {
    cv::FileStorage storage(path(name), cv::FileStorage::WRITE);
    for (const auto& [key, matrix] : matrices) storage << key << matrix;
    return path(name);
  }

  static std::string error(const std::filesystem::path& file) {
    return error_of([&] { return import_histogram(file, ""); });
  }
};

TEST_F(Import, ScoresAreOpenCvsBackProjection) {
  const cv::Mat hsv = as_hsv(all_colours().photo);
  cv::Mat histogram = opencv_histogram(hsv, {}, {50, 37}, {0, 1}, {0, 180, 0, 256});
  cv::normalize(histogram, histogram, 1, 0, cv::NORM_INF);
  cv::Mat expected;
  cv::calcBackProject(std::vector{hsv}, {0, 1}, histogram, expected, {0, 180, 0, 256}, 255);
  for (const char* name : {"h.yml", "h.xml", "h.json", "h.yml.gz"}) {
    const std::vector scores = backproject_log_odds(import_histogram(store(name, {{"hist", histogram}}), ""));
    for (int index = 0; index < hsv.rows * hsv.cols; ++index) {
      const auto& colour = hsv.at<cv::Vec3b>(index);
      ASSERT_NEAR(255 / (1 + std::exp(-scores[colour[0] * kSaturations + colour[1]])), expected.data[index],
                  0.501);
    }
  }
}

TEST_F(Import, RefusesWhatIsNotOneHistogram) {
  const cv::Mat ones = cv::Mat::ones(30, 32, CV_32F);
  const std::filesystem::path two = store("two.yml", {{"left", ones}, {"right", ones.colRange(0, 8)}});
  EXPECT_THAT(error(two), AllOf(HasSubstr("--name"), HasSubstr("left right")));
  EXPECT_EQ(import_histogram(two, "right").saturation_bins, 8);
  EXPECT_THAT(error(store("a.yml", {{"h", -ones}})), HasSubstr("negative"));
  EXPECT_THAT(error(store("a.yml", {{"h", cv::Mat(4, 4, CV_32F, cv::Scalar(NAN))}})), HasSubstr("NaN"));
  EXPECT_THAT(error(store("a.yml", {{"h", 0 * ones}})), HasSubstr("zeros"));
  EXPECT_THAT(error(store("a.yml", {{"h", cv::Mat::ones(256, 180, CV_32F)}})), HasSubstr("rows of hue"));
  EXPECT_THAT(error(write("a.yml", std::string("hello"))), HasSubstr("a.yml: not a matrix"));
}

}  // namespace
}  // namespace skin::tool
