#include "pool.h"

#include <stdexcept>

namespace gstskin {

Owned<GstBuffer> FramePool::acquire(const GstVideoInfo& info) {
  if (!pool_ || !gst_video_info_is_equal(&info, &info_)) {
    close();
    info_ = info;
    pool_.reset(gst_video_buffer_pool_new());
    GstStructure* config = gst_buffer_pool_get_config(pool_.get());
    gst_buffer_pool_config_set_params(config, Owned<GstCaps>(gst_video_info_to_caps(&info)).get(), info.size,
                                      0, 0);
    gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_VIDEO_META);
    if (gst_buffer_pool_set_config(pool_.get(), config)) gst_buffer_pool_set_active(pool_.get(), TRUE);
  }
  GstBuffer* buffer = nullptr;
  if (gst_buffer_pool_acquire_buffer(pool_.get(), &buffer, nullptr) != GST_FLOW_OK) {
    throw std::runtime_error("Cannot allocate a buffer for a mask");
  }
  return Owned<GstBuffer>(buffer);
}

void FramePool::close() {
  if (pool_) gst_buffer_pool_set_active(pool_.get(), FALSE);
  pool_.reset();
}

}  // namespace gstskin
