// Runs skindetect-model as a user does.
#include <sys/wait.h>

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "fixture.h"
#include "model/files.h"
#include "model/model_file.h"
#include "tool/metrics.h"

namespace skin::tool {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Command : public ToolTest {
 protected:
  // Runs in the scratch folder. Gives standard output, or standard error if failure is expected.
  std::string run(const std::string& arguments, bool succeeds = true) {
    g_autofree char* tool = g_shell_quote(TOOL_PATH);
    g_auto(GStrv) argv = nullptr;
    g_shell_parse_argv((tool + (" " + arguments)).c_str(), nullptr, &argv, nullptr);
    g_autofree char* out = nullptr;
    g_autofree char* errors = nullptr;
    int status = 0;
    if (!g_spawn_sync(path(".").c_str(), argv, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, &out, &errors,
                      &status, nullptr)) {
      throw std::runtime_error("cannot run " TOOL_PATH);
    }
    EXPECT_TRUE(WIFEXITED(status) && (WEXITSTATUS(status) == 0) == succeeds) << arguments << "\n" << errors;
    return succeeds ? out : errors;
  }

  std::string failure(const std::string& arguments) { return run(arguments, false); }
  json evaluate(const std::string& arguments) { return json::parse(run("evaluate --json " + arguments)); }

  std::string contents(const std::string& name) {
    const std::vector bytes = read_file(path(name), UINTMAX_MAX);
    return {bytes.begin(), bytes.end()};
  }
};

TEST(Metrics, RocAreaCountsTiesAsHalves) {
  const std::vector<uint8_t> levels{200, 100, 100, 0, 255};
  const std::vector<uint8_t> labels{kSkin, kSkin, kNotSkin, kNotSkin, kUnlabelled};
  EXPECT_DOUBLE_EQ(LevelCounts(cv::Mat(levels), cv::Mat(labels)).roc_area(), 3.5 / 4);
}

TEST_F(Command, EvaluateCountsAsArithmeticDoes) {
  save_set("train", {1, 2, 3, 4});
  run("train --images train/images --masks train/masks --bins 32 -o my.skinmodel");

  // The second mask moves the patch by 10 of its 41 columns.
  save_set("test", {5, 6});
  cv::Mat shifted = cv::Mat::zeros(64, 96, CV_8U);
  shifted(cv::Rect(23, 9, 41, 30)) = kSkin;
  save("test/masks/6.png", shifted);
  const json report = evaluate("my.skinmodel --set test --postprocess false --worst worst --worst-count 1");
  EXPECT_DOUBLE_EQ(report["detection_rate"], 72.0 / 82);
  EXPECT_DOUBLE_EQ(report["false_positive_rate"], 300.0 / (2 * (96 * 64 - 41 * 30)));
  EXPECT_DOUBLE_EQ(report["f1"], 72.0 / 82);
  EXPECT_DOUBLE_EQ(report["f1_per_image"], (1 + 31.0 / 41) / 2);
  EXPECT_EQ(report["sweep"][127]["f1"], report["f1"]);
  EXPECT_EQ(report["worst"][0]["image"], "test/images/6.png");
  EXPECT_EQ(cv::imread(path("worst/1-6.png")).size(), cv::Size(192, 64));

  EXPECT_THAT(run("evaluate my.skinmodel --set test --postprocess false"), HasSubstr("0.8780"));
  EXPECT_EQ(evaluate("my.skinmodel --set test --threshold 1")["detection_rate"], 0);
  EXPECT_TRUE(evaluate("my.skinmodel --negatives test/images")["f1"].is_null());
}

TEST_F(Command, OneExamplePictureMakesABackprojectModel) {
  save("hand.png", make_sample(1).photo);
  save_set("test", {2});
  run("train --example hand.png --hsv-range 170,40,60,25,255,255 -o hand.skinmodel");
  EXPECT_GT(evaluate("hand.skinmodel --set test --method backproject")["f1"], 0.9);
  EXPECT_GT(
      evaluate(
          "hand.skinmodel --set test --method backproject --superpixels slico --superpixel-size 8")["f1"],
      0.9);
  EXPECT_THAT(failure("evaluate hand.skinmodel --set test"),
              AllOf(HasSubstr("hand.skinmodel"), HasSubstr("non-skin")));
}

TEST_F(Command, AFailedRunLeavesTheOldFile) {
  save_set("set", {1, 2});
  run("train --set set --plain -o my.skinmodel");
  const std::string before = contents("my.skinmodel");
  write("set/images/2.png", std::string("broken"));
  EXPECT_THAT(failure("train --set set -o my.skinmodel"), HasSubstr("2.png"));
  EXPECT_EQ(contents("my.skinmodel"), before);
}

TEST_F(Command, BadOptionsAreNamed) {
  save_set("set", {1});
  EXPECT_THAT(failure("train --set set --bins 7 -o m"), HasSubstr("--bins"));
  EXPECT_THAT(failure("train --set set -o missing/m"), HasSubstr("folder does not exist"));
  EXPECT_THAT(failure("train --images set/images -o m"), HasSubstr("--masks"));
  EXPECT_THAT(failure("train --negatives set/images -o m"), HasSubstr("no skin"));
  EXPECT_THAT(failure("evaluate --set set --threshold nan"), HasSubstr("--threshold"));
  EXPECT_THAT(failure("plot histogram default -o a.png"), HasSubstr(".svg"));
}

TEST_F(Command, UsersTextStaysText) {
  save_set("set", {1});
  run(R"(train --set set --note 'by=<b> "Zoë" = me' -o m)");
  EXPECT_EQ(json::parse(run("info m --json"))["provenance"]["by"], R"(<b> "Zoë" = me)");
  run("evaluate m --set set -o '<script>&.json'");
  run("plot roc '<script>&.json' -o roc.svg");
  EXPECT_THAT(contents("roc.svg"), AllOf(HasSubstr("&lt;script&gt;&amp;"), Not(HasSubstr("<script"))));
}

TEST_F(Command, PlotsFollowTheModel) {
  save_set("set", {1});
  run("train --set set -o m");
  for (const std::string kind : {"histogram", "region"}) {
    run("plot " + kind + " m -o mine.svg");
    run("plot " + kind + " default -o default.svg");
    EXPECT_THAT(contents("mine.svg"), HasSubstr("<image"));
    EXPECT_NE(contents("mine.svg"), contents("default.svg"));
  }
}

TEST_F(Command, RatiosLeaveOutThePrior) {
  write("list", std::string("0 0 0 1\n0 0 0 2\n255 0 0 2\n255 0 0 2\n"));
  run("train --pixels list --plain --bins 8 -o m");
  run("ratios m -o ratios");
  const std::string bytes = contents("ratios");
  ASSERT_EQ(bytes.size(), 4 * 512);
  uint32_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  EXPECT_FLOAT_EQ(std::bit_cast<float>(GUINT32_FROM_LE(word)), std::log(3));
}

TEST_F(Command, AttachTakesJsonOrAnotherModel) {
  save_set("set", {1});
  run("train --set set -o m");
  EXPECT_THAT(failure("attach m --context m -o out"), HasSubstr("no context prior"));

  json layer{{"kernel", 4}, {"stride", 4}, {"outputs", 16}, {"skip", -1}};
  layer["weights"] = std::vector(1024, 0.5);
  layer["biases"] = std::vector(16, -1);
  write("net.json", json{{"threshold", 0.4}, {"layers", {layer}}}.dump());
  run("attach m --context net.json -o first");
  run("attach m --context first -o second");
  const ContextPrior expected{0.4, {{4, 4, 16, -1, std::vector(1024, 0.5F), std::vector(16, -1.0F)}}};
  EXPECT_EQ(load_model(path("second"))->context, expected);

  layer["outputs"] = 32;
  write("net.json", json{{"threshold", 0.4}, {"layers", {layer}}}.dump());
  EXPECT_THAT(failure("attach m --context net.json -o out"),
              AllOf(HasSubstr("net.json"), HasSubstr("weights")));
}

class RealData : public Command {
 protected:
  void SetUp() override {
    const char* folder = g_getenv("SKINDETECT_DATA");
    if (folder == nullptr || !std::filesystem::is_directory(folder)) {
      GTEST_SKIP() << "SKINDETECT_DATA does not name the data folder";
    }
    std::filesystem::create_directory_symlink(std::filesystem::absolute(folder), path("data"));
  }
};

TEST_F(RealData, MasksAsDataSetsStoreThemGiveSoundModels) {
  EXPECT_THAT(failure("train --set data/mask_styles/inverted_1bit_bmp -o m"),
              HasSubstr("--mask-style black"));
  for (const std::string set :
       {"white_on_black_png", "cutout_on_black_jpeg", "inverted_1bit_bmp --mask-style black"}) {
    run("train -o m --set data/mask_styles/" + set);
    const json report = evaluate("m --set data/mask_styles/" + set);
    EXPECT_GT(report["f1"], 0.75) << set;
    // Only if the right side was taken for skin does the default model agree with the labels.
    EXPECT_GT(evaluate("--context false --set data/mask_styles/" + set)["roc_area"], 0.8) << set;
  }
}

TEST_F(RealData, AdaptLearnsFromEachPhotoAlone) {
  const std::string set = "--set data/mask_styles/white_on_black_png";
  EXPECT_EQ(evaluate(set + " --adapt true --threads 1"), evaluate(set + " --adapt true --threads 3"));
}

TEST_F(RealData, TheDefaultRecipeGivesTheDefaultModelsColours) {
  std::string sets;
  for (const auto& set :
       std::set<std::filesystem::path>(std::filesystem::directory_iterator(path("data/train")), {})) {
    sets += " data/train/" + set.filename().string();
  }
  run("train --mask-style white --exif ignore -o m --set" + sets);
  const auto trained = load_model(path("m"));
  EXPECT_TRUE(trained->rgb == default_model()->rgb);
  EXPECT_EQ(trained->bayes_threshold, default_model()->bayes_threshold);
}

}  // namespace
}  // namespace skin::tool
