#include "tool/mask_audit.h"

#include <opencv2/core.hpp>

namespace skin::tool {
namespace {

constexpr int kDoubtfulMaskPercent = 90;
constexpr int kDoubtfulFolderPercent = 55;

constexpr const char* kWhichSide =
    ", so it is unclear which side is skin; pass --mask-style black if skin is black, or --mask-style white, "
    "opaque, transparent, cutout-on-black or cutout-on-white";

int skin_percent_of_border(const cv::Mat& labels) {
  int64_t skin = 0;
  for (const cv::Mat& side :
       {labels.row(0), labels.row(labels.rows - 1), labels.col(0), labels.col(labels.cols - 1)}) {
    skin += cv::countNonZero(side.clone() == kSkin);
  }
  return static_cast<int>(50 * skin / (labels.rows + labels.cols));
}

}  // namespace

void MaskAudit::add(const Entry& entry, const Labels& labels) {
  const bool any_skin = has_skin(labels.pixels);
  const bool any_background = static_cast<size_t>(cv::countNonZero(labels.pixels)) < labels.pixels.total();
  const int border = skin_percent_of_border(labels.pixels);
  if (any_background && border >= kDoubtfulMaskPercent) {
    throw std::runtime_error("what looks like skin covers " + std::to_string(border) +
                             "% of the mask's border" + kWhichSide);
  }

  const std::lock_guard lock(mutex_);
  Evidence& folder = folders_[entry.mask_folder];
  folder.any_skin |= any_skin;
  folder.any_all_skin |= any_skin && !any_background;
  folder.any_cutout_on_white |= labels.style == MaskStyle::kCutoutOnWhite;
  if (any_skin && any_background) {
    ++folder.two_sided;
    folder.border_percent += border;
  }
}

void MaskAudit::finish() const {
  for (const auto& [path, folder] : folders_) {
    const std::string where = path.string() + ": ";
    if (folder.border_percent > kDoubtfulFolderPercent * folder.two_sided) {
      throw std::runtime_error(where + "what looks like skin covers most of the masks' borders" + kWhichSide);
    }
    if (folder.any_cutout_on_white && folder.any_all_skin) {
      throw std::runtime_error(where + "some masks are cut out on white and some are all white" + kWhichSide);
    }
    if (!folder.any_skin) {
      throw std::runtime_error(where +
                               "no mask marks any skin; pass --skin-value with the level that does, " +
                               "--mask-style white to go on, or the images as --negatives");
    }
  }
}

}  // namespace skin::tool
