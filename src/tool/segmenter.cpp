#include "tool/segmenter.h"

#include <utility>

#include "model/files.h"
#include "tool/picture.h"

namespace skin::tool {
namespace {

constexpr int kFramesToAdapt = 5;

}  // namespace

Segmenter::Segmenter(const DetectorOptions& options)
    : model_(open_model(options.model)),
      classifier_(naming_file(options.model,
                              [&] { return compile_classifier(model_, options.method, kBgr.colorimetry); })),
      settings_(options.settings) {}

cv::Mat Segmenter::run(const cv::Mat& photo, Output output) {
  cv::Mat result(photo.size(), CV_8U);
  settings_.output = output;
  Hints hints{.skin_sample = Rect{}, .faces = {}};  // starts afresh, and forgets the last photo's faces
  for (int frame = 0; frame <= (settings_.adapt ? kFramesToAdapt : 0); ++frame)
    detector_.process(frame_of(photo, kBgr), classifier_, settings_, std::exchange(hints, {}),
                      frame_of(result, kGrey));
  return result;
}

}  // namespace skin::tool
