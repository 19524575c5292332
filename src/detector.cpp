#include "detector.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "clean/hysteresis.h"
#include "clean/morphology.h"
#include "clean/motion.h"
#include "context/context_field.h"
#include "decide/decide.h"
#include "decide/mask_field.h"
#include "decide/rule.h"
#include "group/slic.h"
#include "group/slico.h"
#include "render/render.h"
#include "score/adaptation.h"
#include "score/colour_field.h"
#include "score/score_kernels.h"

namespace skin {
namespace {

constexpr int kLongestSide = 32768;
constexpr int kMostThreads = 64;
constexpr int kMotionPixels = 18432;           // the thumbnail's, when only smoothing needs one
constexpr uint32_t kBorderColor = 0xff00a0ff;  // shows on black, white and skin

// What `smoothing` comes to: the share of its last value that a still cell of the context prior keeps,
// and how far past the cut a still pixel must score to change.
float inertia_for(double smoothing) {
  return static_cast<float>(0.95 * std::sqrt(smoothing));
}

float margin_for(double smoothing, bool with_context) {
  return static_cast<float>(smoothing * (with_context ? 2.0 : 1.0));
}

// One frame's scores, and the rule that they are held to.
struct Scores {
  const ScoreField* field;
  float shift;
  float cut;
};

}  // namespace

class Detector::Stages {
 public:
  void process(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
               const Settings& settings, const Hints& hints, const Frame& out);
  void restart() { motion_.restart(); }

 private:
  void use_threads(int wanted);
  const Grid<float>* watch(const Frame& frame, bool with_context, bool smooth);
  void apply_fixed_rule(const Frame& frame, const std::shared_ptr<const Classifier>& classifier);
  Grouping* choose_grouping(Size size, const Settings& settings);
  void steady(const Scores& scores, float margin, const Grid<float>* stillness);
  void render(const Frame& frame, const Scores& scores, const Settings& settings, const Frame& out);

  std::optional<Workers> workers_;
  Thumbnail thumbnail_;
  Motion motion_;
  Adaptation adaptation_;
  Context context_;
  Slic slic_;
  Slico slico_;
  ColourDecider colour_decider_;
  ColourDecider hue_decider_;
  BitMask mask_;
  BitMask scratch_;

  // The last frame's decision, and what it was made with.
  BitMask previous_;
  std::optional<float> previous_cut_;
  std::shared_ptr<const Classifier> previous_classifier_;
};

void Detector::Stages::process(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                               const Settings& settings, const Hints& hints, const Frame& out) {
  if (std::max(frame.size.width, frame.size.height) > kLongestSide) {
    throw std::invalid_argument("a frame's sides can be at most " + std::to_string(kLongestSide) + " pixels");
  }
  if (settings.output == Output::kPassthrough) {
    if (hints.skin_sample) adaptation_.calibrate_on(frame, *hints.skin_sample);
    return restart();
  }
  use_threads(settings.threads);
  const bool fixed_rule = classifier->is_fixed_rule();
  const bool with_context = settings.context && classifier->network() != nullptr;
  const Rule rule(*classifier, settings, with_context);

  // View. The past is no guide once the model or the calibration changes.
  if (std::exchange(previous_classifier_, classifier) != classifier || hints.skin_sample) restart();
  const Grid<float>* stillness = watch(frame, with_context, settings.smoothing > 0 && !fixed_rule);

  // Score
  if (hints.skin_sample) adaptation_.calibrate_on(frame, *hints.skin_sample);
  if (!settings.adapt) adaptation_.forget_faces();
  if (settings.adapt) adaptation_.learn_from(frame, points_on_faces(hints.faces, frame.size));
  const std::optional<Calibration> learned = adaptation_.calibration(*classifier);
  const Calibration* calibration = learned ? &*learned : nullptr;

  const ColourField colour(frame, *classifier, calibration);
  Scores scores{&colour, rule.shift, rule.cut};
  std::optional<ContextField> in_context;
  if (with_context) {
    context_.update(thumbnail_, classifier, calibration, stillness, inertia_for(settings.smoothing),
                    *workers_);
    scores.field = &in_context.emplace(colour, context_);
    if (settings.adapt && hints.faces.empty())
      adaptation_.learn_from(frame, context_.points_on_heads(frame.size));
  }
  std::optional<MaskField> by_rule;
  if (fixed_rule) {
    apply_fixed_rule(frame, classifier);
    scores.field = &by_rule.emplace(mask_);
  }

  // Group
  std::optional<GroupedField> grouped;
  Grouping* grouping = choose_grouping(frame.size, settings);
  if (grouping != nullptr) {
    grouping->group(frame, *scores.field, scores.shift, settings, *workers_);
    scores = {&grouped.emplace(frame.size, *grouping), 0, rule.threshold};
  }

  // Decide and clean
  if (settings.output == Output::kProbability) {
    previous_cut_.reset();
  } else {
    if (scores.field == &colour && calibration == nullptr) {
      colour_decider_.decide(frame, classifier, scores.cut, mask_, *workers_);
    } else if (!fixed_rule || grouped) {
      decide(*scores.field, scores.cut, mask_, *workers_);
    }
    steady(scores, fixed_rule ? 0 : margin_for(settings.smoothing, with_context), stillness);
    if (settings.postprocess) open_and_close(mask_, scratch_);
  }

  // Render
  render(frame, scores, settings, out);
  if (grouping != nullptr && settings.show_superpixels) {
    find_borders(*grouping, frame.size, scratch_);
    draw_overlay(out, scratch_, kBorderColor, out, *workers_);
  }
}

void Detector::Stages::use_threads(int wanted) {
  const int threads = std::clamp(wanted > 0 ? wanted : static_cast<int>(std::thread::hardware_concurrency()),
                                 1, kMostThreads);
  if (!workers_ || workers_->size() != threads) workers_.emplace(threads);
}

// Returns each cell's stillness, or null if this frame stands alone.
const Grid<float>* Detector::Stages::watch(const Frame& frame, bool with_context, bool smooth) {
  if (with_context || smooth)
    thumbnail_.shrink(frame, with_context ? kContextPixels : kMotionPixels, *workers_);
  if (smooth) return motion_.measure(thumbnail_);
  motion_.restart();
  return nullptr;
}

void Detector::Stages::apply_fixed_rule(const Frame& frame,
                                        const std::shared_ptr<const Classifier>& classifier) {
  if (classifier->method() == Method::kRgb)
    return colour_decider_.decide(frame, classifier, kOnlyHueFits, mask_, *workers_);
  hue_decider_.decide(frame, classifier, kRuleFails, mask_, *workers_);
  erode(mask_, scratch_);
  colour_decider_.decide(frame, classifier, kOnlyHueFits, mask_, *workers_);
  intersect(mask_, scratch_);
}

Grouping* Detector::Stages::choose_grouping(Size size, const Settings& settings) {
  if (settings.superpixels == Superpixels::kNone) return nullptr;
  if (settings.superpixels == Superpixels::kSlico && Slico::can_group(size, settings)) return &slico_;
  return &slic_;
}

void Detector::Stages::steady(const Scores& scores, float margin, const Grid<float>* stillness) {
  // A new threshold or prior must show at once, even on a still scene.
  if (stillness != nullptr && previous_cut_ == scores.cut && previous_.size() == mask_.size()) {
    hold_steady(*scores.field, scores.cut, margin, *stillness, previous_, mask_, *workers_);
  }
  previous_cut_.reset();
  if (margin == 0) return;
  previous_ = mask_;
  previous_cut_ = scores.cut;
}

void Detector::Stages::render(const Frame& frame, const Scores& scores, const Settings& settings,
                              const Frame& out) {
  switch (settings.output) {
    case Output::kMask:
      return draw_mask(mask_, out, *workers_);
    case Output::kProbability:
      return draw_probability(*scores.field, scores.shift, out, *workers_);
    case Output::kOverlay:
      return draw_overlay(frame, mask_, settings.overlay_color, out, *workers_);
    case Output::kCutout:
      return draw_cutout(frame, mask_, out, *workers_);
    case Output::kAlpha:
      return draw_alpha(frame, mask_, out, *workers_);
    case Output::kPassthrough:
      return;
  }
}

Detector::Detector() : stages_(std::make_unique<Stages>()) {}

Detector::~Detector() = default;

void Detector::process(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                       const Settings& settings, const Hints& hints, const Frame& out) {
  stages_->process(frame, classifier, settings, hints, out);
}

void Detector::restart() {
  stages_->restart();
}

}  // namespace skin
