// A frame goes one way: view, score, group, decide, clean, regions, render.
#include "detector.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <utility>

#include "clean/debounce.h"
#include "context/context_field.h"
#include "decide/colour_decider.h"
#include "decide/decide.h"
#include "decide/fixed_rule.h"
#include "decide/mask_field.h"
#include "decide/rule.h"
#include "group/grouping.h"
#include "model/model_file.h"
#include "regions/region_finder.h"
#include "render/annotations.h"
#include "render/render.h"
#include "score/adaptation.h"
#include "score/colour_field.h"
#include "util/morphology.h"
#include "view/limits.h"
#include "view/motion.h"

namespace skin {
namespace {

constexpr int kMostThreads = 64;

// What is known about the frame in hand. Each stage adds to it.
struct Pass {
  const Frame& frame;
  const std::shared_ptr<const Classifier>& classifier;
  const Settings& settings;
  const Hints& hints;

  bool reports = settings.regions != Regions::kNone || settings.post_messages;
  bool needs_mask = settings.output != Output::kProbability || reports;
  bool with_context = settings.context && classifier->rgb().network() != nullptr;
  bool adapt = settings.adapt && !classifier->is_fixed_rule();
  bool runs_network = with_context || adapt || settings.regions == Regions::kHands;
  bool smooth = settings.smoothing > 0 && !classifier->is_fixed_rule() && (needs_mask || runs_network);
  Rule rule{*classifier, settings, with_context};

  const Stillness* stillness = nullptr;  // null if this frame stands alone
  std::optional<Calibration> calibration{};
  const BitMask* rule_mask = nullptr;  // with a fixed rule

  // Each field that exists builds on the one before, and `field` is the last.
  std::optional<ColourField> by_colour{};
  std::optional<ContextField> in_context{};
  std::optional<MaskField> by_rule{};
  std::optional<GroupedField> grouped{};
  const ScoreField* field = nullptr;
};

// The past is no guide once any of this changes.
struct Basis {
  std::shared_ptr<const Classifier> classifier;
  bool with_context = false;
  bool adapt = false;
  bool runs_network = false;
  bool operator==(const Basis&) const = default;
};

// The thumbnail's, when only smoothing needs one.
int motion_pixels(Size frame) {
  return std::min(18432, divide_up(frame.width * frame.height, 24));
}

bool decide_alike(const Settings& first, const Settings& second) {
  const auto deciding = [](const Settings& s) {
    return std::tie(s.threshold, s.prior, s.superpixels, s.superpixel_size, s.compactness, s.iterations,
                    s.smoothing);
  };
  return deciding(first) == deciding(second);
}

}  // namespace

class Detector::Stages {
 public:
  Findings process(Pass& pass, const Frame& out);
  [[nodiscard]] const BitMask& mask() const { return mask_; }
  void restart();
  void inherit(Stages& other);

 private:
  void use_threads(int wanted);
  void view(Pass& pass);
  void score(Pass& pass);
  void run_network(const Pass& pass);
  void group(Pass& pass);
  void decide(const Pass& pass);
  void clean(const Pass& pass);
  void render(const Pass& pass, const Frame& out);

  std::unique_ptr<Workers> workers_;
  Settings last_settings_;
  Basis last_basis_;
  std::shared_ptr<const Classifier> default_classifier_;
  Thumbnail thumbnail_;
  Motion motion_;
  Adaptation adaptation_;
  Context context_;
  PriorMap prior_map_;
  Grouping grouping_;
  FixedRule fixed_rule_;
  ColourDecider colour_decider_;
  Debounce debounce_;
  RegionFinder region_finder_;
  BitMask mask_;
  BitMask scratch_;
};

Findings Detector::Stages::process(Pass& pass, const Frame& out) {
  const Settings& settings = pass.settings;
  if (pass.hints.skin_sample) adaptation_.calibrate_on(pass.frame, *pass.hints.skin_sample);
  if (settings.output == Output::kPassthrough && !pass.reports) {
    restart();
    return {};
  }

  use_threads(settings.threads);
  view(pass);
  score(pass);
  group(pass);
  if (pass.needs_mask) {
    decide(pass);
    clean(pass);
  } else {
    debounce_.restart();
  }
  if (settings.regions != last_settings_.regions) region_finder_.restart();
  last_settings_ = settings;
  Findings findings;
  if (pass.reports) {
    findings = region_finder_.find({*pass.field, pass.rule.shift, context_.cells(), pass.with_context,
                                    pass.hints.faces, pass.stillness != nullptr},
                                   settings, mask_);
  }
  if (settings.output == Output::kPassthrough) return findings;
  render(pass, out);
  if (settings.show_superpixels && pass.grouped) draw_borders(grouping_.map(), out, scratch_, *workers_);
  if (settings.show_regions) draw_boxes(findings.regions, out, scratch_, *workers_);
  return findings;
}

void Detector::Stages::restart() {
  motion_.restart();
  region_finder_.restart();
}

void Detector::Stages::inherit(Stages& other) {
  last_basis_ = other.last_basis_;
  adaptation_ = other.adaptation_;
  region_finder_.tracker() = std::move(other.region_finder_.tracker());
}

void Detector::Stages::use_threads(int wanted) {
  const int cores = wanted > 0 ? wanted : static_cast<int>(std::thread::hardware_concurrency());
  const int threads = std::clamp(cores, 1, kMostThreads);
  if (!workers_ || workers_->size() != threads) workers_ = std::make_unique<Workers>(threads);
}

void Detector::Stages::view(Pass& pass) {
  const Basis basis{pass.classifier, pass.with_context, pass.adapt, pass.runs_network};
  if (std::exchange(last_basis_, basis) != basis || !pass.smooth || pass.hints.skin_sample) motion_.restart();
  if (pass.runs_network || pass.smooth) {
    thumbnail_.shrink(pass.frame, pass.runs_network ? kContextPixels : motion_pixels(pass.frame.size),
                      *workers_);
  }
  if (pass.smooth) pass.stillness = motion_.measure(thumbnail_);
}

void Detector::Stages::score(Pass& pass) {
  if (pass.adapt) {
    adaptation_.learn_from(pass.frame, points_on_faces(pass.hints.faces, pass.frame.size));
  } else {
    adaptation_.forget_faces();
  }
  if (!pass.classifier->is_fixed_rule()) pass.calibration = adaptation_.calibration(*pass.classifier);
  if (pass.runs_network) run_network(pass);

  if (pass.classifier->is_fixed_rule()) {
    pass.rule_mask = &fixed_rule_.apply(pass.frame, pass.classifier, *workers_);
    pass.field = &pass.by_rule.emplace(*pass.rule_mask);
  } else {
    pass.field = &pass.by_colour.emplace(pass.frame, *pass.classifier,
                                         pass.calibration ? &*pass.calibration : nullptr);
  }
  if (pass.with_context) {
    prior_map_.lay(context_.cells(), pass.frame.size);
    pass.field = &pass.in_context.emplace(*pass.field, context_, prior_map_);
  }
}

// For a mask made without a context prior, the default model's still says where heads and hands are.
void Detector::Stages::run_network(const Pass& pass) {
  if (!pass.with_context && !default_classifier_)
    default_classifier_ = compile_classifier(default_model(), Method::kBayes, {});
  context_.update(
      {thumbnail_, pass.calibration ? &*pass.calibration : nullptr, pass.stillness, pass.settings.smoothing},
      pass.with_context ? pass.classifier : default_classifier_, *workers_);
  if (pass.adapt && pass.hints.faces.empty())
    adaptation_.learn_from(pass.frame, context_.points_on_heads(pass.frame.size));
}

void Detector::Stages::group(Pass& pass) {
  if (pass.settings.superpixels == Superpixels::kNone) return;
  grouping_.group(pass.frame, *pass.field, pass.rule.shift, pass.settings, *workers_);
  pass.field = &pass.grouped.emplace(pass.frame.size, grouping_);
  // The superpixels' scores have the prior in them.
  pass.rule.shift = 0;
  pass.rule.cut = pass.rule.threshold;
}

void Detector::Stages::decide(const Pass& pass) {
  if (pass.grouped || pass.in_context || pass.calibration) {
    skin::decide(*pass.field, to_score(pass.rule.cut), mask_, *workers_);
  } else if (pass.by_rule) {
    mask_ = *pass.rule_mask;
  } else {
    colour_decider_.decide(pass.frame, pass.classifier, {{{pass.rule.cut, mask_}}}, *workers_);
  }
}

void Detector::Stages::clean(const Pass& pass) {
  // A new setting must show at once, even on a still scene.
  if (!decide_alike(last_settings_, pass.settings)) debounce_.restart();
  if (pass.smooth) {
    const int frames =
        1 + static_cast<int>(std::lround(pass.settings.smoothing * (Debounce::kMostFrames - 1)));
    debounce_.hold_steady(pass.stillness, frames, mask_, *workers_);
  }
  if (pass.settings.postprocess) open_and_close(mask_, scratch_, *workers_);
}

void Detector::Stages::render(const Pass& pass, const Frame& out) {
  switch (pass.settings.output) {
    case Output::kMask:
      return draw_mask(mask_, out, *workers_);
    case Output::kProbability:
      if (pass.settings.regions == Regions::kHands)
        return draw_probability(MaskField(mask_, pass.field), pass.rule.shift, out, *workers_);
      if (pass.by_rule && !pass.grouped) return draw_mask(*pass.rule_mask, out, *workers_);
      return draw_probability(*pass.field, pass.rule.shift, out, *workers_);
    case Output::kOverlay:
      return draw_overlay(pass.frame, mask_, pass.settings.overlay_color, out, *workers_);
    case Output::kCutout:
      return draw_cutout(pass.frame, mask_, out, *workers_);
    case Output::kAlpha:
      return draw_alpha(pass.frame, mask_, out, *workers_);
    case Output::kPassthrough:
      return;
  }
}

Detector::Detector() : stages_(std::make_unique<Stages>()) {}

Detector::~Detector() = default;

Findings Detector::process(const Frame& frame, const std::shared_ptr<const Classifier>& classifier,
                           const Settings& settings, const Hints& hints, const Frame& out) {
  if (const auto problem = problem_with(frame.size)) throw std::invalid_argument(*problem);
  Pass pass{frame, classifier, settings, hints};
  return stages_->process(pass, out);
}

const BitMask& Detector::mask() const {
  return stages_->mask();
}

void Detector::restart() {
  stages_->restart();
}

void Detector::release() {
  restart();
  auto fresh = std::make_unique<Stages>();
  fresh->inherit(*stages_);
  stages_ = std::move(fresh);
}

}  // namespace skin
