// The manual against the product.
#include <gmock/gmock.h>

#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "files.h"
#include "harness.h"
#include "pipeline.h"

namespace test {
namespace {

using testing::HasSubstr;

std::string read_page(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(SOURCE_DIR "/docs/" + name).rdbuf();
  return text.str();
}

std::string between(const std::string& text, const std::string& opening, const std::string& closing) {
  const size_t start = text.find(opening);
  if (start == std::string::npos) throw std::runtime_error("found no " + opening);
  const std::string rest = text.substr(start + opening.size());
  return rest.substr(0, rest.find(closing));
}

// The first group of each match.
std::vector<std::string> find_all(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

class Reference : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(Reference, ListsWhatGstInspectDoes) {
  const auto [name, file] = GetParam();
  const std::string page = read_page(file);
  const std::string inspected = run_command(std::string(GST_INSPECT_PATH " ") + name).printed;
  const Owned<GstElement> element = launch(name);
  GObjectClass* object_class = G_OBJECT_GET_CLASS(element.get());

  std::set<std::string> own;
  for (const std::string& property :
       find_all(between(inspected, "Element Properties:", "Presets:"), "\n  ([a-z-]+) *: ")) {
    GParamSpec* spec = g_object_class_find_property(object_class, property.c_str());
    if (spec->owner_type == G_OBJECT_TYPE(element.get())) own.insert(property);
  }
  std::set<std::string> documented;
  for (const std::string& row : find_all(between(page, "## Properties", "\n## "), "\n(\\| `.*)")) {
    const std::vector<std::string> cells = find_all(row, "\\| `?([^|`]*)");
    documented.insert(cells[0]);
    const std::string stated = cells[1].substr(0, cells[1].find(' '));
    const std::string before = Harness::value_of(element.get(), cells[0].c_str());
    if (stated == "unset" || stated == "empty") {
      EXPECT_THAT(before, testing::MatchesRegex("NULL|< *>"));
      continue;
    }
    gst_util_set_object_arg(G_OBJECT(element.get()), cells[0].c_str(), stated.c_str());
    EXPECT_EQ(Harness::value_of(element.get(), cells[0].c_str()), before) << row;
  }
  EXPECT_EQ(documented, own);
  for (const std::string& nick : find_all(inspected, "\n +\\(\\d+\\): ([a-z-]+) +- [A-Z][^\n]*")) {
    if (name == std::string("skindetect")) {
      EXPECT_THAT(page, HasSubstr("`" + nick + "`"));
    }
  }
  for (const std::string& format : find_all(inspected, "\\(string\\)(\\w+)"))
    EXPECT_THAT(page, HasSubstr(format));
}

INSTANTIATE_TEST_SUITE_P(, Reference,
                         testing::Values(std::pair{"skindetect", "element.md"},
                                         std::pair{"handextract", "handextract.md"}));

TEST(ManPage, NamesEveryCommandAndOption) {
  const std::string page = std::regex_replace(read_page("skindetect-model.1"), std::regex("\\\\-"), "-");
  const std::vector commands = find_all(
      between(run_command(MODEL_TOOL_PATH " --help").printed, "version", "Each command"), "\n  ([a-z]+) ");
  ASSERT_GT(commands.size(), 5);
  for (const std::string& command : commands) {
    EXPECT_THAT(page, HasSubstr("skindetect-model " + command));
    for (const std::string& option :
         find_all(run_command(MODEL_TOOL_PATH " " + command + " --help").printed, "(--[a-z-]+)"))
      EXPECT_THAT(page, HasSubstr(option + "\\fR"));
  }
}

class Recipe : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy_file(PORTRAIT_PATH, scratch_ / "photo.png");
    save_clip(2, scratch_ / "clip.mp4");
  }

  // Runs the commands under a heading, and gives a picture that they made.
  [[nodiscard]] Picture run(const std::string& heading, const std::string& result = "screen.png") const {
    std::string commands =
        between(between(read_page("recipes.md"), "## " + heading + "\n", "\n## "), "```sh\n", "```");
    commands =
        std::regex_replace(commands, std::regex("v4l2src"),
                           "filesrc location=photo.png ! pngdec ! videoconvert ! video/x-raw,format=YUY2");
    commands = std::regex_replace(commands, std::regex("autovideosink"),
                                  "pngenc snapshot=true ! filesink location=screen.png");
    std::ofstream(scratch_ / "recipe.sh") << commands;
    EXPECT_TRUE(
        run_command("env -C " + in_quotes(scratch_ / "") + " timeout 120 bash -e recipe.sh").succeeded);
    return load(scratch_ / result);
  }

  const Scratch scratch_;
};

TEST_F(Recipe, NoneIsLeftUntested) {
  const int others = testing::UnitTest::GetInstance()->current_test_suite()->total_test_count() - 1;
  EXPECT_EQ(find_all(read_page("recipes.md"), "(```sh)").size(), others);
}

TEST_F(Recipe, Webcam) {
  const Picture shown = run("Webcam");
  EXPECT_TRUE(is_tinted(shown, kCheek));
  EXPECT_FALSE(is_tinted(shown, kWall));
}

TEST_F(Recipe, StillPictures) {
  const Picture mask = run("Still pictures", "mask.png");
  EXPECT_EQ(colour_at(mask, kCheek), kWhite);
  EXPECT_EQ(colour_at(mask, kWall), kBlack);
}

TEST_F(Recipe, FileToFile) {
  const Picture first = run("File to file", "out.mp4");
  EXPECT_TRUE(is_tinted(first, kCheek));
  EXPECT_FALSE(is_tinted(first, kWall));
}

TEST_F(Recipe, NewBackground) {
  const Picture shown = run("Skin over a new background");
  EXPECT_NEAR(colour_at(shown, kCheek)[0], portrait()(kCheek[0], kCheek[1])[0], 4);
  EXPECT_LT(colour_at(shown, kWall)[0], 5);
  EXPECT_GT(colour_at(shown, kWall)[2], 250);
}

TEST_F(Recipe, BlurringSkinOnly) {
  const auto roughness = [](const Picture& picture, int left, int top) {
    double sum = 0;
    for (int i = 0; i < 400; ++i) {
      const int x = left + i % 20;
      const int y = top + i / 20;
      sum += std::abs(picture.at(1, x, y) - picture.at(1, x, y + 2));
    }
    return sum;
  };
  const Picture sharp = load(scratch_ / "clip.mp4");
  const Picture shown = run("Blurring skin only");
  EXPECT_LT(roughness(shown, 215, 112), 0.6 * roughness(sharp, 215, 112)) << "her nose";
  EXPECT_GT(roughness(shown, 20, 40), 0.9 * roughness(sharp, 20, 40)) << "the flag";
}

TEST_F(Recipe, CroppingToAHand) {
  if (!save_real_hand(scratch_ / "hand.png"))
    GTEST_SKIP() << "SKINDETECT_DATA does not name a directory with video/";
  const Picture cropped = run("Cropping to a hand", "cropped.png");
  EXPECT_NEAR(cropped.height(), 280, 120);
  EXPECT_GT(Harness(kByColor + " threshold=0.2").process(cropped).share_set(), 0.25);
}

TEST_F(Recipe, ColourWithDepth) {
  std::filesystem::copy_file(PORTRAIT_PATH, scratch_ / "color00.png");
  save_depth(
      512, 512, [](int x, int y) { return x < 225 && y < 170 ? 600 : 1000; }, scratch_ / "depth00.png");
  const Picture nearest = run("Colour with depth", "hand00.png");
  EXPECT_EQ(colour_at(nearest, kCheek), kWhite);
  EXPECT_EQ(colour_at(nearest, {250, 125}), kBlack);
}

TEST_F(Recipe, Presets) {
  const Picture camera = load(PORTRAIT_PATH, "YUY2");
  const Picture expected = Harness("skindetect method=hsv")
                               .process(Harness("videoconvert", "video/x-raw,format=RGB").process(camera));
  EXPECT_EQ(run("Presets"), expected);
}

}  // namespace
}  // namespace test
