// A program of its own, because it stands in for the C library's allocator.
#include <gmock/gmock.h>
#include <malloc.h>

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

double megabytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

TEST(Load, SixtyFourInstancesShareTheirModelAndTables) {
  const std::string caps = video_caps("NV12", 1920, 1080);
  const std::array frames = {Picture(caps, portrait(0)).to_buffer(), Picture(caps, portrait(1)).to_buffer()};
  std::vector<std::unique_ptr<Harness>> instances;
  double with_one = 0;
  for (int i = 0; i < 64; ++i) {
    Harness& harness =
        *instances.emplace_back(std::make_unique<Harness>("skindetect regions=hands output=passthrough"));
    gst_harness_set_drop_buffers(harness.get(), TRUE);
    for (const Owned<GstBuffer>& frame : frames)
      ASSERT_EQ(harness.push(caps, Owned<GstBuffer>(gst_buffer_copy(frame.get()))), GST_FLOW_OK);
    if (i == 0) with_one = megabytes_in_use();
  }
  const double each = (megabytes_in_use() - with_one) / 63;
  std::cout << "Each further instance takes " << each << " MB\n";
  EXPECT_THAT(each, testing::AllOf(testing::Gt(1), testing::Le(8)));
}

TEST(Load, MemoryDoesNotGrowOverTwoHundredThousandFrames) {
  Pipeline pipeline(
      "videotestsrc pattern=ball foreground-color=0xffcd967d ! video/x-raw,format=NV12,width=48,height=44"
      " ! skindetect regions=hands adapt=true context=false post-messages=true ! hands.mask"
      " videotestsrc pattern=white ! video/x-raw,width=8,height=8,framerate=5/1 ! hands.depth"
      " handextract name=hands depth-scale=0.01 post-messages=true ! appsink name=out sync=false "
      "max-buffers=1 wait-on-eos=false");
  gst_bus_set_sync_handler(
      GST_ELEMENT_BUS(pipeline.get()),
      [](GstBus*, GstMessage* message, gpointer) {
        gst_message_unref(message);
        return GST_BUS_DROP;
      },
      nullptr, nullptr);
  pipeline.play();
  int with_regions = 0;
  const auto after = [&](int frames) {
    for (int i = 0; i < frames; ++i)
      with_regions += gst_buffer_get_video_region_of_interest_meta(
                          gst_sample_get_buffer(pipeline.pull("out").get())) != nullptr;
    return megabytes_in_use();
  };
  const double warm = after(2000);
  EXPECT_LT(after(200'000) - warm, 0.1) << "half a byte a frame";
  EXPECT_GT(with_regions, 1000);
}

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
