// The elements among other threads: state changes, seeks, and properties set from outside.
#include <gmock/gmock.h>

#include <atomic>
#include <map>
#include <random>
#include <thread>

#include "findings.h"
#include "harness.h"
#include "model/model_file.h"
#include "pipeline.h"

namespace test {
namespace {

constexpr auto kTrouble = static_cast<GstMessageType>(GST_MESSAGE_WARNING | GST_MESSAGE_ERROR);
constexpr GstClockTime kFrame = GST_SECOND / 25;

const std::string kBothElements =
    "videotestsrc pattern=solid-color foreground-color=0xffcd967d ! " + video_caps("RGB", 32, 24) +
    " ! skindetect name=skin context=false n-threads=2 ! hands.mask"
    " videotestsrc pattern=white ! video/x-raw,width=16,height=12,framerate=10/1 ! hands.depth"
    " handextract name=hands depth-scale=0.01 ! appsink name=out sync=false max-buffers=1 wait-on-eos=false";

// Calls `change` over and over from a thread of its own.
class Meddler {
 public:
  explicit Meddler(const std::function<void(std::mt19937&)>& change)
      : thread_([this, change](const std::stop_token& stop) {
          for (std::mt19937 random(1); !stop.stop_requested(); ++changes_) {
            change(random);
            std::this_thread::yield();
          }
        }) {}

  [[nodiscard]] int changes() const { return changes_; }

 private:
  std::atomic<int> changes_ = 0;
  std::jthread thread_;
};

// Numbers stay small, so that the frames stay quick.
void set_a_property_at_random(GstElement* element, std::mt19937& random) {
  guint count = 0;
  g_autofree GParamSpec** specs = g_object_class_list_properties(G_OBJECT_GET_CLASS(element), &count);
  GParamSpec* spec = specs[random() % count];
  if (spec->owner_type != G_OBJECT_TYPE(element)) return;
  std::string value = std::to_string(1 + random() % 9);
  if (G_IS_PARAM_SPEC_DOUBLE(spec)) value.insert(0, "0.");
  if (G_IS_PARAM_SPEC_BOOLEAN(spec)) value = random() % 2 ? "true" : "false";
  if (G_IS_PARAM_SPEC_ENUM(spec))
    value = std::to_string(random() % G_PARAM_SPEC_ENUM(spec)->enum_class->n_values);
  if (G_IS_PARAM_SPEC_STRING(spec)) value = random() % 2 ? DEFAULT_MODEL_PATH : "";
  if (spec->value_type == GST_TYPE_ARRAY) value = random() % 2 ? "<2, 3, 20, 20>" : "<>";
  gst_util_set_object_arg(G_OBJECT(element), spec->name, value.c_str());
}

TEST(Threads, AnyPropertyMayChangeWithNoFrameDropped) {
  const Picture input(video_caps("NV12", 67, 35), face());
  Harness harness("skindetect");
  const Meddler meddler([&](std::mt19937& random) { set_a_property_at_random(harness.element(), random); });
  for (int frame = 0; frame < 300 || meddler.changes() < 600; ++frame)
    ASSERT_EQ(harness.process(input).width(), 67);
  EXPECT_THAT(harness.posted(kTrouble), testing::IsEmpty());
}

TEST(Threads, AnyOfHandextractsMayToo) {
  Pipeline pipeline(kBothElements);
  pipeline.play();
  const Owned<GstElement> hands = pipeline.element("hands");
  const Meddler meddler([&](std::mt19937& random) { set_a_property_at_random(hands.get(), random); });
  for (int frame = 0; frame < 300 || meddler.changes() < 600; ++frame)
    ASSERT_EQ(gst_sample_get_buffer(pipeline.pull("out").get())->pts, frame * kFrame);
}

TEST(Threads, ChangesOfModelMethodAndOutputTearNoFrame) {
  const Scratch scratch;
  skin::Model other = *skin::default_model();
  other.bins = 8;
  other.rgb = {std::vector<uint64_t>(512, 9), std::vector<uint64_t>(512, 1)};
  other.context.reset();
  skin::save_model(other, scratch / "other.skinmodel");
  const std::map<std::string, std::vector<std::string>> choices = {
      {"model", {"", scratch / "other.skinmodel"}},
      {"method", {"bayes", "backproject"}},
      {"output", {"mask", "probability", "overlay", "cutout", "alpha", "passthrough"}}};

  const Picture input(video_caps("NV12", 131, 77), face());
  std::vector<Picture> whole;
  std::vector<std::unique_ptr<Harness>> keep_tables_built;
  for (const std::string& model : choices.at("model")) {
    for (const std::string& method : choices.at("method")) {
      Harness& harness = *keep_tables_built.emplace_back(std::make_unique<Harness>(kByColor));
      harness.set("model", model);
      harness.set("method", method);
      for (const std::string& output : choices.at("output")) {
        harness.set("output", output);
        whole.push_back(harness.process(input));
      }
    }
  }

  Harness harness(kByColor);
  const Meddler meddler([&](std::mt19937& random) {
    const auto& [property, values] = *std::next(choices.begin(), static_cast<int>(random() % choices.size()));
    harness.set(property.c_str(), values[random() % values.size()]);
  });
  for (int frame = 0; frame < 300 || meddler.changes() < 300; ++frame)
    ASSERT_THAT(whole, testing::Contains(harness.process(input)));
  EXPECT_THAT(harness.posted(kTrouble), testing::IsEmpty());
}

std::vector<Box> hands_in(const Owned<GstSample>& sample) {
  if (!sample) throw std::runtime_error("no frame came out");
  return boxes(region_metas(gst_sample_get_buffer(sample.get())));
}

TEST(Threads, AThousandStateCycles) {
  Pipeline pipeline(kBothElements);
  for (int cycle = 0; cycle < 1000; ++cycle) {
    pipeline.play();
    // Some stop while still starting.
    if (cycle % 4 != 3) {
      ASSERT_THAT(hands_in(pipeline.pull("out")), testing::ElementsAre(Box{0, 0, 32, 24})) << cycle;
    }
    gst_element_set_state(pipeline.get(), cycle % 2 == 0 ? GST_STATE_READY : GST_STATE_NULL);
  }
}

TEST(Threads, EndWhenTheElementStops) {
  const auto threads = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
  };
  const auto before = threads();
  Harness harness("skindetect n-threads=32");
  harness.process({video_caps("RGB", 32, 24), face()});
  EXPECT_GT(threads(), before + 16);
  gst_element_set_state(harness.element(), GST_STATE_NULL);
  EXPECT_LT(threads(), before + 16);
}

TEST(Threads, SeeksForwardsAndBackwards) {
  Pipeline pipeline(kBothElements);
  pipeline.play();
  std::mt19937 random(1);
  for (int seek = 0; seek < 300; ++seek) {
    // A seek in the middle of a state change can leave the sink paused.
    ASSERT_EQ(gst_element_get_state(pipeline.get(), nullptr, nullptr, 60 * GST_SECOND),
              GST_STATE_CHANGE_SUCCESS);
    const int rate = random() % 2 ? 1 : -1;
    const GstClockTime start = random() % 100 * GST_SECOND;
    ASSERT_TRUE(gst_element_seek(pipeline.get(), rate, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                                 GST_SEEK_TYPE_SET, start, GST_SEEK_TYPE_SET, start + GST_SECOND));
    for (int frame = 0, frames = 1 + random() % 4; frame < frames; ++frame) {
      const Owned<GstSample> sample = pipeline.pull("out");
      ASSERT_THAT(hands_in(sample), testing::ElementsAre(Box{0, 0, 32, 24})) << seek;
      EXPECT_EQ(gst_sample_get_segment(sample.get())->rate, rate);
      ASSERT_NEAR(gst_sample_get_buffer(sample.get())->pts,
                  start + (rate > 0 ? frame : 24.5 - frame) * kFrame, kFrame / 2.0);
    }
  }
}

}  // namespace
}  // namespace test
