// On clips and labelled pictures that cannot be distributed. SKINDETECT_DATA names their directory.
#include <gtest/gtest.h>

#include <cstdlib>
#include <opencv2/imgcodecs.hpp>

#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

namespace fs = std::filesystem;

template <class Parameter>
class RealData : public testing::TestWithParam<Parameter> {
 protected:
  void SetUp() override {
    const char* directory = std::getenv("SKINDETECT_DATA");
    if (!directory) GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with video/ and eval/";
    data_ = directory;
  }

  fs::path data_;
};

int count_frames(const fs::path& clip) {
  Pipeline pipeline("filesrc location=" + in_quotes(clip) +
                    " ! parsebin ! video/x-h264 ! appsink name=out sync=false wait-on-eos=false");
  EXPECT_EQ(pipeline.run(), "");
  int frames = 0;
  while (pipeline.pull("out")) ++frames;
  return frames;
}

using Clip = RealData<const char*>;

TEST_P(Clip, GoesFromDecoderToEncoderWithNoConverter) {
  const Scratch scratch;
  const fs::path clip = data_ / "video" / GetParam();
  ASSERT_EQ(Pipeline("filesrc location=" + in_quotes(clip) + " ! decodebin ! skindetect output=overlay" +
                     " ! x264enc speed-preset=ultrafast ! mp4mux ! filesink location=" +
                     in_quotes(scratch / "out.mp4"))
                .run(),
            "");
  const int frames = count_frames(scratch / "out.mp4");
  EXPECT_GT(frames, 0);
  EXPECT_EQ(frames, count_frames(clip));
}

INSTANTIATE_TEST_SUITE_P(, Clip,
                         testing::Values("hand_720p.mp4", "laptop_1080p.mp4", "no_people_720p.mp4",
                                         "office_720p.mp4", "signing_book.mkv", "signing_five.mp4",
                                         "signing_learn.mkv"),
                         [](const auto& info) { return fs::path(info.param).stem().string(); });

// Pooled over all labelled pixels of a set: 255 is skin, 0 is not, and the rest is unlabelled.
double f1_score(const std::string& element, const fs::path& set) {
  Harness harness(element, kGrey);
  double hits = 0;
  double mistakes = 0;
  for (const fs::path& path : fs::directory_iterator(set / "images")) {
    const cv::Mat_<cv::Vec3b> image = cv::imread(path, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
    const cv::Mat_<uint8_t> truth = cv::imread(set / "masks" / (path.stem() += ".png"), cv::IMREAD_GRAYSCALE);
    const Picture mask = harness.process({video_caps("RGB", image.cols, image.rows), [&](int x, int y) {
                                            return Rgb{image(y, x)[2], image(y, x)[1], image(y, x)[0]};
                                          }});
    harness.flush();
    for (int y = 0; y < truth.rows; ++y) {
      for (int x = 0; x < truth.cols; ++x) {
        hits += mask.is_set(x, y) && truth(y, x) == 255;
        mistakes += truth(y, x) == (mask.is_set(x, y) ? 0 : 255);
      }
    }
  }
  return 2 * hits / (2 * hits + mistakes);
}

struct Floor {
  const char* element;
  const char* set;
  double f1;

  friend std::ostream& operator<<(std::ostream& out, const Floor& floor) {
    return out << floor.element << " on " << floor.set;
  }
};

using Accuracy = RealData<Floor>;

TEST_P(Accuracy, ReachesItsFloor) {
  EXPECT_GE(f1_score(GetParam().element, data_ / "eval" / GetParam().set), GetParam().f1);
}

INSTANTIATE_TEST_SUITE_P(ColorAlone, Accuracy,
                         testing::Values(Floor{"skindetect context=false", "pratheepan", 0.64},
                                         Floor{"skindetect context=false", "hgr", 0.84},
                                         Floor{"skindetect context=false", "sfa", 0.70}),
                         [](const auto& info) { return info.param.set; });

INSTANTIATE_TEST_SUITE_P(Defaults, Accuracy,
                         testing::Values(Floor{"skindetect", "pratheepan", 0.82},
                                         Floor{"skindetect", "hgr", 0.95}, Floor{"skindetect", "sfa", 0.92}),
                         [](const auto& info) { return info.param.set; });

}  // namespace
}  // namespace test
