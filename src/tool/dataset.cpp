#include "tool/dataset.h"

#include "model/files.h"

namespace skin::tool {
namespace {

std::string size_of(const cv::Mat& pixels) {
  return std::to_string(pixels.cols) + " x " + std::to_string(pixels.rows);
}

bool should_turn(const Picture& photo, const Picture& mask, Exif exif) {
  if (photo.orientation == 1 && mask.orientation == 1) return false;
  if (exif != Exif::kAuto) return exif == Exif::kApply;
  if (photo.orientation == mask.orientation) return true;
  const bool sizes_tell =
      (photo.orientation >= 5) != (mask.orientation >= 5) && photo.pixels.cols != photo.pixels.rows;
  if (!sizes_tell) {
    throw std::runtime_error(
        "EXIF turns the photo, and its mask fits either way; pass --exif apply if masks were drawn on the "
        "photos "
        "as viewers show them, or --exif ignore if they match the stored pixels");
  }
  return photo.pixels.size() != mask.pixels.size();
}

}  // namespace

Sample Dataset::read(size_t index) {
  const Entry& entry = entries_[index];
  Picture photo = read_photo(entry.image);
  if (entry.mask.empty()) {
    if (photo.orientation != 1 && options_.exif != Exif::kIgnore) photo.pixels = photo.upright();
    return {photo.pixels, cv::Mat(photo.pixels.size(), CV_8U, cv::Scalar(kNotSkin))};
  }

  Picture mask = read_mask(entry.mask);
  naming_file(entry.image, [&] {
    if (should_turn(photo, mask, options_.exif)) {
      photo.pixels = photo.upright();
      mask.pixels = mask.upright();
    }
    if (photo.pixels.size() != mask.pixels.size()) {
      throw std::runtime_error("its size is " + size_of(photo.pixels) + ", but that of its mask " +
                               entry.mask.string() + " is " + size_of(mask.pixels));
    }
  });
  return naming_file(entry.mask, [&] {
    const Labels labels = labels_from_mask(mask, photo.pixels, options_.masks);
    if (options_.masks.style == MaskStyle::kAuto && options_.masks.skin_value.empty())
      audit_.add(entry, labels);
    return Sample{photo.pixels, labels.pixels};
  });
}

}  // namespace skin::tool
