#include "model/model_file.h"

#include <sys/stat.h>

#include <cmath>
#include <functional>
#include <random>

#include "model/bins.h"
#include "model/payload.h"
#include "scratch.h"

namespace skin {
namespace {

using testing::AllOf;
using testing::HasSubstr;

ContextLayer layer(int kernel, int stride, int inputs, int outputs, int skip = -1) {
  return {kernel,
          stride,
          outputs,
          skip,
          std::vector(outputs * kernel * kernel * inputs, -0.25F),
          std::vector(outputs, 1.5F)};
}

// The contents of version-1.skinmodel. Neither may ever change.
Model first_model() {
  Model model;
  model.bins = 8;
  model.rgb = {std::vector<uint64_t>(512), std::vector<uint64_t>(512)};
  model.rgb.skin[419] = 1'000'000'000'000;
  model.rgb.other[0] = 7;
  model.rgb.other[511] = 3;
  model.hue_bins = 3;
  model.saturation_bins = 2;
  model.hue_saturation = {{0, 5, 0, 0, 0, 1}, {}};
  model.blur = 0.5;
  model.prior = 0.25;
  model.bayes_threshold = 0.6;
  model.backproject_threshold = 0.1;
  model.naive_bayes_threshold = 0.7;
  model.context = {0.4,
                   {layer(4, 4, 4, 16), layer(3, 2, 16, 32), layer(1, 1, 32, 16, 0), layer(3, 1, 16, 16)}};
  model.provenance = {{"author", "Zoë"}, {"recipe", "by code"}};
  return model;
}

std::string decoding_error(std::span<const uint8_t> bytes) {
  return error_of<ModelError>([&] { return decode_model(bytes); });
}

class ModelFile : public ScratchTest {
 protected:
  static std::string loading_error(const std::filesystem::path& file) {
    return error_of<ModelError>([&] { return load_model(file); });
  }
};

TEST_F(ModelFile, Version1StillOpens) {
  EXPECT_EQ(*load_model(TEST_SOURCE_DIR "/version-1.skinmodel"), first_model());
}

TEST_F(ModelFile, RandomModelsSurviveSaveAndLoad) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20; ++round) {
    Model model = first_model();
    model.bins = 8 + static_cast<int>(random() % 12);
    for (std::vector<uint64_t>* side : {&model.rgb.skin, &model.rgb.other}) {
      side->resize(rgb_size(model));
      for (uint64_t& count : *side) count = random() % 3 == 0 ? random() >> 20 : 0;
    }
    if (round % 2 == 0) model.context.reset();
    save_model(model, path("model"));
    EXPECT_EQ(*load_model(path("model")), model);
  }
}

TEST_F(ModelFile, TheSameBytesShareOneModel) {
  const std::vector bytes = encode_model(first_model());
  const auto first = load_model(write("a", bytes));
  EXPECT_EQ(load_model(write("b", bytes)), first);
  EXPECT_EQ(default_model(), default_model());
}

TEST_F(ModelFile, ErrorsGiveThePathAndTheCause) {
  const auto expect = [](const std::filesystem::path& file, const char* cause) {
    EXPECT_THAT(loading_error(file), AllOf(HasSubstr(file), HasSubstr(cause)));
  };
  expect(path("missing"), "No such file");
  expect(write("nothing", std::string()), "empty");
  expect(write("text", std::string("hello")), "not a .skinmodel");
  expect(path("folder/file").parent_path(), "directory");
  ASSERT_EQ(mkfifo(path("fifo").c_str(), 0600), 0);
  expect(path("fifo"), "not a regular file");
  std::filesystem::resize_file(write("huge", std::string()), uintmax_t{1} << 32);
  expect(path("huge"), "limit");

  std::vector later = encode_model(first_model());
  later[8] = 2;
  expect(write("later", later), "version 2");
}

TEST_F(ModelFile, EveryTruncationAndBitFlipIsRefused) {
  std::vector bytes = encode_model(first_model());
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(decoding_error(std::span(bytes).first(size)), HasSubstr("truncated"));
  }
  for (size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    bytes[bit / 8] ^= 1 << bit % 8;
    EXPECT_NE(decoding_error(bytes), "") << bit;
    bytes[bit / 8] ^= 1 << bit % 8;
  }
}

TEST_F(ModelFile, ABombIsRefused) {
  const size_t size = kMaxModelBytes + (size_t{8} << 20);
  const Bytes zeros(g_bytes_new_take(g_malloc0(size), size));
  EXPECT_THAT(decoding_error(seal(zeros.get())), HasSubstr("unpacks to more than"));
}

TEST_F(ModelFile, DamageBehindASoundChecksumGivesAnErrorOrAValidModel) {
  const Bytes payload = serialize(first_model());
  const size_t size = g_bytes_get_size(payload.get());
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    auto* copy = static_cast<uint8_t*>(g_memdup2(g_bytes_get_data(payload.get(), nullptr), size));
    const size_t from_an_end = random() % 300;  // where the sizes and offsets are
    copy[round % 2 == 0 ? from_an_end : size - 1 - from_an_end] = random();
    const std::vector file = seal(Bytes(g_bytes_new_take(copy, size)).get());
    if (decoding_error(file).empty()) {
      EXPECT_NO_THROW(std::ignore = encode_model(decode_model(file)));
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(ModelFile, InvalidModelsAreNeitherLoadedNorSaved) {
  const std::vector<std::pair<const char*, std::function<void(Model&)>>> faults{
      {"RGB bins", [](Model& m) { m.bins = 1 << 30; }},
      {"hue and saturation bins", [](Model& m) { m.hue_bins = -1; }},
      {"number of bins", [](Model& m) { m.bins = 256; }},
      {"2^62", [](Model& m) { m.rgb.other[1] = UINT64_MAX; }},
      {"only zeros", [](Model& m) { m.rgb.skin[419] = 0; }},
      {"blur", [](Model& m) { m.blur = 1e9; }},
      {"prior", [](Model& m) { m.prior = NAN; }},
      {"threshold", [](Model& m) { m.bayes_threshold = NAN; }},
      {"needs RGB counts", [](Model& m) { m.rgb.other.clear(); }},
      {"NaN", [](Model& m) { m.context->layers[1].weights[5] = NAN; }},
      {"1000", [](Model& m) { m.context->layers[1].biases[5] = -1000; }},
      {"number of weights", [](Model& m) { m.context->layers[1].weights.pop_back(); }},
      {"layers", [](Model& m) { m.context->layers.resize(65); }},
      {"layers", [](Model& m) { m.context->layers.clear(); }},
      {"first context layer", [](Model& m) { m.context->layers[0] = layer(3, 2, 4, 16); }},
      {"kernel 1 and stride 1", [](Model& m) { m.context->layers[1] = layer(1, 2, 16, 32); }},
      {"multiple of 16", [](Model& m) { m.context->layers[1] = layer(3, 2, 16, 24); }},
      {"skip must", [](Model& m) { m.context->layers[2].skip = 1; }},
      {"skip must", [](Model& m) { m.context->layers[2].skip = 2; }},
      {"skip must", [](Model& m) { m.context->layers[1].stride = 1; }},
      {"last context layer", [](Model& m) { m.context->layers.pop_back(); }},
      {"last context layer", [](Model& m) { m.context->layers[2].skip = -1; }},
      {"more than 64", [](Model& m) { m.context->layers.resize(9, layer(3, 2, 16, 16)); }},
  };
  save_model(first_model(), path("kept"));
  for (const auto& [cause, spoil] : faults) {
    Model model = first_model();
    spoil(model);
    EXPECT_THAT(decoding_error(seal(serialize(model).get())), HasSubstr(cause));
    EXPECT_THAT(error_of<ModelError>([&] { save_model(model, path("kept")); }), HasSubstr(cause));
  }
  EXPECT_EQ(*load_model(path("kept")), first_model());
}

}  // namespace
}  // namespace skin
