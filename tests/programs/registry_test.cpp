// Who answers to the name skindetect.
#include <gtest/gtest.h>

#include "pipeline.h"
#include "plugin_config.h"

#ifdef CLAIM_NAME
namespace test {
namespace {

namespace fs = std::filesystem;

// Fresh processes, with a registry of their own and links to just the two plugins.
class Registry : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(kStockPlugin)) GTEST_SKIP() << "the stock element is not installed";
  }

  void install(const std::string& directory, const fs::path& plugin) const {
    fs::create_directory(scratch_ / directory);
    fs::create_symlink(plugin, scratch_ / directory / plugin.filename());
  }
  void install_ours(const std::string& directory) const { install(directory, PLUGIN_PATH); }
  void install_stock(const std::string& directory) const { install(directory, kStockPlugin); }

  // The plugin that provides an element. GStreamer scans the directory "first" before "second".
  [[nodiscard]] std::string owner(const char* element) const {
    const auto [found, details] =
        run_command("env -i G_DEBUG=fatal-warnings GST_PLUGIN_PATH=" + in_quotes(scratch_ / "first") +
                    " GST_PLUGIN_SYSTEM_PATH=" + in_quotes(scratch_ / "second") + " GST_REGISTRY=" +
                    in_quotes(scratch_ / "registry") + " " + in_quotes(GST_INSPECT_PATH) + " " + element);
    if (!found) return "none";
    return details.find("libgstskindetect.so") != std::string::npos ? "ours" : "stock";
  }

  void expect_ours_cold_and_warm() const {
    for (const char* element : {"skindetect", "skindetect", "skinsegment"}) EXPECT_EQ(owner(element), "ours");
    EXPECT_EQ(owner("edgedetect"), "stock");
  }

  inline static const fs::path kStockPlugin = fs::path(SYSTEM_PLUGINS_DIR) / "libgstopencv.so";
  const Scratch scratch_;
};

TEST_F(Registry, OursWinsWhenScannedFirst) {
  install_ours("first");
  install_stock("second");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenScannedLast) {
  install_stock("first");
  install_ours("second");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenInstalledLater) {
  install_stock("second");
  ASSERT_EQ(owner("skindetect"), "stock");
  install_ours("first");
  expect_ours_cold_and_warm();
}

TEST_F(Registry, OursWinsWhenTheStockOneIsInstalledLater) {
  install_ours("first");
  ASSERT_EQ(owner("skindetect"), "ours");
  install_stock("second");
  expect_ours_cold_and_warm();
}

}  // namespace
}  // namespace test
#endif
