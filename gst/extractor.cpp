#include "extractor.h"

#include <algorithm>

#include "errors.h"
#include "metas.h"
#include "report.h"
#include "util/mask_bytes.h"

namespace gstskin {

const std::vector<Extractor::Property>& Extractor::property_table() {
  using P = Properties;
  using Bind = Binder<P>;
  static const std::vector<Property> table = {
      Bind::real(&P::depth_scale, 0.001, 1000,
                 {"depth-scale", "Depth scale", "Millimetres per unit of depth"}),
      Bind::integer(&P::min_depth, 0, G_MAXINT,
                    {"min-depth", "Minimum depth", "Nothing nearer is a hand, in millimetres"}),
      Bind::integer(&P::max_depth, 0, G_MAXINT,
                    {"max-depth", "Maximum depth", "Nothing further is a hand, in millimetres"}),
      Bind::integer(&P::depth_range, 0, G_MAXINT,
                    {"depth-range", "Depth range", "Millimetres to keep behind a hand's nearest part"}),
      Bind::flag(&P::cut_forearm,
                 {"cut-forearm", "Cut forearm", "Cut off a bare forearm that lies within depth-range"}),
      Bind::integer(&P::max_hands, 1, kMostRegions,
                    {"max-hands", "Maximum hands",
                     "How many to keep, nearest first; all but the first skip face regions"}),
      Bind::real(&P::min_region_area, 0, 1, kMinRegionArea),
      Bind::flag(&P::post_messages, kPostMessages),
      Bind::integer(&P::delta_qp, -kMostDeltaQp, kMostDeltaQp, kDeltaQp),
  };
  return table;
}

void Extractor::get_property(const Property& property, GValue* value) const {
  property.get(properties(), value);
}

void Extractor::set_property(const Property& property, const GValue* value) {
  const std::lock_guard lock(mutex_);
  property.set(properties_, value);
}

void Extractor::flush() {
  catch_up_time_ = 0;
  depth_.forget();
  hands_.restart();
}

void Extractor::stop() {
  flush();
  mask_format_.reset();
  outputs_.close();
  meta_masks_.close();
}

void Extractor::set_caps(const GstAggregatorPad* pad, GstCaps* caps) {
  if (is_mask_pad(pad)) {
    mask_format_ = parse_video_format(caps);
    gst_aggregator_set_src_caps(element_, caps);
  } else {
    depth_.set_format(parse_video_format(caps));
    gst_aggregator_set_latency(element_, depth_.latency(), depth_.latency());
  }
}

// The output keeps the mask's timestamps, so it needs the mask's segment.
void Extractor::set_mask_segment(const GstSegment& segment) {
  if (segment.format == GST_FORMAT_TIME) gst_aggregator_update_segment(element_, &segment);
  hands_.restart();
}

// In a live pipeline, a mask waits for depth until this time plus the latency, and the end does not wait.
GstClockTime Extractor::next_time() const {
  return gst_aggregator_pad_is_eos(mask_pad_) ? 0 : std::max(Head(mask_pad_).time, catch_up_time_);
}

GstFlowReturn Extractor::aggregate(bool timeout) {
  const Head head(mask_pad_);
  GstBuffer* mask = head.buffer.get();
  if (!mask) return gst_aggregator_pad_is_eos(mask_pad_) ? GST_FLOW_EOS : GST_AGGREGATOR_FLOW_NEED_DATA;

  const GstClockTime duration = duration_of(mask, mask_format_.value_or(VideoFormat()).info);
  const uint64_t popped = depth_.frames_popped();
  const std::optional<DepthQueue::Frame> depth = depth_.frame_for(head.time, duration, !timeout);
  if (!depth) {
    if (depth_.frames_popped() != popped) let_depth_catch_up();
    return GST_AGGREGATOR_FLOW_NEED_DATA;
  }
  gst_aggregator_selected_samples(element_, GST_BUFFER_PTS(mask), GST_BUFFER_DTS(mask),
                                  GST_BUFFER_DURATION(mask), nullptr);
  gst_aggregator_pad_drop_buffer(mask_pad_);
  if (head.is_gap()) return fill_gap(mask);
  if (!mask_format_) return GST_FLOW_NOT_NEGOTIATED;

  sync_controlled_properties(GST_ELEMENT(element_), mask_pad_->segment, mask);
  const Properties now = properties();
  const skin::Findings findings = extract(mask, *depth, now);
  Owned<GstBuffer> output = draw(mask, findings, now.delta_qp);
  if (now.post_messages) post_findings(GST_ELEMENT(element_), mask_pad_->segment, mask, findings);
  return gst_aggregator_finish_buffer(element_, output.release());
}

// A live pad holds only two frames, so behind a late mask more depth may be waiting to come in.
void Extractor::let_depth_catch_up() {
  constexpr GstClockTime kPatience = 10 * GST_MSECOND;
  const GstClockTime now = gst_element_get_current_running_time(GST_ELEMENT(element_));
  const GstClockTime latency = gst_aggregator_get_latency(element_);
  if (GST_CLOCK_TIME_IS_VALID(now) && GST_CLOCK_TIME_IS_VALID(latency))
    catch_up_time_ = std::max(now + kPatience, latency) - latency;
}

Extractor::Properties Extractor::properties() const {
  const std::lock_guard lock(mutex_);
  return properties_;
}

skin::Findings Extractor::extract(GstBuffer* mask, const DepthQueue::Frame& depth,
                                  const Properties& properties) {
  const MappedFrame skin(mask, *mask_format_, GST_MAP_READ);
  const std::vector<skin::Rect> faces = upstream_faces(mask, picture_origin(mask, mask_format_->info));
  if (!depth.buffer) return hands_.process(skin.view(), std::nullopt, faces, properties);

  if (!depth.format.info.finfo) throw StreamError("Depth came before its caps");
  const MappedFrame distances(depth.buffer.get(), depth.format, GST_MAP_READ);
  const bool big_endian = GST_VIDEO_INFO_FORMAT(&depth.format.info) == GST_VIDEO_FORMAT_GRAY16_BE;
  return hands_.process(skin.view(), skin::DepthFrame{distances.view(), big_endian}, faces, properties);
}

Owned<GstBuffer> Extractor::draw(GstBuffer* mask, const skin::Findings& findings, int delta_qp) {
  Owned<GstBuffer> output = start_output(mask);
  skin::unpack_mask(hands_.mask(), 255, MappedFrame(output.get(), *mask_format_, GST_MAP_WRITE).view());
  copy_faces(mask, output.get());
  rebase_regions(output.get(), picture_origin(mask, mask_format_->info));
  attach_metas(output.get(), {findings.regions, hands_.mask(), skin::RegionType::kHand, {}, delta_qp},
               meta_masks_);
  return output;
}

Owned<GstBuffer> Extractor::start_output(GstBuffer* mask) {
  Owned<GstBuffer> output = outputs_.acquire(mask_format_->info);
  gst_buffer_copy_into(output.get(), mask,
                       static_cast<GstBufferCopyFlags>(GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS), 0,
                       -1);
  return output;
}

// The base class sends its segment only with a buffer, so a gap goes on as an empty mask.
GstFlowReturn Extractor::fill_gap(GstBuffer* gap) {
  if (!mask_format_) return GST_FLOW_OK;
  Owned<GstBuffer> output = start_output(gap);
  gst_buffer_memset(output.get(), 0, 0, gst_buffer_get_size(output.get()));
  return gst_aggregator_finish_buffer(element_, output.release());
}

}  // namespace gstskin
