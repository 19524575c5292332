#include "regions/hands.h"

#include <algorithm>

#include "regions/body_parts.h"
#include "score/score_kernels.h"

namespace skin {
namespace {

// What each kind of evidence adds to a cell's logit of being a head.
constexpr int kInDetectedFace = 9 * kScoreUnit / 2;
constexpr int kAwayFromDetectedFaces = -4 * kScoreUnit;
constexpr int kWasHand = -2 * kScoreUnit;
constexpr int kWasFace = kScoreUnit;

// The network learned from many legs and arms, and here a missed hand costs more than a long wrist.
constexpr int kTowardsHand = kScoreUnit;

constexpr double kLeastCells = 6;

// Between a frame's pixels and the grid's cells.
class Scale {
 public:
  Scale(Size frame, Size grid) : frame_(frame), grid_(grid) {}

  [[nodiscard]] int column(int x) const { return x * grid_.width / frame_.width; }
  [[nodiscard]] int row(int y) const { return y * grid_.height / frame_.height; }
  [[nodiscard]] int first_x(int column) const { return divide_up(column * frame_.width, grid_.width); }
  [[nodiscard]] Point middle(Point cell) const {
    return {(2 * cell.x + 1) * frame_.width / (2 * grid_.width),
            (2 * cell.y + 1) * frame_.height / (2 * grid_.height)};
  }
  // Every cell that the box touches.
  [[nodiscard]] Rect cells(const Rect& box) const {
    return {column(box.x), row(box.y), column(box.x + box.width - 1) + 1 - column(box.x),
            row(box.y + box.height - 1) + 1 - row(box.y)};
  }

 private:
  Size frame_;
  Size grid_;
};

std::vector<Region> detected_faces(std::span<const Rect> faces, Size frame) {
  std::vector<Region> regions;
  for (const Rect& face : faces) {
    const Rect box = face & Rect{0, 0, frame.width, frame.height};
    if (const int area = box.width * box.height; area > 0)
      regions.push_back({RegionType::kFace, box, area, 0, 1});
  }
  return regions;
}

// A cell is skin if its middle pixel is.
BitMask find_skin_cells(const Blobs& blobs, const Scale& scale, Size grid) {
  std::vector<int> xs(grid.width);
  for (int x = 0; x < grid.width; ++x) xs[x] = scale.middle({x, 0}).x;
  const auto first_from = [&](int x) {
    return static_cast<int>(std::ranges::lower_bound(xs, x) - xs.begin());
  };
  BitMask cells;
  cells.resize(grid);
  for (int y = 0; y < grid.height; ++y) {
    for (const Run& run : blobs.runs_in_row(scale.middle({0, y}).y))
      cells.fill(first_from(run.begin), first_from(run.end), y);
  }
  return cells;
}

template <class T>
void fill(Grid<T>& grid, const Rect& box, int value) {
  const auto [left, top, width, height] = box & Rect{0, 0, grid.size().width, grid.size().height};
  for (int y = top; y < top + height; ++y) std::fill_n(grid.row(y) + left, width, value);
}

// What the faces that were given, and the last frame's regions, add to each cell's logit of being a head.
void lean(std::span<const Region> faces, std::span<const Region> before, const Scale& scale,
          Grid<Score>& head) {
  for (const Region& region : before)
    fill(head, scale.cells(region.box), region.type == RegionType::kHand ? kWasHand : kWasFace);
  if (!faces.empty()) std::fill_n(head.row(0), head.count(), kAwayFromDetectedFaces);
  for (const Region& face : faces) {
    // Detectors leave out the ears, the hairline and the neck.
    const auto [x, y, width, height] = scale.cells(face.box);
    const int margin = width / 8 + 1;
    fill(head, {x - margin, y - margin, width + 2 * margin, height + 4 * margin}, kInDetectedFace);
  }
}

PartChances weigh_evidence(const Blobs& blobs, const PartEvidence& evidence, std::span<const Region> faces,
                           const Scale& scale) {
  const Cells& cells = evidence.cells;
  PartChances chances{find_skin_cells(blobs, scale, cells.offset.size()), cells.offset, {}, {}, {}};
  for (const Region& region : evidence.before) {
    if (region.type == RegionType::kHand)
      chances.hands_before.push_back({scale.cells(region.box), region.confidence});
  }
  chances.head.resize(cells.head.size());
  chances.hand.resize(cells.hand.size());
  lean(faces, evidence.before, scale, chances.head);

  // The network has no opinion on what it does not take for skin: such a patch is simply a hand.
  const Score least_known = evidence.about_this_mask ? kNever : Score{0};
  const int count = cells.offset.count();
  for (int i = 0; i < count; ++i) {
    const bool known = cells.offset[i] > least_known;
    const Score heads_logit = cells.head[i];
    const Score hands_logit = cells.hand[i];
    const auto head = static_cast<Score>(chances.head[i] + (known ? heads_logit : 0));
    const Score hand = known ? hands_logit : Score{kScoreUnit};
    // Each against the stronger of its rivals. Other skin has a logit of 0.
    chances.head[i] = static_cast<Score>(head - std::max<Score>(hand, 0));
    chances.hand[i] = static_cast<Score>(hand - std::max<Score>(head, -kTowardsHand));
  }
  if (!evidence.about_this_mask) std::fill_n(chances.truly_skin.row(0), count, kAlways);
  for (Grid<Score>* logits : {&chances.truly_skin, &chances.head, &chances.hand})
    to_probabilities(0, count, logits->row(0));
  return chances;
}

// Numbers each cell by its part, from 1. Parts grow by a cell into what is not skin, to take in their edges.
Grid<uint16_t> number_cells(const std::vector<BodyPart>& parts, const BitMask& skin) {
  Grid<uint16_t> numbers;
  numbers.resize(skin.size());
  const auto mark = [&](const std::vector<Run>& runs, int margin, int number) {
    for (const auto& [y, begin, end, blob] : runs)
      fill(numbers, {begin - margin, y - margin, end - begin + 2 * margin, 1 + 2 * margin}, number);
  };
  Blobs all_skin;
  all_skin.find(skin);
  for (int i = 0; i < std::ssize(parts); ++i) mark(parts[i].cells, 1, i + 1);
  mark(all_skin.runs(), 0, 0);
  for (int i = 0; i < std::ssize(parts); ++i) mark(parts[i].cells, 0, i + 1);
  return numbers;
}

// The pixels across that each part has in one row of cells, with the part's index as their blob.
void find_stretches(std::span<const uint16_t> numbers, const Scale& scale, std::vector<Run>& stretches) {
  const auto x_of = [&](auto cell) { return scale.first_x(static_cast<int>(cell - numbers.begin())); };
  stretches.clear();
  for (auto first = numbers.begin(), next = first; first != numbers.end(); first = next) {
    next = std::find_if(first, numbers.end(), [&](uint16_t number) { return number != *first; });
    if (*first != 0) stretches.push_back({0, x_of(first), x_of(next), *first - 1});
  }
}

// The skin in each part, with the part's index as its blob.
std::vector<Run> find_part_runs(const Blobs& blobs, const Grid<uint16_t>& numbers, const Scale& scale) {
  std::vector<Run> runs;
  runs.reserve(blobs.runs().size());
  std::vector<Run> stretches;
  int row = -1;
  for (const Run& run : blobs.runs()) {
    if (scale.row(run.y) != row) {
      row = scale.row(run.y);
      find_stretches({numbers.row(row), numbers.row(row + 1)}, scale, stretches);
    }
    for (auto part = std::ranges::upper_bound(stretches, run.begin, {}, &Run::end);
         part != stretches.end() && part->begin < run.end; ++part) {
      const Run shared{run.y, std::max(run.begin, part->begin), std::min(run.end, part->end), part->blob};
      if (shared.begin < shared.end) runs.push_back(shared);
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
