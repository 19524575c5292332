#include <chrono>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "rows.h"

namespace test {
namespace {

namespace fs = std::filesystem;

Timing timed(const std::function<void()>& prepare, const std::function<void()>& work) {
  return [=](benchmark::State& state) {
    prepare();
    for ([[maybe_unused]] const auto iteration : state) {
      const auto start = std::chrono::steady_clock::now();
      work();
      state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  };
}

std::function<void()> command(const std::string& line) {
  return [=] {
    if (!run_command(line).succeeded) throw std::runtime_error(line + " failed");
  };
}

void add_start_up(Table& table) {
  for (const std::string elements : {"identity", "skinsegment", "skinsegment ! skinsegment"}) {
    const auto first_frame = command("gst-launch-1.0 -q videotestsrc num-buffers=1 ! " +
                                     video_caps("NV12", 1920, 1080) + " ! " + elements + " ! fakesink");
    table.add({"first frame: " + elements, 20, "first frame: identity"}, timed(first_frame, first_frame));
  }
}

// Photographs of 512 x 512 pixels, with the face labelled as skin.
void write_set(const fs::path& set, int count) {
  if (!fs::create_directories(set / "images")) return;
  fs::create_directories(set / "masks");
  const cv::Mat photo = cv::imread(PORTRAIT_PATH);
  cv::Mat mask = cv::Mat::zeros(photo.size(), CV_8U);
  cv::ellipse(mask, {225, 120}, {42, 52}, 0, 0, 360, 255, cv::FILLED);
  cv::imwrite(set / "images/0.jpg", photo);
  cv::imwrite(set / "masks/0.png", mask);
  for (int i = 1; i < count; ++i) {
    fs::copy_file(set / "images/0.jpg", set / "images" / (std::to_string(i) + ".jpg"));
    fs::copy_file(set / "masks/0.png", set / "masks" / (std::to_string(i) + ".png"));
  }
}

void add_set_commands(const Scratch& scratch, int count, Table& table) {
  const std::string name = "tool, " + std::to_string(count) + " photos: ";
  const fs::path set = scratch / std::to_string(count);
  const auto prepare = [=] { write_set(set, count); };
  table.add({name + "cv::imread", 1}, timed(prepare, [=] {
              for (const fs::directory_entry& file : fs::recursive_directory_iterator(set)) {
                if (file.is_regular_file())
                  benchmark::DoNotOptimize(cv::imread(file.path(), cv::IMREAD_UNCHANGED));
              }
            }));
  const std::string options = " --threads 1 --set " + in_quotes(set) + " -o " + in_quotes(scratch / "out");
  for (const std::string words : {"train", "train --plain", "evaluate default"}) {
    table.add({name + words, 1, name + "cv::imread"},
              timed(prepare, command(std::string(MODEL_TOOL_PATH " ").append(words).append(options))));
  }
}

void add_model_commands(const Scratch& scratch, Table& table) {
  const std::string out = " -o " + in_quotes(scratch / "out.svg");  // plots insist on the ending
  const std::string shard = in_quotes(scratch / "shard");
  const std::string other_shard = in_quotes(scratch / "other-shard");
  const std::string histogram = scratch / "histogram.yml";
  const fs::path set = scratch / "1";
  const auto prepare = [=] {
    write_set(set, 1);
    for (const std::string& file : {shard, other_shard})
      command(MODEL_TOOL_PATH " train --plain --set " + in_quotes(set) + " -o " + file)();
    cv::FileStorage(histogram, cv::FileStorage::WRITE).write("skin", cv::Mat::eye(180, 256, CV_32F));
  };
  const std::map<std::string, std::string> commands = {{"--version", ""},
                                                       {"info", "default"},
                                                       {"plot region", "default" + out},
                                                       {"plot histogram", "default" + out},
                                                       {"merge", shard + " " + other_shard + out},
                                                       {"import", in_quotes(histogram) + out},
                                                       {"ratios", "default" + out},
                                                       {"attach", "default --context default" + out}};
  for (const auto& [words, arguments] : commands) {
    table.add({"tool: " + words, 3},
              timed(prepare,
                    command(std::string(MODEL_TOOL_PATH " ").append(words).append(" ").append(arguments))));
  }
}

}  // namespace

void add_program_rows(const Scratch& scratch, Table& table) {
  add_start_up(table);
  for (const int count : {10, 1000}) add_set_commands(scratch, count, table);
  add_model_commands(scratch, table);
}

}  // namespace test
