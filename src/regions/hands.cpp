#include "regions/hands.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "regions/body_parts.h"

namespace skin {
namespace {

// What each kind of evidence adds to a cell's logit of being a head.
constexpr float kInDetectedFace = 4.5F;
constexpr float kAwayFromDetectedFaces = -4;
constexpr float kWasHand = 2;  // and to its logit of being a hand

constexpr double kLeastCells = 6;

// Between a frame's pixels and the grid's cells.
class Scale {
 public:
  Scale(Size frame, Size grid) : frame_(frame), grid_(grid) {}

  [[nodiscard]] int column(int x) const { return x * grid_.width / frame_.width; }
  [[nodiscard]] int row(int y) const { return y * grid_.height / frame_.height; }
  [[nodiscard]] int first_x(int column) const { return divide_up(column * frame_.width, grid_.width); }
  [[nodiscard]] Point middle(cv::Point cell) const {
    return {(2 * cell.x + 1) * frame_.width / (2 * grid_.width),
            (2 * cell.y + 1) * frame_.height / (2 * grid_.height)};
  }
  // Every cell that the box touches.
  [[nodiscard]] cv::Rect cells(const Rect& box) const {
    return {cv::Point(column(box.x), row(box.y)),
            cv::Point(column(box.x + box.width - 1) + 1, row(box.y + box.height - 1) + 1)};
  }

 private:
  Size frame_;
  Size grid_;
};

std::vector<Region> detected_faces(std::span<const Rect> faces, Size frame) {
  std::vector<Region> regions;
  for (const Rect& face : faces) {
    const cv::Rect box =
        cv::Rect(face.x, face.y, face.width, face.height) & cv::Rect(0, 0, frame.width, frame.height);
    if (!box.empty())
      regions.push_back({RegionType::kFace, {box.x, box.y, box.width, box.height}, box.area(), 0, 1});
  }
  return regions;
}

// What the faces that were given, and the last frame's hands, say of each cell.
struct Leanings {
  cv::Mat1b in_face;
  cv::Mat1b was_hand;
};

Leanings find_leanings(const PartEvidence& evidence, std::span<const Region> faces, const Scale& scale) {
  const auto [width, height] = evidence.cells.head.size();
  Leanings leanings{cv::Mat1b::zeros(height, width), cv::Mat1b::zeros(height, width)};
  for (const Region& region : evidence.before) {
    if (region.type == RegionType::kHand) leanings.was_hand(scale.cells(region.box)) = 1;
  }
  for (const Region& face : faces) {
    // Detectors leave out the ears, the hairline and the neck.
    const cv::Rect box = scale.cells(face.box);
    const int margin = box.width / 8 + 1;
    leanings.in_face((box - cv::Point(margin, margin) + cv::Size(2 * margin, 4 * margin)) &
                     cv::Rect(0, 0, width, height)) = 1;
  }
  return leanings;
}

// A cell is skin if its middle pixel is.
template <class Visit>
void for_each_skin_cell(const Blobs& blobs, const Scale& scale, Size grid, const Visit& visit) {
  std::vector<int> xs(grid.width);
  for (int x = 0; x < grid.width; ++x) xs[x] = scale.middle({x, 0}).x;
  for (int y = 0; y < grid.height; ++y) {
    for (const Run& run : blobs.runs_in_row(scale.middle({0, y}).y)) {
      for (auto x = std::ranges::lower_bound(xs, run.begin); x != xs.end() && *x < run.end; ++x)
        visit(static_cast<int>(x - xs.begin()), y);
    }
  }
}

PartChances weigh_evidence(const Blobs& blobs, const PartEvidence& evidence, std::span<const Region> faces,
                           const Scale& scale) {
  const Cells& cells = evidence.cells;
  const auto [width, height] = cells.head.size();
  const Leanings leanings = find_leanings(evidence, faces, scale);
  const float elsewhere = faces.empty() ? 0 : kAwayFromDetectedFaces;
  PartChances chances{cv::Mat1b::zeros(height, width), cv::Mat1f::zeros(height, width),
                      cv::Mat1f::zeros(height, width), cv::Mat1f::zeros(height, width)};
  for_each_skin_cell(blobs, scale, cells.head.size(), [&](int x, int y) {
    const float skin = to_logit(cells.offset.row(y)[x]);
    // The network has no opinion on what it does not take for skin: such a patch is simply a hand.
    const bool known = evidence.about_this_mask || skin > 0;
    const float head = std::exp((known ? to_logit(cells.head.row(y)[x]) : 0) +
                                (leanings.in_face(y, x) != 0 ? kInDetectedFace : elsewhere));
    const float hand =
        std::exp(known ? to_logit(cells.hand.row(y)[x]) + (leanings.was_hand(y, x) != 0 ? kWasHand : 0) : 1);
    chances.skin(y, x) = 0xff;
    chances.truly_skin(y, x) = evidence.about_this_mask ? 1 / (1 + std::exp(-skin)) : 1;
    chances.head(y, x) = head / (head + hand + 1);
    chances.hand(y, x) = hand / (head + hand + 1);
  });
  return chances;
}

// Numbers each cell by its part, from 1. Parts grow by a cell into what is not skin, to take in their edges.
cv::Mat1w number_cells(const std::vector<BodyPart>& parts, const cv::Mat1b& skin) {
  cv::Mat1w numbers = cv::Mat1w::zeros(skin.size());
  for (size_t i = 0; i < parts.size(); ++i)
    numbers(parts[i].box).setTo(static_cast<double>(i + 1), parts[i].cells);
  cv::Mat1w grown;
  cv::dilate(numbers, grown, cv::Mat());
  numbers.copyTo(grown, skin);
  return grown;
}

// Each stretch of skin in a part, with the part's index as its blob.
std::vector<Run> find_part_runs(const Blobs& blobs, const cv::Mat1w& numbers, const Scale& scale) {
  std::vector<Run> runs;
  for (const Run& run : blobs.runs()) {
    const uint16_t* row = numbers[scale.row(run.y)];
    const uint16_t* last = row + scale.column(run.end - 1) + 1;
    for (int x = run.begin; x < run.end;) {
      const uint16_t* first = row + scale.column(x);
      const uint16_t* next = std::find_if(first, last, [first](uint16_t number) { return number != *first; });
      const int end = std::min(run.end, scale.first_x(static_cast<int>(next - row)));
      if (*first != 0) runs.push_back({run.y, x, end, *first - 1});
      x = end;
    }
  }
  return runs;
}

}  // namespace

std::vector<Region> find_hands(const Blobs& blobs, const PartEvidence& evidence, const RegionLimits& limits,
                               BitMask& mask) {
  const Size frame = mask.size();
  const Scale scale(frame, evidence.cells.head.size());
  const std::vector<Region> given_faces = detected_faces(evidence.faces, frame);
  const PartChances chances = weigh_evidence(blobs, evidence, given_faces, scale);
  const double cells_per_pixel = 1.0 * evidence.cells.head.count() / frame.width / frame.height;
  std::vector<BodyPart> parts =
      find_body_parts(chances, std::max(kLeastCells, limits.least_area * cells_per_pixel));
  if (!given_faces.empty())
    std::erase_if(parts, [](const BodyPart& part) { return part.type == RegionType::kFace; });

  const std::vector<Run> runs = find_part_runs(blobs, number_cells(parts, chances.skin), scale);
  std::vector<Blob> extents(parts.size());
  for (const Run& run : runs) extents[run.blob].include(run);

  std::vector<size_t> chosen;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (extents[i].area >= std::max(limits.least_area, 1.0)) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, {}, [&](size_t i) { return std::pair{parts[i].type, -extents[i].area}; });
  chosen.resize(std::min<size_t>(chosen.size(), limits.most));

  std::vector<Region> regions;
  std::vector<bool> shown(parts.size());
  for (const size_t i : chosen) {
    shown[i] = parts[i].type == RegionType::kHand;
    regions.push_back({parts[i].type, extents[i].box, extents[i].area, 0, parts[i].confidence,
                       shown[i] ? scale.middle(parts[i].palm) : Point{}});
  }
  for (const Region& face : given_faces) {
    if (std::ssize(regions) < limits.most) regions.push_back(face);
  }
  mask.clear();
  for (const Run& run : runs) {
    if (shown[run.blob]) mask.fill(run.begin, run.end, run.y);
  }
  return regions;
}

}  // namespace skin
