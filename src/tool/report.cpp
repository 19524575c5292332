#include "tool/report.h"

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tool/names.h"

namespace skin::tool {
namespace {

// The probability between one 8-bit level and the next.
double threshold_above(int level) {
  return (level + 0.5) / 255;
}

Json with_rates(Json json, const Confusion& confusion) {
  json["detection_rate"] = confusion.detection_rate();
  json["false_positive_rate"] = confusion.false_positive_rate();
  json["precision"] = confusion.precision();
  json["f1"] = confusion.f1();
  return json;
}

Json settings_json(const DetectorOptions& detector) {
  const Settings& settings = detector.settings;
  return {{"model", detector.model.string()},
          {"method", name_of(detector.method, method_names())},
          {"threshold", settings.threshold},
          {"prior", settings.prior},
          {"context", settings.context},
          {"superpixels", name_of(settings.superpixels, superpixel_names())},
          {"superpixel_size", settings.superpixel_size},
          {"compactness", settings.compactness},
          {"iterations", settings.iterations},
          {"postprocess", settings.postprocess},
          {"smoothing", settings.smoothing},
          {"adapt", settings.adapt}};
}

std::string cell(double value, int width, int digits = 4) {
  std::ostringstream text;
  text << std::setw(width) << std::fixed << std::setprecision(digits);
  if (std::isnan(value)) {
    text << "-";
  } else {
    text << value;
  }
  return text.str();
}

}  // namespace

std::string report_json(const Evaluation& evaluation, const DetectorOptions& detector) {
  Json report = with_rates({{"settings", settings_json(detector)},
                            {"images", evaluation.images},
                            {"skin_pixels", evaluation.pooled.skin},
                            {"non_skin_pixels", evaluation.pooled.other}},
                           evaluation.pooled);
  report["f1_per_image"] = evaluation.f1_per_image;
  report["roc_area"] = evaluation.probabilities.roc_area();
  report["worst"] = Json::array();
  for (const auto& [image, confusion] : evaluation.worst) {
    report["worst"].push_back(
        with_rates({{"image", image.string()}, {"error_rate", confusion.error_rate()}}, confusion));
  }
  for (int level = 0; level < 255; ++level) {
    report["sweep"].push_back(
        with_rates({{"threshold", threshold_above(level)}}, evaluation.probabilities.above(level)));
  }
  return json_text(report);
}

std::string report_table(const Evaluation& evaluation) {
  const Confusion& pooled = evaluation.pooled;
  std::ostringstream table;
  table << "images             " << std::setw(8) << evaluation.images << "\n"
        << "detection rate     " << cell(pooled.detection_rate(), 8) << "\n"
        << "false-positive rate" << cell(pooled.false_positive_rate(), 8) << "\n"
        << "precision          " << cell(pooled.precision(), 8) << "\n"
        << "F1, pooled         " << cell(pooled.f1(), 8) << "\n"
        << "F1, per image      " << cell(evaluation.f1_per_image, 8) << "\n"
        << "ROC area           " << cell(evaluation.probabilities.roc_area(), 8) << "\n";

  table << "\nthreshold  detection  false pos.  precision      F1   (before post-processing)\n";
  for (int tenths = 1; tenths < 10; ++tenths) {
    const int level = (tenths * 255 - 1) / 10;
    const Confusion row = evaluation.probabilities.above(level);
    table << cell(threshold_above(level), 9, 2) << cell(row.detection_rate(), 11)
          << cell(row.false_positive_rate(), 12) << cell(row.precision(), 11) << cell(row.f1(), 8) << "\n";
  }

  if (!evaluation.worst.empty()) table << "\nwrong pixels  worst images\n";
  for (const auto& [image, confusion] : evaluation.worst) {
    table << cell(confusion.error_rate(), 12) << "  " << printable(image) << "\n";
  }
  return table.str();
}

}  // namespace skin::tool
