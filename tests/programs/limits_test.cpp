// What whole processes do under a cap, and leave behind.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <cmath>
#include <map>

#include "model/files.h"
#include "model/model_file.h"
#include "model/payload.h"
#include "pipeline.h"

namespace test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// With standard error, and the status on the last line.
std::string run_capped(const std::string& command) {
  return run_command("sh -c 'prlimit --data=800000000 --cpu=10 timeout 60 \"$@\" 2>&1; echo status $?' sh " +
                     command)
      .printed;
}

TEST(BadModels, GetAnErrorWithinACapOnMemoryAndTime) {
  const Scratch scratch;
  const auto sealed = [](const std::function<void(skin::Model&)>& spoil) {
    skin::Model model = *skin::default_model();
    spoil(model);
    return skin::seal(skin::serialize(model).get());
  };
  const std::vector sound = sealed([](skin::Model&) {});
  const auto with_byte = [&](size_t index, uint8_t value) {
    std::vector bytes = sound;
    bytes[index] = value;
    return bytes;
  };
  const size_t bomb_size = skin::kMaxModelBytes + (8 << 20);
  const std::map<std::string, std::vector<uint8_t>> by_cause = {
      {"empty", {}},
      {"truncated", {sound.begin(), sound.begin() + 5000}},
      {"damaged", with_byte(5000, sound[5000] ^ 4)},
      {"version 7", with_byte(8, 7)},
      {"unpacks to more", skin::seal(skin::Bytes(g_bytes_new_take(g_malloc0(bomb_size), bomb_size)).get())},
      {"bins must be", sealed([](skin::Model& model) { model.bins = 1 << 20; })},
      {"NaN", sealed([](skin::Model& model) { model.context->layers[3].weights[9] = NAN; })}};

  std::map<std::string, std::filesystem::path> files{{"directory", scratch / "a"},
                                                     {"not a regular file", scratch / "b"}};
  std::filesystem::create_directory(scratch / "a");
  ASSERT_EQ(mkfifo((scratch / "b").c_str(), 0600), 0);
  for (const auto& [cause, bytes] : by_cause)
    skin::replace_file(files[cause] = scratch / std::to_string(files.size()), bytes);
  for (const auto& [cause, path] : files) {
    const auto names_it =
        AllOf(HasSubstr(path), HasSubstr(cause), testing::ContainsRegex("status (1|255)\n"));
    EXPECT_THAT(run_capped(MODEL_TOOL_PATH " info " + in_quotes(path)), names_it);
    EXPECT_THAT(
        run_capped("gst-launch-1.0 videotestsrc ! skinsegment model=" + in_quotes(path) + " ! fakesink"),
        names_it);
  }
}

TEST(LeaksTracer, FindsNothing) {
  const std::string log = run_capped(
      "env GST_DEBUG_NO_COLOR=1 GST_TRACERS=leaks GST_DEBUG=GST_TRACER:7 gst-launch-1.0 -q"
      " handextract name=hands depth-scale=0.01 post-messages=true ! fakesink"
      " videotestsrc num-buffers=9 pattern=white ! hands.depth videotestsrc num-buffers=9"
      " ! skindetect output=passthrough regions=skin threshold=0 post-messages=true delta-qp=-3"
      " ! skinsegment output=alpha superpixels=slic adapt=true n-threads=2"
      " ! skindetect threshold=0 regions=hands ! hands.mask");
  EXPECT_THAT(
      log, AllOf(HasSubstr("object-alive.class"), Not(HasSubstr(":: object-alive,")), HasSubstr("status 0")));
}

}  // namespace
}  // namespace test
