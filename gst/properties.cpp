#include "properties.h"

#include <stdexcept>

#include "metas.h"
#include "report.h"

namespace gstskin {
namespace {

using skin::Method;
using skin::Output;
using skin::Regions;
using skin::Superpixels;

// The first two are the stock element's, to the letter: a launch line may give the number, nick or text.
constexpr GEnumValue kMethods[] = {
    enum_value(Method::kHsv, "hsv", "Classic HSV thresholding"),
    enum_value(Method::kRgb, "rgb", "Normalised-RGB colorspace thresholding"),
    enum_value(Method::kBayes, "bayes", "Bayes rule on skin and non-skin RGB histograms"),
    enum_value(Method::kBackproject, "backproject", "Back-projection of a hue-saturation histogram"),
    enum_value(Method::kNaiveBayes, "naive-bayes", "Bayes rule on independent hue and saturation"),
    {},
};

constexpr GEnumValue kSuperpixels[] = {
    enum_value(Superpixels::kNone, "none", "Decide each pixel alone"),
    enum_value(Superpixels::kSlic, "slic", "Real-time SLIC"),
    enum_value(Superpixels::kSlico, "slico", "OpenCV's SLICO"),
    {},
};

constexpr GEnumValue kOutputs[] = {
    enum_value(Output::kMask, "mask", "White on skin, black elsewhere"),
    enum_value(Output::kProbability, "probability", "The probability of skin, from black to white"),
    enum_value(Output::kOverlay, "overlay", "The picture, with skin tinted"),
    enum_value(Output::kCutout, "cutout", "The picture on skin, black elsewhere"),
    enum_value(Output::kAlpha, "alpha", "The picture, with the mask as its alpha channel"),
    enum_value(Output::kPassthrough, "passthrough", "The input buffer, untouched"),
    {},
};

constexpr GEnumValue kRegions[] = {
    enum_value(Regions::kNone, "none", "Find no regions"),
    enum_value(Regions::kSkin, "skin", "Connected regions of skin"),
    enum_value(Regions::kHands, "hands", "Hands and faces; pictures show the hands alone"),
    {},
};

using Bind = Binder<Properties>;

Property path(Bind::Field<std::string> field, const Label& label) {
  const auto get = [=](const Properties& from, GValue* value) {
    g_value_set_string(value, (from.*field).empty() ? nullptr : (from.*field).c_str());
  };
  const auto set = [=](Properties& to, const GValue* value) {
    const char* text = g_value_get_string(value);
    to.*field = text ? text : "";
  };
  return {g_param_spec_string(label.name, label.nick, label.blurb, nullptr, kMutable), get, set};
}

Property rectangle(Bind::Field<skin::Rect> field, const Label& label) {
  const auto get = [=](const Properties& from, GValue* array) {
    const skin::Rect& rect = from.*field;
    if (rect == skin::Rect{}) return;
    for (const int number : {rect.x, rect.y, rect.width, rect.height}) {
      GValue item = G_VALUE_INIT;
      g_value_set_int(g_value_init(&item, G_TYPE_INT), number);
      gst_value_array_append_and_take_value(array, &item);
    }
  };
  const auto set = [=](Properties& to, const GValue* array) {
    const auto item = [&](guint i) { return g_value_get_int(gst_value_array_get_value(array, i)); };
    const guint size = gst_value_array_get_size(array);
    if (size != 0 && (size != 4 || item(2) < 0 || item(3) < 0)) {
      throw std::invalid_argument(std::string(label.name) + " must be <x, y, width, height> or empty");
    }
    to.*field = size == 0 ? skin::Rect{} : skin::Rect{item(0), item(1), item(2), item(3)};
  };
  GParamSpec* coordinate =
      g_param_spec_int("coordinate", "Coordinate", "In pixels", -kMaxCoordinate, kMaxCoordinate, 0, kMutable);
  return {gst_param_spec_array(label.name, label.nick, label.blurb, coordinate, kMutable), get, set};
}

Property with(Effect effect, Property property) {
  property.effect = effect;
  return property;
}

}  // namespace

const std::vector<Property>& property_table() {
  using P = Properties;
  static const std::vector<Property> table = {
      with(Effect::kLoadModel,
           path(&P::model, {"model", "Model", "A .skinmodel file (unset: the built-in model)"})),
      with(Effect::kChangeMethod, Bind::choice<Method>(&P::method, "GstSkinsegmentMethod", kMethods,
                                                       {"method", "Method", "How to score a colour"})),
      Bind::real(&P::threshold, skin::kModelsOwn, 1,
                 {"threshold", "Threshold",
                  "A pixel is skin when its probability is above this (-1: the model's own)"}),
      Bind::real(&P::prior, skin::kModelsOwn, 1,
                 {"prior", "Prior", "The probability of skin before colour is seen (-1: the model's own)"}),
      Bind::flag(&P::context,
                 {"context", "Context", "Use the model's context prior, if it has one (bayes only)"}),

      Bind::choice<Superpixels>(&P::superpixels, "GstSkinsegmentSuperpixels", kSuperpixels,
                                {"superpixels", "Superpixels", "Group pixels, and decide each group whole"}),
      Bind::integer(
          &P::superpixel_size, 0, skin::kLargestSuperpixel,
          {"superpixel-size", "Superpixel size", "A superpixel's side in pixels (0: from the frame's size)"}),
      Bind::real(&P::compactness, 0, skin::kMostCompactness,
                 {"compactness", "Compactness",
                  "Higher gives squarer superpixels; lower ones follow colour (slic only)"}),
      Bind::integer(&P::iterations, 1, skin::kMostIterations,
                    {"iterations", "Iterations", "Passes of superpixel clustering a frame"}),
      Bind::flag(&P::show_superpixels,
                 {"show-superpixels", "Show superpixels", "Draw the borders of superpixels"}),

      Bind::flag(&P::postprocess,
                 {"postprocess", "Postprocess", "Remove specks and fill pinholes by opening and closing"}),
      Bind::real(&P::smoothing, 0, 1,
                 {"smoothing", "Smoothing",
                  "Steadiness over time (0: each frame stands alone; not for hsv or rgb)"}),
      Bind::flag(&P::adapt, {"adapt", "Adapt", "Learn this stream's skin colour from faces as it plays"}),
      with(
          Effect::kCalibrate,
          rectangle(&P::calibration_rect,
                    {"calibration-rect", "Calibration rectangle",
                     "Take <x, y, width, height> of the next frame as a sample of skin (empty: forget it)"})),

      Bind::choice<Regions>(&P::regions, "GstSkinsegmentRegions", kRegions,
                            {"regions", "Regions", "Which regions to find and attach as metas"}),
      Bind::real(&P::min_region_area, 0, 1, kMinRegionArea),
      Bind::integer(&P::max_regions, 1, kMostRegions,
                    {"max-regions", "Maximum regions", "The most regions to report in a frame"}),
      Bind::flag(&P::show_regions, {"show-regions", "Show regions", "Draw the box of each region"}),
      Bind::flag(&P::post_messages, kPostMessages),
      Bind::integer(&P::delta_qp, -kMostDeltaQp, kMostDeltaQp, kDeltaQp),

      Bind::choice<Output>(&P::output, "GstSkinsegmentOutput", kOutputs,
                           {"output", "Output", "What to draw"}),
      Bind::color(&P::overlay_color,
                  {"overlay-color", "Overlay color", "The tint of output=overlay, as ARGB"}),
      Bind::integer(&P::threads, 0, G_MAXINT,
                    {"n-threads", "Threads", "The most threads to use (0: one for each core)"}),
  };
  return table;
}

}  // namespace gstskin
