#include "tool/pixel_list.h"

#include <glib.h>

#include <array>
#include <charconv>
#include <cmath>
#include <fstream>
#include <regex>
#include <utility>

#include "model/files.h"

namespace skin::tool {
namespace {

constexpr size_t kBatchRows = 65536;
constexpr size_t kMaxLineBytes = 4096;
constexpr std::string_view kSeparators = " \t\r,;|\"";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::vector<std::string_view> split_fields(std::string_view line) {
  std::vector<std::string_view> fields;
  for (size_t start = 0; (start = line.find_first_not_of(kSeparators, start)) != std::string_view::npos;) {
    fields.push_back(line.substr(start, line.find_first_of(kSeparators, start) - start));
    start += fields.back().size();
  }
  return fields;
}

// Any other header might mean another order of columns.
bool is_header(const std::vector<std::string_view>& fields) {
  const auto names = [&](size_t column, const char* pattern) {
    return std::regex_match(fields[column].begin(), fields[column].end(),
                            std::regex(pattern, std::regex::icase));
  };
  return fields.size() == 4 && names(0, "b(lue)?") && names(1, "g(reen)?") && names(2, "r(ed)?");
}

uint8_t parse_level(std::string_view field) {
  double value = -1;
  const char* end = std::from_chars(field.begin(), field.end(), value).ptr;
  if (end == field.end() && value >= 0 && value <= 255 && value == std::floor(value)) {
    return static_cast<uint8_t>(value);
  }
  g_autofree char* shown = g_strescape(std::string(field.substr(0, 20)).c_str(), nullptr);
  throw std::runtime_error(std::string("\"") + shown + "\" is not a whole number from 0 to 255");
}

class Batch {
 public:
  void add(const std::vector<std::string_view>& fields) {
    if (fields.size() != 4) throw std::runtime_error("found " + std::to_string(fields.size()) + " values");
    colours_.emplace_back(parse_level(fields[0]), parse_level(fields[1]), parse_level(fields[2]));
    const int label = parse_level(fields[3]);
    if (label != 1 && label != 2) throw std::runtime_error("the label is " + std::to_string(label));
    labels_.push_back(label == 1 ? kSkin : kNotSkin);
  }

  [[nodiscard]] size_t size() const { return labels_.size(); }
  [[nodiscard]] Sample sample() const { return {cv::Mat(colours_), cv::Mat(labels_)}; }

 private:
  std::vector<cv::Vec3b> colours_;
  std::vector<uint8_t> labels_;
};

std::runtime_error bad_line(size_t number, const std::string& problem) {
  return std::runtime_error("line " + std::to_string(number) + ": " + problem +
                            "; expected UTF-8 lines of B G R label, with label 1 for skin and 2 for not");
}

}  // namespace

void read_pixel_list(const std::filesystem::path& path, const std::function<void(const Sample&)>& take) {
  naming_file(path, [&] {
    require_regular_file(path);
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(g_strerror(errno));

    Batch batch;
    size_t number = 1;
    for (std::array<char, kMaxLineBytes> buffer{}; file.getline(buffer.data(), buffer.size()); ++number) {
      std::string_view line(buffer.data(), file.gcount() - (file.eof() ? 0 : 1));
      if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
      // The space tells a comment from a spreadsheet's #N/A.
      const std::vector fields = split_fields(line.substr(0, line.find("# ")));
      if (fields.empty() || (batch.size() == 0 && is_header(fields))) continue;
      if (batch.size() == kBatchRows) take(std::exchange(batch, {}).sample());
      try {
        batch.add(fields);
      } catch (const std::runtime_error& error) {
        throw bad_line(number, error.what());
      }
    }
    if (!file.eof()) throw bad_line(number, "too long, or unreadable");
    if (batch.size() == 0) throw std::runtime_error("the list holds no pixels");
    take(batch.sample());
  });
}

}  // namespace skin::tool
