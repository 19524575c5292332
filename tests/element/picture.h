// Pictures as plain numbers, read and written with none of the plugin's code.
#pragma once

#include <gst/video/video.h>

#include <array>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "owned.h"

namespace test {

struct Unref : gstskin::Unref {
  using gstskin::Unref::operator();
  void operator()(GstMessage* message) const { gst_message_unref(message); }
  void operator()(GstSample* sample) const { gst_sample_unref(sample); }
  void operator()(GstBus* bus) const { gst_object_unref(bus); }
  void operator()(GstElement* element) const { gst_object_unref(element); }
  void operator()(GstPad* pad) const { gst_object_unref(pad); }
  void operator()(GError* error) const { g_error_free(error); }
};

template <class T>
using Owned = std::unique_ptr<T, Unref>;

using Rgb = std::array<int, 3>;
using Scene = std::function<Rgb(int x, int y)>;

inline constexpr Rgb kSkin{205, 150, 125};
inline constexpr Rgb kBlue{40, 70, 200};
inline constexpr Rgb kBlack{0, 0, 0};
inline constexpr Rgb kWhite{255, 255, 255};

inline constexpr std::array kFormats{"I420", "YV12", "NV12",      "NV21",      "Y42B", "Y444", "YUY2", "UYVY",
                                     "AYUV", "A420", "I420_10LE", "P010_10LE", "RGB",  "BGR",  "RGBx", "BGRx",
                                     "xRGB", "xBGR", "RGBA",      "BGRA",      "ARGB", "ABGR"};

Scene flat(Rgb color);
Scene skin_beside_blue(int border_x);
Scene portrait(int left = 0, int top = 0);  // a 512 x 512 photograph, repeated
Scene face();                               // a part of it that has skin near its top left

std::string video_caps(const std::string& format, int width, int height, const std::string& more = "");

class Picture {
 public:
  Picture(const std::string& caps, const Scene& scene);  // opaque; chroma is a block's top left pixel's
  Picture(const GstCaps* caps, GstBuffer* buffer);

  // With `padding`, each row and plane is followed by that many bytes of junk, and a video meta says so.
  [[nodiscard]] Owned<GstBuffer> to_buffer(int padding = 0) const;

  [[nodiscard]] const std::string& caps() const { return caps_; }
  [[nodiscard]] const GstVideoFormatInfo& layout() const { return *info_.finfo; }
  [[nodiscard]] std::string format() const { return layout().name; }
  [[nodiscard]] int width() const { return info_.width; }
  [[nodiscard]] int height() const { return GST_VIDEO_INFO_FIELD_HEIGHT(&info_); }
  [[nodiscard]] int components() const { return static_cast<int>(layout().n_components); }

  // The sample of a component that covers a pixel.
  [[nodiscard]] int at(int component, int x, int y) const { return samples_[index(component, x, y)]; }
  // For masks: whether a pixel is nearer white than black, and the share of pixels that are.
  [[nodiscard]] bool is_set(int x, int y) const { return at(0, x, y) >> (layout().depth[0] - 1) != 0; }
  [[nodiscard]] double share_set() const;

  bool operator==(const Picture& other) const {
    return format() == other.format() && samples_ == other.samples_;
  }
  friend std::ostream& operator<<(std::ostream& out, const Picture& picture) { return out << picture.caps_; }

 private:
  explicit Picture(const GstCaps* caps);
  [[nodiscard]] size_t index(int component, int x, int y) const;
  [[nodiscard]] std::array<int, 4> encode(Rgb color) const;
  void for_each_sample(const std::function<void(int component, int x, int y)>& visit) const;

  std::string caps_;
  GstVideoInfo info_{};
  std::vector<uint16_t> samples_;
};

}  // namespace test
