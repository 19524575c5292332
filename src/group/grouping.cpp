#include "group/grouping.h"

#include <algorithm>
#include <cmath>

#include "group/slico.h"
#include "model/log_odds.h"
#include "score/score_kernels.h"

namespace skin {
namespace {

constexpr double kUsualCount = 2000;
constexpr int kSmallestSize = 4;
constexpr int kSamplesAcross = 8;  // at least, for a superpixel's mean

int superpixel_size(const Settings& settings, Size frame) {
  const int usual = static_cast<int>(std::lround(std::sqrt(1.0 * frame.width * frame.height / kUsualCount)));
  return std::max(kSmallestSize, settings.superpixel_size > 0 ? settings.superpixel_size : usual);
}

}  // namespace

void Grouping::group(const Frame& frame, const ScoreField& field, Score shift, const Settings& settings,
                     Workers& workers) {
  const SlicParameters parameters{superpixel_size(settings, frame.size),
                                  static_cast<float>(settings.compactness), settings.iterations};
  if (settings.superpixels == Superpixels::kSlico && slico_can_label(frame.size, parameters)) {
    label_by_slico(frame, parameters, map_);
    average(field, shift, 1);
  } else {
    slic_.label(frame, parameters, map_, workers);
    average(field, shift, std::clamp(parameters.size / kSamplesAcross, 1, 4));
  }
}

void Grouping::average(const ScoreField& field, Score shift, int step) {
  tallies_.assign(map_.count, {});
  SpanBuffer<Score> scores{};
  for (int y = 0; y < field.size().height; y += step) {
    const int32_t* labels = map_.labels.row(y >> map_.shift);
    for_each_span(0, field.size().width, [&](int x, int length) {
      field.score(x, y, length, scores.data());
      const int count = divide_up(length, step);
      for (int i = 0; i < count; ++i) scores[i] = scores[i * step];
      to_probabilities(shift, count, scores.data());
      for (int i = 0; i < count; ++i) {
        Tally& tally = tallies_[labels[(x + i * step) >> map_.shift]];
        tally.sum += scores[i];
        ++tally.count;
      }
    });
  }
  scores_.resize(tallies_.size());
  std::ranges::transform(tallies_, scores_.begin(), [](const Tally& tally) {
    return to_score(
        static_cast<float>(logit(1.0 * tally.sum / kCertain / std::max<int64_t>(1, tally.count))));
  });
}

void GroupedField::score(int x, int y, int count, Score* scores) const {
  const LabelMap& map = grouping_.map();
  const auto* labels = reinterpret_cast<const uint32_t*>(map.labels.row(y >> map.shift)) + (x >> map.shift);
  SpanBuffer<Score> of_labels;
  look_up(grouping_.scores().data(), labels, divide_up(count, 1 << map.shift), of_labels.data());
  repeat_scores(of_labels.data(), map.shift, count, scores);
}

}  // namespace skin
