#include "tool/evaluate.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <opencv2/core.hpp>

#include "model/files.h"
#include "tool/parallel.h"

namespace skin::tool {
namespace {

// The photo, and beside it the same with false positives in red, misses in blue and hits in green.
cv::Mat draw_errors(const Sample& sample, const cv::Mat& found) {
  cv::Mat tint = cv::Mat::zeros(sample.photo.size(), CV_8UC3);
  tint.setTo(cv::Scalar(0, 0, 255), found & (sample.labels == kNotSkin));
  tint.setTo(cv::Scalar(255, 64, 0), ~found & (sample.labels == kSkin));
  tint.setTo(cv::Scalar(0, 160, 0), found & (sample.labels == kSkin));
  cv::Mat both;
  cv::hconcat(sample.photo, 0.4 * sample.photo + 0.6 * tint, both);
  return both;
}

double mean_f1(const std::vector<Entry>& entries, const std::vector<Confusion>& results) {
  double sum = 0;
  int count = 0;
  for (size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].mask.empty()) continue;
    if (results[index].skin > 0) sum += results[index].f1();
    ++count;
  }
  return count == 0 ? NAN : sum / count;
}

std::vector<size_t> worst_first(const std::vector<Confusion>& results, size_t count) {
  std::vector<size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) { return results[index].error_rate(); });
  order.resize(std::min(count, order.size()));
  return order;
}

}  // namespace

Evaluation evaluate(const EvaluateOptions& options) {
  Segmenter illustrator(options.detector);
  Dataset dataset(options.data);
  const std::vector<Entry>& entries = dataset.entries();
  if (entries.empty())
    throw std::runtime_error("nothing to evaluate; pass --images with --masks, --set or --negatives");

  Evaluation evaluation;
  std::vector<Confusion> results(entries.size());
  std::mutex mutex;
  run_in_parallel("evaluating", entries.size(), options.threads, [&]() -> Worker {
    return [&, segmenter = std::make_shared<Segmenter>(options.detector)](size_t index) {
      const Sample sample = dataset.read(index);
      const auto count_levels = [&](Output output) {
        return naming_file(entries[index].image,
                           [&] { return LevelCounts(segmenter->run(sample.photo, output), sample.labels); });
      };
      results[index] = count_levels(Output::kMask).above(0);
      const LevelCounts probabilities = count_levels(Output::kProbability);
      const std::lock_guard lock(mutex);
      evaluation.probabilities += probabilities;
      evaluation.pooled += results[index];
    };
  });
  dataset.finish();
  evaluation.images = entries.size();
  evaluation.f1_per_image = mean_f1(entries, results);

  for (const size_t index : worst_first(results, options.worst_count)) {
    evaluation.worst.push_back({entries[index].image, results[index]});
    if (options.worst_folder.empty()) continue;
    const Sample sample = dataset.read(index);
    const std::string name =
        std::to_string(evaluation.worst.size()) + "-" + entries[index].image.stem().string();
    std::filesystem::create_directories(options.worst_folder);
    write_output(options.worst_folder / (name + ".png"),
                 encode_png(draw_errors(sample, illustrator.run(sample.photo, Output::kMask))));
  }
  return evaluation;
}

}  // namespace skin::tool
