#include "filter.h"

#include <utility>

#include "caps.h"
#include "errors.h"
#include "metas.h"
#include "report.h"

namespace gstskin {

void Filter::get_property(const Property& property, GValue* value) const {
  const std::lock_guard lock(mutex_);
  property.get(properties_, value);
}

void Filter::set_property(const Property& property, const GValue* value) {
  // Controlled properties are set on the streaming thread, which must not wait for a model to load.
  std::unique_lock in_order(setter_mutex_, std::defer_lock);
  if (property.effect != Effect::kNone) in_order.lock();

  std::unique_lock lock(mutex_);
  property.set(properties_, value);
  if (property.effect == Effect::kCalibrate) pending_sample_ = properties_.calibration_rect;
  const Properties now = properties_;
  lock.unlock();

  if (property.effect == Effect::kLoadModel) classifier_.choose_model(now.model);
  if (property.effect == Effect::kChangeMethod) classifier_.choose_method(now.method);
}

// While a change of output is pending, neighbours may already be negotiating for it, so offer both.
Owned<GstCaps> Filter::transform_caps(GstPadDirection direction, const GstCaps* caps) const {
  const auto [wanted, in_use] = outputs();
  Owned<GstCaps> result = opposite_caps(direction, caps, wanted);
  if (in_use && *in_use != wanted) {
    result.reset(gst_caps_merge(result.release(), opposite_caps(direction, caps, *in_use).release()));
  }
  return result;
}

bool Filter::uses_stock_rule() const {
  const std::lock_guard lock(mutex_);
  return skin::is_fixed_rule(properties_.method);
}

void Filter::start() {
  forget_output();
  classifier_.open();
}

void Filter::stop() {
  classifier_.close();
  detector_.release();
  meta_masks_.close();
  forget_output();
}

void Filter::forget_output() {
  gst_base_transform_set_passthrough(element_, FALSE);
  const std::lock_guard lock(mutex_);
  output_in_use_.reset();
}

void Filter::follow_output_property(const GstCaps* input) {
  const auto [wanted, in_use] = outputs();
  if (wanted == in_use) return;
  if (in_use && !downstream_takes(input, wanted)) {
    withdraw_output(wanted);
    throw StreamError("Downstream accepts no format for the new output, so the old output stays");
  }
  use_output(wanted);
  // In passthrough, upstream allocates from downstream's pool; otherwise we do.
  if (in_use && (in_use == skin::Output::kPassthrough || wanted == skin::Output::kPassthrough)) {
    gst_base_transform_reconfigure_sink(element_);
  }
}

Owned<GstCaps> Filter::fixate_output_caps(const GstCaps* input, const GstCaps* allowed) const {
  const auto [wanted, in_use] = outputs();
  return best_output_caps(input, allowed, in_use.value_or(wanted));
}

void Filter::set_caps(const GstCaps* input, const GstCaps* output) {
  const VideoFormat input_format = parse_video_format(input);
  const VideoFormat output_format = parse_video_format(output);
  classifier_.set_colorimetry(input_format.pixels.colorimetry);
  input_format_ = input_format;
  output_format_ = output_format;
}

bool Filter::keeps_meta(const GstMeta* meta, GstBuffer* input) const {
  return holds_for_output(meta, input, input_format_.info);
}

bool Filter::attaches_metas() const {
  const std::lock_guard lock(mutex_);
  return properties_.regions != skin::Regions::kNone;
}

void Filter::process(GstBuffer* input, GstBuffer* output) {
  std::unique_lock lock(mutex_);
  skin::Settings settings = static_cast<const skin::Settings&>(properties_);
  settings.output = output_in_use_.value();
  const int delta_qp = properties_.delta_qp;
  const std::optional<skin::Rect> sample = std::exchange(pending_sample_, std::nullopt);
  lock.unlock();
  // The property may have been set since attaches_metas() was asked. Then it starts with the next frame.
  if (!output && !gst_buffer_is_writable(input)) settings.regions = skin::Regions::kNone;

  const skin::Point origin = picture_origin(input, input_format_.info);
  const skin::Findings findings = detect(input, output, settings, {sample, upstream_faces(input, origin)});

  if (output) rebase_regions(output, origin);
  if (settings.regions != skin::Regions::kNone) {
    const auto shown =
        settings.regions == skin::Regions::kHands ? skin::RegionType::kHand : skin::RegionType::kSkin;
    attach_metas(output ? output : input,
                 {findings.regions, detector_.mask(), shown, output ? skin::Point{} : origin, delta_qp},
                 meta_masks_);
  }
  if (settings.post_messages) post_findings(GST_ELEMENT(element_), element_->segment, input, findings);
}

skin::Findings Filter::detect(GstBuffer* input, GstBuffer* output, const skin::Settings& settings,
                              const skin::Hints& hints) {
  const MappedFrame frame(input, input_format_, GST_MAP_READ);
  std::optional<MappedFrame> drawn;
  if (output) drawn.emplace(output, output_format_, GST_MAP_WRITE);
  return detector_.process(frame.view(), classifier_.get(), settings, hints,
                           drawn ? drawn->view() : skin::Frame{});
}

Filter::Outputs Filter::outputs() const {
  const std::lock_guard lock(mutex_);
  return {properties_.output, output_in_use_};
}

bool Filter::downstream_takes(const GstCaps* input, skin::Output output) const {
  const Owned<GstCaps> offered = opposite_caps(GST_PAD_SINK, input, output);
  const Owned<GstCaps> taken(gst_pad_peer_query_caps(element_->srcpad, offered.get()));
  return gst_caps_can_intersect(offered.get(), taken.get());
}

// The base class renegotiates before it takes the next buffer.
void Filter::use_output(skin::Output output) {
  {
    const std::lock_guard lock(mutex_);
    output_in_use_ = output;
  }
  gst_base_transform_set_passthrough(element_, output == skin::Output::kPassthrough);
  gst_base_transform_reconfigure_src(element_);
}

void Filter::withdraw_output(skin::Output refused) {
  {
    const std::lock_guard lock(mutex_);
    if (properties_.output != refused) return;
    properties_.output = output_in_use_.value();
  }
  g_object_notify(G_OBJECT(element_), "output");
}

}  // namespace gstskin
