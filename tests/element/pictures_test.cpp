// What comes out, for every format and output.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>

#include "harness.h"

namespace test {
namespace {

// Whether any pixel that a sample of `picture` covers is skin.
bool covers_skin(const Picture& mask, const Picture& picture, int component, int x, int y) {
  const int across = 1 << picture.layout().w_sub[component];
  const int down = 1 << picture.layout().h_sub[component];
  for (int row = y & -down; row < std::min(mask.height(), (y & -down) + down); ++row) {
    for (int column = x & -across; column < std::min(mask.width(), (x & -across) + across); ++column) {
      if (mask.is_set(column, row)) return true;
    }
  }
  return false;
}

struct Expected {
  int value;
  int tolerance = 0;
};

template <class Rule>
testing::AssertionResult follows(const Picture& picture, const Rule& rule) {
  for (int c = 0; c < picture.components(); ++c) {
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        const Expected expected = rule(c, x, y);
        if (std::abs(picture.at(c, x, y) - expected.value) > expected.tolerance) {
          return testing::AssertionFailure()
                 << "component " << c << " at " << x << ", " << y << " is " << picture.at(c, x, y) << ", not "
                 << expected.value << ": " << picture;
        }
      }
    }
  }
  return testing::AssertionSuccess();
}

class EachFormat : public testing::TestWithParam<const char*> {
 protected:
  // Calls `check` with an input, its mask, and what `properties` draw from it when its rows are padded.
  template <class Check>
  void for_each_size(const std::string& properties, const Check& check, const std::string& accepted = "ANY") {
    for (const std::string& element : {kByColor, std::string("skindetect smoothing=0")}) {
      Harness masker(element, kGrey);
      Harness drawer(std::string(element).append(" ").append(properties), accepted);
      for (const auto& [width, height] : {std::pair(1, 1), {2, 3}, {7, 1}, {64, 16}, {131, 77}}) {
        const Picture input(video_caps(GetParam(), width, height), face());
        const Picture mask = masker.process(input);
        if (width > 100) {
          EXPECT_NEAR(mask.share_set(), 0.5, 0.45) << "the scene should hold skin and other things";
        }
        check(input, mask, drawer.process(input.caps(), input.to_buffer(6)));
      }
    }
  }
};

TEST_P(EachFormat, FindsSkinWhereItIs) {
  const Picture mask =
      Harness(kByColor, kGrey).process({video_caps(GetParam(), 67, 35), skin_beside_blue(30)});
  EXPECT_TRUE(follows(mask, [](int /*c*/, int x, int /*y*/) { return Expected{x < 30 ? 255 : 0}; }));
}

// Videoconvert lays this one out, in case these tests and the plugin misread a format alike.
TEST_P(EachFormat, FindsSkinInWhatVideoconvertMakes) {
  Harness converter("videoconvert", std::string("video/x-raw,format=") + GetParam());
  for (const Rgb& color : {kSkin, kBlue}) {
    const Picture converted = converter.process({video_caps("RGB", 8, 8), flat(color)});
    EXPECT_EQ(Harness(kByColor).process(converted).share_set(), color == kSkin);
  }
}

TEST_P(EachFormat, MaskIsTheFormatsOwnBlackAndWhite) {
  for_each_size("output=mask", [](const Picture& input, const Picture& mask, const Picture& drawn) {
    EXPECT_EQ(drawn,
              Picture(input.caps(), [&](int x, int y) { return mask.is_set(x, y) ? kWhite : kBlack; }));
  });
}

TEST_P(EachFormat, ProbabilityIsTheSameGreyInAnyFormat) {
  const Picture input(video_caps(GetParam(), 131, 77), face());
  const Picture grey = Harness(kByColor + " output=probability", kGrey).process(input);
  const Picture drawn = Harness(kByColor + " output=probability").process(input.caps(), input.to_buffer(6));
  const Picture expected(input.caps(), [&](int x, int y) {
    return Rgb{grey.at(0, x, y), grey.at(0, x, y), grey.at(0, x, y)};
  });
  ASSERT_EQ(drawn.format(), input.format());
  const int level = 1 << (input.layout().depth[0] - 8);
  EXPECT_TRUE(follows(drawn, [&](int c, int x, int y) { return Expected{expected.at(c, x, y), level}; }));

  const Picture mask = Harness(kByColor + " threshold=0.5", kGrey).process(input);
  EXPECT_TRUE(follows(grey, [&](int /*c*/, int x, int y) {
    return Expected{mask.is_set(x, y) ? 190 : 65, 65};
  }));
}

TEST_P(EachFormat, OverlayFollowsTheMask) {
  for_each_size("output=overlay overlay-color=0x8020e040", [](const Picture& input, const Picture& mask,
                                                              const Picture& drawn) {
    ASSERT_EQ(drawn.format(), input.format());
    const Picture tint(input.caps(), flat({0x20, 0xe0, 0x40}));
    EXPECT_TRUE(follows(drawn, [&](int c, int x, int y) {
      if (!covers_skin(mask, drawn, c, x, y)) return Expected{input.at(c, x, y)};
      return Expected{(input.at(c, x, y) + tint.at(c, x, y)) / 2, 2 << (input.layout().depth[c] - 8)};
    }));
  });
}

TEST_P(EachFormat, CutoutFollowsTheMask) {
  for_each_size("output=cutout", [](const Picture& input, const Picture& mask, const Picture& drawn) {
    ASSERT_EQ(drawn.format(), input.format());
    const Picture black(input.caps(), flat(kBlack));
    EXPECT_TRUE(follows(drawn, [&](int c, int x, int y) {
      return Expected{(covers_skin(mask, drawn, c, x, y) ? input : black).at(c, x, y)};
    }));
  });
}

TEST_P(EachFormat, AlphaFollowsTheMask) {
  const bool is_rgb =
      GST_VIDEO_FORMAT_INFO_IS_RGB(gst_video_format_get_info(gst_video_format_from_string(GetParam())));
  const auto check = [](const Picture& input, const Picture& mask, const Picture& drawn) {
    ASSERT_EQ(drawn.components(), 4);
    const int lost_bits = static_cast<int>(input.layout().depth[0]) - 8;
    EXPECT_TRUE(follows(drawn, [&](int c, int x, int y) {
      if (c == 3) return Expected{mask.at(0, x, y)};
      // Where chroma is subsampled anew, it may come from any pixel of the block.
      const int across = (1 << drawn.layout().w_sub[c]) - 1;
      const int down = (1 << drawn.layout().h_sub[c]) - 1;
      const auto corner = [&](int column, int row) {
        return input.at(c, std::min(column, input.width() - 1), std::min(row, input.height() - 1)) >>
               lost_bits;
      };
      const auto [low, high] = std::minmax({corner(x & ~across, y & ~down), corner(x | across, y & ~down),
                                            corner(x & ~across, y | down), corner(x | across, y | down)});
      return Expected{(low + high) / 2, (high - low + 1) / 2 + (lost_bits > 0)};
    }));
  };
  for (const char* format :
       is_rgb ? std::vector{"RGBA", "BGRA", "ARGB", "ABGR"} : std::vector{"A420", "AYUV"}) {
    for_each_size("output=alpha", check, std::string("video/x-raw,format=") + format);
  }
}

TEST_P(EachFormat, PassthroughHandsOnTheSameBuffer) {
  const Picture input(video_caps(GetParam(), 67, 35), face());
  const Owned<GstBuffer> buffer = input.to_buffer(6);
  GST_BUFFER_PTS(buffer.get()) = 0;
  Harness harness("skindetect output=passthrough");
  ASSERT_EQ(harness.push(input.caps(), Owned<GstBuffer>(gst_buffer_ref(buffer.get()))), GST_FLOW_OK);
  EXPECT_EQ(harness.pull(), buffer);
  EXPECT_EQ(Picture(Owned<GstCaps>(gst_caps_from_string(input.caps().c_str())).get(), buffer.get()), input);
}

TEST_P(EachFormat, CropMetaSelectsThePicture) {
  const Picture cropped(video_caps(GetParam(), 67, 35), portrait(210, 116));
  Owned<GstBuffer> whole = Picture(video_caps(GetParam(), 90, 50), portrait(200, 110)).to_buffer(6);
  GstVideoCropMeta* crop = gst_buffer_add_video_crop_meta(whole.get());
  std::tie(crop->x, crop->y, crop->width, crop->height) = std::tuple(10, 6, 67, 35);
  Harness harness(kByColor + " output=cutout");
  EXPECT_EQ(harness.process(cropped.caps(), std::move(whole)), harness.process(cropped));
}

INSTANTIATE_TEST_SUITE_P(, EachFormat, testing::ValuesIn(kFormats),
                         [](const auto& info) { return info.param; });

TEST(Alpha, PrefersTheNearestLayout) {
  const std::map<std::string, std::string> nearest = {
      {"RGB", "RGBA"},       {"BGR", "BGRA"},  {"xRGB", "ARGB"}, {"xBGR", "ABGR"},
      {"BGRA", "BGRA"},      {"NV12", "A420"}, {"A420", "A420"}, {"YUY2", "AYUV"},
      {"P010_10LE", "A420"}, {"Y444", "AYUV"}, {"AYUV", "AYUV"}};
  Harness harness(kByColor + " output=alpha");
  for (const auto& [input, output] : nearest) {
    EXPECT_EQ(harness.process({video_caps(input, 8, 8), face()}).format(), output) << input;
  }
}

TEST(Interlacing, EachAlternateFieldIsAPicture) {
  const std::string caps =
      "video/x-raw(format:Interlaced),format=I420,width=66,height=72,framerate=25/1,interlace-mode=alternate";
  const Picture field(caps, face());
  Owned<GstBuffer> buffer = field.to_buffer();
  GST_BUFFER_FLAG_SET(buffer.get(), GST_VIDEO_BUFFER_FLAG_TOP_FIELD);
  EXPECT_EQ(Harness(kByColor).process(caps, std::move(buffer)),
            Harness(kByColor).process({video_caps("I420", 66, 36), face()}));
}

// A grid of 2 x 2 patches, each a colour whose decision in RGB is the same for 3 levels around.
class SteadyPatches : public testing::Test {
 protected:
  static constexpr int kSide = 96;

  void SetUp() override {
    std::mt19937 random(1);
    // Half are near the photograph's colours, so that many lie by the edge of skin.
    const Scene photo = portrait();
    for (int i = 0; i < kSide * kSide; ++i) {
      Rgb color = photo(static_cast<int>(random() % 512), static_cast<int>(random() % 512));
      for (int& value : color) {
        value = std::clamp(static_cast<int>(i % 2 ? random() % 256 : value + random() % 41 - 20), 3, 252);
      }
      colors_.push_back(color);
    }
    Harness harness(kByColor, kGrey);
    votes_.resize(colors_.size());
    for (int shift = 0; shift < kVotes; ++shift) {
      const Picture mask =
          harness.process(patches("RGB", "", {shift % 3 * 3 - 3, shift / 3 % 3 * 3 - 3, shift / 9 * 3 - 3}));
      for (int i = 0; i < kSide * kSide; ++i) votes_[i] += is_set(mask, i);
    }
    ASSERT_GT(std::ranges::count(votes_, kVotes), 300);
  }

  [[nodiscard]] Picture patches(const std::string& format, const std::string& more, Rgb shift = {}) const {
    return {video_caps(format, 2 * kSide, 2 * kSide, more), [&](int x, int y) {
              const Rgb& color = colors_[y / 2 * kSide + x / 2];
              return Rgb{color[0] + shift[0], color[1] + shift[1], color[2] + shift[2]};
            }};
  }

  [[nodiscard]] double agreement(const Picture& picture, const std::string& caps) const {
    const Picture mask = Harness(kByColor, kGrey).process(caps, picture.to_buffer());
    double steady = 0;
    double agreed = 0;
    for (int i = 0; i < kSide * kSide; ++i) {
      steady += votes_[i] % kVotes == 0;
      agreed += votes_[i] == (is_set(mask, i) ? kVotes : 0);
    }
    return agreed / steady;
  }

 private:
  static constexpr int kVotes = 27;
  static bool is_set(const Picture& mask, int patch) {
    return mask.is_set(patch % kSide * 2, patch / kSide * 2);
  }

  std::vector<Rgb> colors_;
  std::vector<int> votes_;
};

TEST_F(SteadyPatches, YuvGivesTheRgbDecision) {
  for (const char* format : {"NV12", "I420", "YUY2", "Y444", "P010_10LE"}) {
    for (const char* colorimetry : {"bt601", "bt709", "1:4:16:4", "1:3:5:1"}) {
      const Picture picture = patches(format, std::string(",colorimetry=") + colorimetry);
      EXPECT_GE(agreement(picture, picture.caps()), 0.996) << picture;
    }
  }
}

TEST_F(SteadyPatches, TellAWrongMatrixOrRange) {
  const Picture picture = patches("NV12", ",colorimetry=bt601");
  EXPECT_LT(agreement(picture, patches("NV12", ",colorimetry=bt709").caps()), 0.996);
  EXPECT_LT(agreement(picture, patches("NV12", ",colorimetry=1:4:16:4").caps()), 0.996);
}

TEST(Colorimetry, FullRangeCountsWhenTheRestIsUnknown) {
  const Picture picture(video_caps("I420", 131, 77, ",colorimetry=1:4:16:4"), face());
  Harness harness(kByColor);
  EXPECT_EQ(harness.process(video_caps("I420", 131, 77, ",colorimetry=1:0:0:0"), picture.to_buffer()),
            harness.process(picture));
}

}  // namespace
}  // namespace test
