// A program of its own, because it stands in for the C library's allocator.
#include <gtest/gtest.h>

#include <atomic>
#include <cerrno>

#include "harness.h"
#include "pipeline.h"

namespace {

constexpr int kWidth = 1280;
constexpr int kHeight = 720;
constexpr size_t kLarge = kWidth * kHeight / 8;  // a frame at one bit a pixel

std::atomic<int> large_allocations = 0;

size_t counted(size_t size) {
  if (size >= kLarge) ++large_allocations;
  return size;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* memory, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) noexcept {
  return __libc_malloc(counted(size));
}

void* calloc(size_t count, size_t size) noexcept {
  counted(count * size);
  return __libc_calloc(count, size);
}

void* realloc(void* memory, size_t size) noexcept {
  return __libc_realloc(memory, counted(size));
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return __libc_memalign(alignment, counted(size));
}

int posix_memalign(void** memory, size_t alignment, size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory ? 0 : ENOMEM;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace test {
namespace {

class OnceRunning : public testing::TestWithParam<std::tuple<const char*, const char*>> {};

TEST_P(OnceRunning, NothingFrameSizedIsAllocated) {
  const auto [format, properties] = GetParam();
  const std::string caps = video_caps(format, kWidth, kHeight);
  const std::array frames = {Picture(caps, portrait(0)).to_buffer(), Picture(caps, portrait(6)).to_buffer()};
  Harness harness(std::string("skindetect ") + properties);
  const auto allocations_in = [&](int count) {
    const int before = large_allocations;
    for (int i = 0; i < count; ++i) {
      EXPECT_EQ(harness.push(caps, Owned<GstBuffer>(gst_buffer_copy(frames[i % 2].get()))), GST_FLOW_OK);
      std::ignore = harness.pull();
    }
    return large_allocations - before;
  };
  EXPECT_GT(allocations_in(24), 0) << "the first output buffer should have been counted";
  EXPECT_EQ(allocations_in(24), 0);
}

INSTANTIATE_TEST_SUITE_P(
    , OnceRunning,
    testing::Combine(testing::Values("NV12", "RGB"),
                     testing::Values("", "context=false smoothing=0", "method=hsv output=cutout",
                                     "output=probability", "output=overlay n-threads=2",
                                     "superpixels=slic output=alpha", "regions=skin output=overlay")));

TEST(HandExtract, AllocatesNothingFrameSizedOnceRunning) {
  const std::string frozen = " ! video/x-raw,width=1280,height=720 ! imagefreeze ! ";
  Pipeline pipeline(
      "handextract name=hands depth-scale=0.01 ! appsink name=out sync=false max-buffers=1 wait-on-eos=false"
      " videotestsrc pattern=ball num-buffers=1" +
      frozen + "hands.mask videotestsrc pattern=white num-buffers=1" + frozen + "hands.depth");
  pipeline.play();
  {
    // How many output buffers are in use at once depends on the threads, so fill the pool with more than
    // that.
    std::array<Owned<GstSample>, 8> held;
    for (Owned<GstSample>& sample : held) sample = pipeline.pull("out");
    ASSERT_NE(gst_buffer_get_video_region_of_interest_meta(gst_sample_get_buffer(held[0].get())), nullptr);
  }
  const int before = large_allocations;
  for (int i = 0; i < 24; ++i) ASSERT_NE(pipeline.pull("out"), nullptr);
  EXPECT_EQ(large_allocations, before);
}

}  // namespace
}  // namespace test
