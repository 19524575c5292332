#include "tool/train.h"

#include <iostream>
#include <memory>
#include <mutex>

#include "model/bins.h"
#include "tool/counts.h"
#include "tool/parallel.h"
#include "tool/pixel_list.h"
#include "tool/tally.h"
#include "tool/thresholds.h"

namespace skin::tool {
namespace {

// When images weigh the same, each side of each counts as this many pixels. Weights are in fixed
// point, since sums of integers do not depend on their order.
constexpr uint64_t kPixelsPerImage = 1 << 20;
constexpr uint64_t kFixedPointOne = 1 << 16;

enum class Weight { kByPixel, kByImage };

Model without_counts(const TrainOptions& options) {
  Model model;
  model.bins = options.bins;
  model.hue_bins = options.hue_bins;
  model.saturation_bins = options.saturation_bins;
  model.blur = options.plain ? 0 : options.blur;
  return model;
}

// Sums tallies into two halves, each of which is held-out data for the other. Threads may share one.
class Halves {
 public:
  explicit Halves(const TrainOptions& options)
      : plain_(options.plain), halves_{without_counts(options), without_counts(options)} {}

  // Empties the tally. Neighbouring indices go to different halves.
  void take(Tally& tally, size_t index, Weight weight) {
    const std::lock_guard lock(mutex_);
    Model& half = halves_[plain_ ? 0 : index % 2];
    for (const Side side : kSides) {
      const uint64_t pixels = tally.pixels(side);
      if (pixels == 0) continue;
      side_of(half.rgb, side).resize(rgb_size(half));
      side_of(half.hue_saturation, side).resize(hue_saturation_size(half));
      tally.move_to(half, side, pixel_weight(weight, pixels));
    }
  }

  Model finish() && {
    if (plain_) {
      halves_[0].prior = textbook_prior(halves_[0]);
      return std::move(halves_[0]);
    }
    Model whole = halves_[0];
    add_counts(whole, halves_[1]);
    for (std::vector<uint64_t>* histogram : histograms_of(whole)) {
      for (uint64_t& count : *histogram) count = (count + kFixedPointOne - 1) / kFixedPointOne;
    }
    if (whole.rgb.skin.empty()) throw std::runtime_error("the training data holds no skin");
    choose_thresholds(whole, halves_);
    return whole;
  }

 private:
  [[nodiscard]] uint64_t pixel_weight(Weight weight, uint64_t pixels) const {
    if (plain_) return 1;
    return weight == Weight::kByImage ? kFixedPointOne * kPixelsPerImage / pixels : kFixedPointOne;
  }

  const bool plain_;
  std::mutex mutex_;
  std::array<Model, 2> halves_;
};

void count_dataset(Dataset& dataset, const TrainOptions& options, Halves& halves) {
  run_in_parallel("training", dataset.entries().size(), options.threads, [&]() -> Worker {
    return [&, tally = std::make_shared<Tally>(without_counts(options), options.plain)](size_t index) {
      Sample sample = dataset.read(index);
      if (options.ignore_backgrounds && !dataset.entries()[index].mask.empty()) {
        sample.labels.setTo(kUnlabelled, sample.labels == kNotSkin);
      }
      tally->count(sample);
      halves.take(*tally, index, Weight::kByImage);
    };
  });
  dataset.finish();
}

void count_examples(const TrainOptions& options, Halves& halves) {
  for (size_t index = 0; index < options.examples.size(); ++index) {
    Tally tally(without_counts(options), options.plain);
    tally.count(read_example(options.examples[index], options.selection));
    halves.take(tally, index, Weight::kByImage);
  }
}

void count_pixel_list(const std::filesystem::path& path, const TrainOptions& options, Halves& halves) {
  Tally tally(without_counts(options), options.plain);
  read_pixel_list(path, [&](const Sample& batch) {
    // Lists are often sorted, so the halves take alternate rows.
    for (int half = 0; half < 2; ++half) {
      const Sample part{batch.photo.reshape(0, 1), batch.labels.clone().reshape(0, 1)};
      for (int row = 1 - half; row < part.labels.cols; row += 2) part.labels.data[row] = kUnlabelled;
      tally.count(part);
      halves.take(tally, half, Weight::kByPixel);
    }
  });
}

}  // namespace

Model train(const TrainOptions& options) {
  Dataset dataset(options.data);
  const size_t images = dataset.entries().size() + options.examples.size();
  if (images == 0 && options.pixel_lists.empty()) {
    throw std::runtime_error("nothing to train on; pass --images with --masks, --set, --example or --pixels");
  }

  Halves halves(options);
  count_examples(options, halves);
  for (const std::filesystem::path& list : options.pixel_lists) count_pixel_list(list, options, halves);
  count_dataset(dataset, options, halves);

  Model model = std::move(halves).finish();
  if (model.rgb == Counts{}) throw std::runtime_error("the training data holds no labelled pixels");
  if (model.rgb.skin.empty()) {
    std::cerr << "note: the data holds no skin, so this model is only of use to merge\n";
  } else if (model.rgb.other.empty()) {
    std::cerr << "note: the data holds no non-skin, so this model serves method=backproject alone\n";
  }
  model.provenance[kRecipeKey] = options.plain ? kPlainRecipe : "equal weight per image";
  model.provenance[kImagesKey] = std::to_string(images);
  return model;
}

}  // namespace skin::tool
