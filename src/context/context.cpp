#include "context/context.h"

#include <algorithm>
#include <cstring>

#include "context/context_kernels.h"
#include "model/log_odds.h"
#include "view/sample_kernels.h"

namespace skin {
namespace {

constexpr int kLongestPeriod = 6;  // frames, for the network to get round to every still block

// The last layer gives each output for 2 x 2 cells, in reading order.
void unfold(const Tensor& outputs, Cells& cells) {
  const auto [width, height] = outputs.size();
  for (int y = 0; y < 2 * height; ++y) {
    const std::array rows{cells.offset.row(y), cells.gain.row(y), cells.head.row(y), cells.hand.row(y)};
    const int16_t* pairs = outputs.at(0, y / 2) + y % 2 * 2;
    for (ptrdiff_t x = 0; x < width; ++x) {
      for (size_t i = 0; i < rows.size(); ++i)
        std::memcpy(rows[i] + 2 * x, pairs + x * kChannelBlock + 4 * i, 2 * sizeof(int16_t));
    }
  }
}

void clamp_cells(Grid<int16_t>& cells, int16_t least, int16_t most, int16_t factor = 1) {
  for (int16_t& cell : std::span(cells.row(0), cells.count()))
    cell = static_cast<int16_t>(std::clamp(cell, least, most) * factor);
}

}  // namespace

void Context::update(const Sight& sight, const std::shared_ptr<const Classifier>& classifier,
                     Workers& workers) {
  const Size size = sight.thumbnail.size();
  Sight seen = sight;
  if (!inference_ || classifier != classifier_ || size != inference_->input().size()) {
    start(classifier, size);
    seen.stillness = nullptr;
  }
  schedule_.plan(size, seen.stillness,
                 1 + static_cast<int>(std::lround(seen.smoothing * (kLongestPeriod - 1))));
  ColourMap rgb_of = to_rgb(seen.thumbnail.colorimetry());
  if (seen.calibration != nullptr) rgb_of = rgb_of.then(seen.calibration->correction);
  workers.split(size.height, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) load_row(seen.thumbnail, rgb_of, y);
  });
  follow_outputs(inference_->run(schedule_, workers), seen);
  fade_idle_gains();
}

void Context::start(const std::shared_ptr<const Classifier>& classifier, Size thumbnail) {
  inference_.reset();
  ratios_.resize({thumbnail.width + kSlack, thumbnail.height});
  for (Grid<int16_t>* grid : {&fresh_.offset, &fresh_.gain, &fresh_.head, &fresh_.hand, &cells_.offset,
                              &cells_.gain, &cells_.head, &cells_.hand, &offset_, &gain_, &middle_}) {
    grid->resize({thumbnail.width / 2, thumbnail.height / 2});
  }
  leeway_.resize({thumbnail.width / 2 + 2, thumbnail.height / 2});
  classifier_ = classifier;
  prior_ = to_score(static_cast<float>(logit(classifier->rgb().prior().value_or(0.5))));
  inference_.emplace(*classifier->rgb().network(), thumbnail);
}

void Context::load_row(const Thumbnail& thumbnail, const ColourMap& rgb_of, int y) {
  static_assert(Schedule::kBlock % kInputBlock == 0);
  const Pixels row = thumbnail.row(y);
  PixelBuffer converted;
  for (const auto& [begin, end] : schedule_.due(y)) {
    Pixels rgb{row[0] + begin, row[1] + begin, row[2] + begin};
    if (rgb_of != ColourMap()) {
      map_colours(rgb_of, rgb, end - begin, converted.data());
      rgb = converted.view();
    }
    Score* ratios = ratios_.row(y) + begin;
    classifier_->rgb().score(source_of(rgb), end - begin, ratios);
    pack_inputs(rgb, prior_, end - begin, ratios, inference_->input().at(begin, y));
  }
}

void Context::follow_outputs(const Tensor& outputs, const Sight& sight) {
  constexpr int16_t kGainFactor = 1 << (kGainBits - kActivationBits);
  unfold(outputs, fresh_);
  for (Grid<Score>* logits : {&fresh_.offset, &fresh_.head, &fresh_.hand})
    clamp_cells(*logits, -kOffsetLimit, kOffsetLimit);
  clamp_cells(fresh_.gain, 0, INT16_MAX / kGainFactor, kGainFactor);

  const auto inertia = static_cast<int16_t>(0.95 * std::sqrt(sight.smoothing) * INT16_MAX);
  const int16_t* stillness = sight.stillness != nullptr ? sight.stillness->row(0) : nullptr;
  for (const auto& [fresh, kept] : {std::pair{&fresh_.offset, &offset_},
                                    {&fresh_.gain, &gain_},
                                    {&fresh_.head, &cells_.head},
                                    {&fresh_.hand, &cells_.hand}}) {
    follow(fresh->row(0), stillness, inertia, fresh->count(), kept->row(0));
  }
}

// Where a cell and its neighbours are well to one side of the threshold, full-size colour would add only
// specks. Folding the gain into the offset there lets later stages settle the cell without reading the frame.
void Context::fade_idle_gains() {
  const Score cut = to_score(static_cast<float>(logit(classifier_->rgb().threshold(true))));
  const auto [width, height] = offset_.size();
  for (int y = 0; y < height; ++y) {
    Score* leeways = leeway_.row(y) + 1;
    measure_cells({ratios_.row(2 * y), ratios_.row(2 * y + 1)}, offset_.row(y), gain_.row(y), cut, width,
                  middle_.row(y), leeways);
    leeways[-1] = leeways[0];
    leeways[width] = leeways[width - 1];
  }
  for (int y = 0; y < height; ++y) {
    fade_gains({offset_.row(y),
                gain_.row(y),
                middle_.row(y),
                {leeway_.row(std::max(y - 1, 0)), leeway_.row(y), leeway_.row(std::min(y + 1, height - 1))}},
               width, cells_.offset.row(y), cells_.gain.row(y));
  }
}

std::vector<Point> Context::points_on_heads(Size frame) const {
  constexpr int kSure = 3 * kScoreUnit / 2;
  constexpr size_t kFewest = 24;
  constexpr size_t kMost = 256;
  const auto [width, height] = cells_.offset.size();
  std::vector<int> sure;
  for (int i = 0; i < cells_.offset.count(); ++i) {
    if (cells_.offset[i] > kSure && cells_.head[i] > kSure + std::max<int>(0, cells_.hand[i]))
      sure.push_back(i);
  }
  std::vector<Point> points;
  if (sure.size() < kFewest) return points;
  for (size_t i = 0; i < sure.size(); i += sure.size() / kMost + 1) {
    points.push_back({(2 * (sure[i] % width) + 1) * frame.width / (2 * width),
                      (2 * (sure[i] / width) + 1) * frame.height / (2 * height)});
  }
  return points;
}

}  // namespace skin
