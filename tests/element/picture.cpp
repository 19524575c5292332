#include "picture.h"

#include <cmath>
#include <stdexcept>

#include "pipeline.h"

namespace test {
namespace {

class Mapping {
 public:
  Mapping(const GstVideoInfo& info, GstBuffer* buffer, GstMapFlags access) {
    if (!gst_video_frame_map(&frame_, &info, buffer, access))
      throw std::runtime_error("cannot map a picture");
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { gst_video_frame_unmap(&frame_); }

  [[nodiscard]] int read(int c, int x, int y) const {
    return is_deep() ? GST_READ_UINT16_LE(address(c, x, y)) >> layout().shift[c] : *address(c, x, y);
  }

  void write(int c, int x, int y, int value) const {
    if (is_deep()) {
      GST_WRITE_UINT16_LE(address(c, x, y), value << layout().shift[c]);
    } else {
      *address(c, x, y) = value;
    }
  }

 private:
  [[nodiscard]] const GstVideoFormatInfo& layout() const { return *frame_.info.finfo; }
  [[nodiscard]] bool is_deep() const { return layout().depth[0] > 8; }
  [[nodiscard]] uint8_t* address(int c, int x, int y) const {
    const int correction = is_deep() ? layout().poffset[c] % 2 : 0;  // GStreamer 1.22 misplaces P010's V
    return GST_VIDEO_FRAME_COMP_DATA(&frame_, c) + correction +
           (y >> layout().h_sub[c]) * GST_VIDEO_FRAME_COMP_STRIDE(&frame_, c) +
           (x >> layout().w_sub[c]) * GST_VIDEO_FRAME_COMP_PSTRIDE(&frame_, c);
  }

  GstVideoFrame frame_{};
};

Picture load_portrait() {
  Pipeline pipeline("filesrc location=" PORTRAIT_PATH " ! pngdec ! appsink name=out wait-on-eos=false");
  if (const std::string error = pipeline.run(); !error.empty())
    throw std::runtime_error(PORTRAIT_PATH ": " + error);
  return pipeline.pull_picture("out");
}

}  // namespace

Scene flat(Rgb color) {
  return [=](int /*x*/, int /*y*/) { return color; };
}

Scene skin_beside_blue(int border_x) {
  return [=](int x, int /*y*/) { return x < border_x ? kSkin : kBlue; };
}

Scene portrait(int left, int top) {
  static const Picture photo = load_portrait();
  return [=](int x, int y) {
    const auto at = [&](int c) {
      return photo.at(c, (x + left) % photo.width(), (y + top) % photo.height());
    };
    return Rgb{at(0), at(1), at(2)};
  };
}

Scene face() {
  return portrait(210, 115);
}

std::string video_caps(const std::string& format, int width, int height, const std::string& more) {
  return "video/x-raw,framerate=25/1,format=" + format + ",width=" + std::to_string(width) +
         ",height=" + std::to_string(height) + more;
}

Picture::Picture(const GstCaps* caps) : caps_(take_string(gst_caps_to_string(caps))) {
  if (!gst_video_info_from_caps(&info_, caps)) throw std::runtime_error("not video caps: " + caps_);
  samples_.resize(size_t{1} * components() * height() * width());
}

Picture::Picture(const std::string& caps, const Scene& scene)
    : Picture(Owned<GstCaps>(gst_caps_from_string(caps.c_str())).get()) {
  // Backwards, so that a block's top left pixel has the last word on its chroma.
  for (int y = height() - 1; y >= 0; --y) {
    for (int x = width() - 1; x >= 0; --x) {
      const std::array<int, 4> values = encode(scene(x, y));
      for (int c = 0; c < components(); ++c) samples_[index(c, x, y)] = values[c];
    }
  }
}

Picture::Picture(const GstCaps* caps, GstBuffer* buffer) : Picture(caps) {
  const Mapping mapping(info_, buffer, GST_MAP_READ);
  for_each_sample([&](int c, int x, int y) { samples_[index(c, x, y)] = mapping.read(c, x, y); });
}

Owned<GstBuffer> Picture::to_buffer(int padding) const {
  GstVideoInfo padded = info_;
  if (padding > 0) {
    padded.size = padding;
    for (guint plane = 0; plane < layout().n_planes; ++plane) {
      padded.offset[plane] = padded.size;
      padded.stride[plane] += padding;
      padded.size += padded.stride[plane] * height() + padding;
    }
  }
  Owned<GstBuffer> buffer(gst_buffer_new_allocate(nullptr, padded.size, nullptr));
  gst_buffer_memset(buffer.get(), 0, 0xa5, padded.size);
  if (padding > 0) {
    gst_buffer_add_video_meta_full(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, layout().format, info_.width,
                                   info_.height, layout().n_planes, padded.offset, padded.stride);
  }
  const auto access = static_cast<GstMapFlags>(GST_MAP_WRITE | int{GST_VIDEO_FRAME_MAP_FLAG_NO_REF});
  const Mapping mapping(info_, buffer.get(), access);
  for_each_sample([&](int c, int x, int y) { mapping.write(c, x, y, at(c, x, y)); });
  return buffer;
}

double Picture::share_set() const {
  int count = 0;
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) count += is_set(x, y);
  }
  return static_cast<double>(count) / (width() * height());
}

size_t Picture::index(int component, int x, int y) const {
  return (size_t{1} * component * height() + (y >> layout().h_sub[component])) * width() +
         (x >> layout().w_sub[component]);
}

std::array<int, 4> Picture::encode(Rgb color) const {
  const auto [r, g, b] = color;
  if (GST_VIDEO_INFO_IS_RGB(&info_)) return {r, g, b, 255};
  double kr = 0.299;
  double kb = 0.114;
  if (GST_VIDEO_INFO_IS_YUV(&info_)) gst_video_color_matrix_get_Kr_Kb(info_.colorimetry.matrix, &kr, &kb);
  const bool full = info_.colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255;
  const double unit = 1 << (layout().depth[0] - 8);
  const double top = 256 * unit - 1;
  const auto level = [&](double zero, double span, double value) {
    return static_cast<int>(
        std::min(top, std::round(zero * unit + (full ? top : span * unit) * value / 255)));
  };
  const double luma = kr * r + (1 - kr - kb) * g + kb * b;
  return {level(full ? 0 : 16, 219, luma), level(128, 224, (b - luma) / (2 - 2 * kb)),
          level(128, 224, (r - luma) / (2 - 2 * kr)), 255};
}

void Picture::for_each_sample(const std::function<void(int component, int x, int y)>& visit) const {
  for (int c = 0; c < components(); ++c) {
    for (int y = 0; y < height(); y += 1 << layout().h_sub[c]) {
      for (int x = 0; x < width(); x += 1 << layout().w_sub[c]) visit(c, x, y);
    }
  }
}

}  // namespace test
