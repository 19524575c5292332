#include <opencv2/imgproc.hpp>

#include "fixture.h"

namespace skin::tool {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::vector<uint8_t> jpeg_with_orientation(const cv::Mat& photo, uint8_t orientation) {
  const std::vector<uint8_t> exif{0xff, 0xe1, 0, 34, 'E',         'x', 'i', 'f', 0,  0, 'I', 'I',
                                  42,   0,    8, 0,  0,           0,   1,   0,   18, 1, 3,   0,
                                  1,    0,    0, 0,  orientation, 0,   0,   0,   0,  0, 0,   0};
  std::vector<uint8_t> jpeg;
  cv::imencode(".jpg", photo, jpeg);
  jpeg.insert(jpeg.begin() + 2, exif.begin(), exif.end());
  return jpeg;
}

cv::Mat merged(const std::vector<cv::Mat>& planes) {
  cv::Mat pixels;
  cv::merge(planes, pixels);
  return pixels;
}

class DatasetTest : public ToolTest {
 protected:
  DatasetTest() { options_.folders = {{path("images")}, {path("masks")}, {}, {}}; }

  Sample read_first() {
    Dataset dataset(options_);
    Sample sample = dataset.read(0);
    dataset.finish();
    return sample;
  }

  std::string error() {
    return error_of([&] { return read_first(); });
  }

  void use_mask(const std::string& name, const cv::Mat& mask, const std::vector<int>& flags = {}) {
    std::filesystem::remove_all(path("masks"));
    save("images/a.png", truth_.photo);
    save("masks/" + name, mask, flags);
  }

  int wrong_labels() { return cv::countNonZero(read_first().labels != truth_.labels); }

  [[nodiscard]] cv::Mat cutout(int backdrop) const {
    cv::Mat mask(truth_.photo.size(), CV_8UC3, cv::Scalar::all(backdrop));
    truth_.photo.copyTo(mask, truth_.labels);
    return mask;
  }

  const Sample truth_ = make_sample(1);
  DatasetOptions options_;
};

TEST_F(DatasetTest, ClearStylesNeedNoOption) {
  const cv::Mat white = truth_.labels;
  const cv::Mat black = cv::Mat::zeros(white.size(), CV_8U);
  const auto deep = [&](double scale) { return cv::Mat(cv::Mat_<uint16_t>(white) * scale); };
  const std::map<std::string, cv::Mat> styles{
      {"grey", white},
      {"colour", merged({white, white, white})},
      {"opaque RGBA", merged({white, white, white, ~black})},
      {"alpha over black", merged({black, black, black, white})},
      {"alpha over the photo", merged({truth_.photo, white})},
      {"0 and 1", white / 255},
      {"16 bits", deep(257)},
      {"16 bits, 0 and 255", deep(1)},
      {"16 bits, 0 and 1", deep(1.0 / 255)},
      {"one colour", merged({black, black, white / 2})},
      {"cut out on black", cutout(0)},
      {"cut out on white", cutout(255)},
  };
  for (const auto& [style, mask] : styles) {
    use_mask("a.png", mask);
    EXPECT_EQ(wrong_labels(), 0) << style;
  }
}

TEST_F(DatasetTest, RingingInJpegMasksIsNotSkin) {
  for (const cv::Mat& mask : {truth_.labels, cutout(0), cutout(255)}) {
    use_mask("a.jpg", mask, {cv::IMWRITE_JPEG_QUALITY, 70});
    EXPECT_LE(wrong_labels(), 6);
  }
}

TEST_F(DatasetTest, GreyIsUnlabelled) {
  cv::Mat mask = truth_.labels.clone();
  mask.setTo(kUnlabelled, mask == 0);
  use_mask("a.png", mask);
  EXPECT_EQ(cv::countNonZero(read_first().labels != mask), 0);
}

TEST_F(DatasetTest, InvertedMasksAskWhichSideIsSkin) {
  use_mask("a.png", ~truth_.labels, {cv::IMWRITE_PNG_BILEVEL, 1});
  EXPECT_THAT(error(), AllOf(HasSubstr("masks/a.png"), HasSubstr("--mask-style black")));
  options_.masks.style = MaskStyle::kBlack;
  EXPECT_EQ(wrong_labels(), 0);
}

TEST_F(DatasetTest, InvertedMasksWithSkinAtTheBorderAskToo) {
  cv::Mat mask = ~truth_.labels;
  mask.rowRange(55, 64) = 0;
  use_mask("a.png", mask);
  EXPECT_THAT(error(), HasSubstr("--mask-style black"));
}

TEST_F(DatasetTest, ClassNumbersAskForTheSkinValue) {
  for (const int value : {2, 128, 200}) {
    use_mask("a.png", truth_.labels / 255 * value);
    options_.masks.skin_value = {};
    EXPECT_THAT(error(), HasSubstr("--skin-value")) << value;
    options_.masks.skin_value = {value};
    EXPECT_EQ(wrong_labels(), 0);
  }
}

TEST_F(DatasetTest, SeveralColoursAskForTheSkinValue) {
  cv::Mat mask = cv::Mat::zeros(truth_.photo.size(), CV_8UC3);
  mask.setTo(cv::Scalar(0, 0, 128), truth_.labels);
  mask.row(50) = cv::Scalar(0, 128, 0);
  use_mask("a.png", mask);
  EXPECT_THAT(error(), HasSubstr("--skin-value"));
  options_.masks.skin_value = {128, 0, 0};
  EXPECT_EQ(wrong_labels(), 0);
}

TEST_F(DatasetTest, ThePhotoIsNotItsOwnMask) {
  use_mask("a.png", truth_.photo);
  EXPECT_THAT(error(), HasSubstr("not the photo cut out"));
}

TEST_F(DatasetTest, NamesMatchAsPeopleWriteThem) {
  save("images/Café 1.PNG", truth_.photo);
  save("masks/cafe\u0301 1_GT.bmp", truth_.labels);
  save("images/more/b.png", truth_.photo);
  save("masks/more/b_mask.png", truth_.labels);
  for (const char* stray : {"images/Thumbs.db", "images/._b.png", "masks/.DS_Store"})
    write(stray, std::string("x"));
  EXPECT_EQ(Dataset(options_).entries().size(), 2);
  EXPECT_EQ(wrong_labels(), 0);
}

TEST_F(DatasetTest, ImagesAndMasksMayShareAFolder) {
  save("images/a.png", truth_.photo);
  save("images/a_gt.png", truth_.labels);
  options_.folders.masks = options_.folders.images;
  EXPECT_EQ(wrong_labels(), 0);
}

TEST_F(DatasetTest, BadPairsAreNamed) {
  use_mask("b.png", truth_.labels);
  EXPECT_THAT(error(), HasSubstr("images/a.png: has no mask"));
  use_mask("a.png", truth_.labels.colRange(0, 90));
  EXPECT_THAT(error(), AllOf(HasSubstr("images/a.png"), HasSubstr("90 x 64")));
  save("masks/a_gt.png", truth_.labels);
  EXPECT_THAT(error(), HasSubstr("same name"));
}

TEST_F(DatasetTest, DamagedPhotosAreNamed) {
  save("masks/a.png", truth_.labels);
  std::vector jpeg = jpeg_with_orientation(truth_.photo, 1);
  jpeg.resize(jpeg.size() - 200);
  write("images/a.jpg", jpeg);
  EXPECT_THAT(error(), HasSubstr("a.jpg: the JPEG is truncated"));
  write("images/a.jpg", std::string("<html>"));
  EXPECT_THAT(error(), HasSubstr("a.jpg: is damaged"));
}

TEST_F(DatasetTest, PhotosTurnAsOpenCvTurnsThem) {
  for (uint8_t orientation = 1; orientation <= 8; ++orientation) {
    const std::filesystem::path file = write("a.jpg", jpeg_with_orientation(truth_.photo, orientation));
    EXPECT_EQ(cv::norm(read_photo(file).upright(), cv::imread(file)), 0) << int{orientation};
  }
}

TEST_F(DatasetTest, TheMasksShapeSettlesAQuarterTurn) {
  write("images/a.jpg", jpeg_with_orientation(truth_.photo, 6));
  cv::Mat turned;
  cv::rotate(truth_.labels, turned, cv::ROTATE_90_CLOCKWISE);
  for (const cv::Mat& mask : {truth_.labels, turned}) {
    save("masks/a.png", mask);
    const Sample sample = read_first();
    EXPECT_GT(cv::mean(sample.photo, sample.labels)[2], 190);
  }
}

TEST_F(DatasetTest, AHalfTurnNeedsTheOption) {
  write("images/a.jpg", jpeg_with_orientation(truth_.photo, 3));
  save("masks/a.png", truth_.labels);
  EXPECT_THAT(error(), HasSubstr("--exif"));
  options_.exif = Exif::kIgnore;
  EXPECT_GT(cv::mean(read_first().photo, truth_.labels)[2], 190);
  options_.exif = Exif::kApply;
  EXPECT_LT(cv::mean(read_first().photo, truth_.labels)[2], 120);
}

}  // namespace
}  // namespace skin::tool
