#include "tool/picture.h"

#include <glib.h>
#include <libexif/exif-data.h>

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <set>
#include <string_view>

#include "model/files.h"
#include "model/owned.h"

namespace skin::tool {
namespace {

constexpr uintmax_t kMaxFileBytes = uintmax_t{1} << 30;

// OpenCV fills in the missing part of a truncated JPEG without a word.
bool jpeg_is_whole(std::string_view jpeg) {
  constexpr uint8_t kStartOfScan = 0xda;
  const auto byte = [&](size_t index) { return static_cast<uint8_t>(jpeg[index]); };
  size_t segment = 2;
  // Step over the headers, where a thumbnail has an end marker of its own.
  while (segment + 4 <= jpeg.size() && byte(segment) == 0xff && byte(segment + 1) != kStartOfScan) {
    segment += byte(segment + 1) == 0xff ? 1 : 2 + byte(segment + 2) * 256 + byte(segment + 3);
  }
  return jpeg.find("\xff\xd9", segment) != std::string_view::npos;
}

int exif_orientation(const std::vector<uint8_t>& jpeg) {
  const Owned<ExifData, exif_data_unref> exif(exif_data_new_from_data(jpeg.data(), jpeg.size()));
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Picture decode(const std::filesystem::path& path, int flags) {
  return naming_file(path, [&] {
    const std::vector<uint8_t> bytes = read_file(path, kMaxFileBytes);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const bool jpeg = text.starts_with("\xff\xd8");
    if (jpeg && !jpeg_is_whole(text)) throw std::runtime_error("the JPEG is truncated");
    Picture picture{cv::imdecode(bytes, flags), jpeg ? exif_orientation(bytes) : 1, jpeg};
    if (picture.pixels.empty()) throw std::runtime_error("is damaged, or not a picture that OpenCV reads");
    return picture;
  });
}

}  // namespace

cv::Mat Picture::upright() const {
  cv::Mat turned = orientation >= 5 ? cv::Mat(pixels.t()) : pixels.clone();
  if (orientation % 4 >= 2) cv::flip(turned, turned, 1);
  if (orientation % 4 == 3 || orientation % 4 == 0) cv::flip(turned, turned, 0);
  return turned;
}

Picture read_photo(const std::filesystem::path& path) {
  return decode(path, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
}

Picture read_mask(const std::filesystem::path& path) {
  Picture mask = decode(path, cv::IMREAD_UNCHANGED);
  if (mask.pixels.depth() != CV_8U) {
    const bool full_scale = mask.pixels.depth() == CV_16U && cv::norm(mask.pixels, cv::NORM_INF) > 255;
    mask.pixels.convertTo(mask.pixels, CV_8U, full_scale ? 1.0 / 257 : 1);
  }
  return mask;
}

std::string encode_png(const cv::Mat& pixels) {
  std::vector<uint8_t> png;
  cv::imencode(".png", pixels, png, {cv::IMWRITE_PNG_COMPRESSION, 6});
  return {png.begin(), png.end()};
}

bool has_picture_extension(const std::filesystem::path& path) {
  static const std::set<std::string_view> known{".bmp", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg",  ".pbm",
                                                ".pgm", ".png",  ".pnm", ".ppm", ".tif",  ".tiff", ".webp"};
  g_autofree char* extension = g_ascii_strdown(path.extension().c_str(), -1);
  return known.contains(extension);
}

}  // namespace skin::tool
