#include "group/slico_module.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/ximgproc/slic.hpp>

bool skindetect_slico(uint8_t* rgb, int width, int height, int size, float compactness, int iterations,
                      int32_t* labels) noexcept {
  try {
    cv::Mat lab;
    cv::cvtColor(cv::Mat(height, width, CV_8UC3, rgb), lab, cv::COLOR_RGB2Lab);
    const auto slico = cv::ximgproc::createSuperpixelSLIC(lab, cv::ximgproc::SLICO, size, compactness);
    slico->iterate(iterations);
    slico->enforceLabelConnectivity();
    cv::Mat found;
    slico->getLabels(found);
    found.copyTo(cv::Mat(height, width, CV_32S, labels));
    return true;
  } catch (const std::exception&) {
    return false;
  }
}
