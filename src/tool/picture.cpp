#include "tool/picture.h"

#include <glib.h>
#include <libexif/exif-data.h>
#include <turbojpeg.h>

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <set>
#include <string_view>

#include "model/files.h"
#include "model/owned.h"

namespace skin::tool {
namespace {

constexpr uintmax_t kMaxFileBytes = uintmax_t{1} << 30;
constexpr int64_t kMaxPixels = 1 << 30;  // as in OpenCV's decoders

// OpenCV takes twice as long over a JPEG, and fills in a truncated one without a word.
cv::Mat decode_jpeg(const std::vector<uint8_t>& jpeg, int flags) {
  const Owned<void, tjDestroy> decoder(tjInitDecompress());
  const auto check = [&](int status) {
    if (status == 0) return;
    // Cameras' files often draw warnings about their headers. Only those about lost pixels matter.
    const std::string message = tjGetErrorStr2(decoder.get());
    if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || message.find("remature end") != std::string::npos) {
      throw std::runtime_error("the JPEG is truncated or damaged: " + message);
    }
  };
  cv::Size size;
  int subsampling = 0;
  int space = 0;
  check(tjDecompressHeader3(decoder.get(), jpeg.data(), jpeg.size(), &size.width, &size.height, &subsampling,
                            &space));
  if (int64_t{size.width} * size.height > kMaxPixels) throw std::runtime_error("has more than 2^30 pixels");
  if (space == TJCS_CMYK || space == TJCS_YCCK) return cv::imdecode(jpeg, flags);

  const bool grey = space == TJCS_GRAY && flags == cv::IMREAD_UNCHANGED;
  cv::Mat pixels(size, grey ? CV_8UC1 : CV_8UC3);
  check(tjDecompress2(decoder.get(), jpeg.data(), jpeg.size(), pixels.data, 0, 0, 0,
                      grey ? TJPF_GRAY : TJPF_BGR, 0));
  return pixels;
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
    const bool jpeg = bytes.size() > 2 && bytes[0] == 0xff && bytes[1] == 0xd8;
    Picture picture = jpeg ? Picture{decode_jpeg(bytes, flags), exif_orientation(bytes), true}
                           : Picture{cv::imdecode(bytes, flags)};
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
