#include "tool/segmenter.h"

#include "model/files.h"
#include "tool/picture.h"

namespace skin::tool {

Segmenter::Segmenter(const DetectorOptions& options)
    : model_(open_model(options.model)),
      classifier_(naming_file(options.model,
                              [&] { return compile_classifier(model_, options.method, kBgr.colorimetry); })),
      settings_(options.settings) {}

cv::Mat Segmenter::run(const cv::Mat& photo, Output output) {
  cv::Mat result(photo.size(), CV_8U);
  settings_.output = output;
  detector_.restart();
  detector_.process(frame_of(photo, kBgr), classifier_, settings_, {}, frame_of(result, kGrey));
  return result;
}

}  // namespace skin::tool
