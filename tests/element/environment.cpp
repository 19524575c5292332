#include <gtest/gtest.h>

#include "pipeline.h"

namespace {

class GStreamer : public testing::Environment {
  void SetUp() override { test::init_gstreamer(); }
};

const testing::Environment* const kEnvironment = testing::AddGlobalTestEnvironment(new GStreamer);

}  // namespace
