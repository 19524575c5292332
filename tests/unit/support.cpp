#include "support.h"

#include <opencv2/imgcodecs.hpp>
#include <stdexcept>

#include "model/model_file.h"
#include "view/colour.h"
#include "view/reader.h"

namespace skin::test {

std::vector<uint8_t> OnEachTarget::random_bytes(size_t count) {
  std::vector<uint8_t> bytes(count + size_t{4} * kSlack);
  for (uint8_t& byte : bytes) byte = between(0, 255);
  return bytes;
}

std::vector<int16_t> OnEachTarget::random_shorts(size_t count, int low, int high) {
  std::vector<int16_t> values(count + kSlack);
  for (int16_t& value : values) value = static_cast<int16_t>(between(low, high));
  return values;
}

std::vector<float> OnEachTarget::random_floats(size_t count, float low, float high) {
  std::vector<float> values(count + kSlack);
  for (float& value : values) value = real(low, high);
  return values;
}

Picture::Picture(const cv::Mat& bgr, const PixelFormat& format, int padding)
    : frame_{format, {bgr.cols, bgr.rows}} {
  for (int c = 0; c < 3; ++c) {
    const Component& layout = format.components[c];
    const Size size = component_size(frame_, c);
    frame_.strides[layout.plane] = size.width * layout.step + padding;
    planes_[layout.plane].assign(frame_.strides[layout.plane] * size.height, 0xa5);
    frame_.planes[layout.plane] = planes_[layout.plane].data();
  }
  const ColourMap encode = from_rgb(format.colorimetry);
  for (int y = 0; y < bgr.rows; ++y) {
    for (int x = 0; x < bgr.cols; ++x) {
      const cv::Vec3f pixel = bgr.at<cv::Vec3b>(y, x);
      const Colour colour = encode({pixel[2], pixel[1], pixel[0]});
      for (int c = 0; c < 3; ++c) {
        const Component& layout = format.components[c];
        frame_.row(layout.plane, y >> layout.y_shift)[layout.offset + (x >> layout.x_shift) * layout.step] =
            cv::saturate_cast<uint8_t>(colour[c]);
      }
    }
  }
}

cv::Mat portrait() {
  static const cv::Mat bgr = cv::imread(PORTRAIT);
  if (bgr.empty()) throw std::runtime_error(PORTRAIT " is missing: install python3-imageio");
  return bgr.clone();
}

cv::Mat random_picture(int width, int height) {
  cv::Mat bgr(height, width, CV_8UC3);
  cv::RNG(width + height).fill(bgr, cv::RNG::UNIFORM, 0, 256);
  return bgr;
}

cv::Mat with_noise(const cv::Mat& bgr, double sigma, cv::RNG& random) {
  cv::Mat noise(bgr.size(), CV_16SC3);
  random.fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(sigma));
  cv::Mat noisy;
  cv::add(bgr, noise, noisy, cv::noArray(), CV_8U);
  return noisy;
}

Settings bare() {
  return {.context = false, .postprocess = false, .smoothing = 0};
}

Feed::Feed(const Settings& initial, Method method, std::shared_ptr<const Model> model)
    : settings(initial), method_(method), model_(model ? std::move(model) : default_model()) {}

cv::Mat Feed::next(const Frame& frame, const Hints& hints) {
  cv::Mat grey(frame.size.height, frame.size.width, CV_8U);
  findings = detector.process(frame, compile_classifier(model_, method_, frame.format.colorimetry), settings,
                              hints, {kGrey, frame.size, {grey.data}, {grey.cols}});
  return grey;
}

}  // namespace skin::test
