#include "model/envelope.h"

#include <gio/gio.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "model/model.h"

namespace skin {
namespace {

using Digest = std::array<uint8_t, 32>;

struct Header {
  std::array<uint8_t, 8> magic;
  uint32_t version;  // little-endian
  Digest digest;     // of the rest of the file
};
static_assert(sizeof(Header) == 44);

// As in PNG, the first and last bytes show when a transfer has treated the file as text.
constexpr std::array<uint8_t, 8> kMagic{0x89, 'S', 'K', 'I', 'N', '\r', '\n', 0x1a};
constexpr uint32_t kVersion = 1;

Digest sha256(std::span<const uint8_t> bytes) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, bytes.data(), std::ssize(bytes));
  Digest digest{};
  gsize size = digest.size();
  g_checksum_get_digest(checksum, digest.data(), &size);
  return digest;
}

std::span<const uint8_t> contents(GBytes* bytes) {
  return {static_cast<const uint8_t*>(g_bytes_get_data(bytes, nullptr)), g_bytes_get_size(bytes)};
}

Bytes convert(GConverter* converter, std::span<const uint8_t> input) {
  constexpr size_t kStep = size_t{4} << 20;
  // GLib's arrays would double in size, and abort the host if that failed.
  Owned<uint8_t, g_free> output;
  size_t done = 0;
  GConverterResult result = G_CONVERTER_CONVERTED;
  while (result != G_CONVERTER_FINISHED) {
    if (done >= kMaxModelBytes) {
      throw ModelError("the model unpacks to more than the limit of " + std::to_string(kMaxModelBytes >> 20) +
                       " MiB");
    }
    uint8_t* before = output.release();
    auto* grown = static_cast<uint8_t*>(g_try_realloc(before, done + kStep));
    output.reset(grown != nullptr ? grown : before);
    if (grown == nullptr) throw ModelError("there is not enough memory for the model");
    gsize read = 0;
    gsize written = 0;
    g_autoptr(GError) error = nullptr;
    result = g_converter_convert(converter, input.data(), input.size(), grown + done, kStep,
                                 G_CONVERTER_INPUT_AT_END, &read, &written, &error);
    if (result == G_CONVERTER_ERROR) throw ModelError(std::string("the model is damaged: ") + error->message);
    done += written;
    input = input.subspan(read);
  }
  return Bytes(g_bytes_new_take(output.release(), done));
}

}  // namespace

std::vector<uint8_t> seal(GBytes* payload) {
  g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  const Bytes packed = convert(G_CONVERTER(compressor), contents(payload));
  const std::span body = contents(packed.get());
  const Header header{kMagic, GUINT32_TO_LE(kVersion), sha256(body)};

  std::vector<uint8_t> file(sizeof header + body.size());
  std::memcpy(file.data(), &header, sizeof header);
  std::ranges::copy(body, file.begin() + sizeof header);
  return file;
}

Bytes unseal(std::span<const uint8_t> file) {
  if (!std::equal(kMagic.begin(), kMagic.begin() + std::min(kMagic.size(), file.size()), file.begin())) {
    throw ModelError("not a .skinmodel file");
  }
  Header header{};
  if (file.size() <= sizeof header) throw ModelError("the model is truncated");
  std::memcpy(&header, file.data(), sizeof header);

  if (const uint32_t version = GUINT32_FROM_LE(header.version); version != kVersion) {
    throw ModelError("the model has format version " + std::to_string(version) +
                     ", and this release reads version " + std::to_string(kVersion));
  }
  const std::span body = file.subspan(sizeof header);
  if (sha256(body) != header.digest) throw ModelError("the model is truncated or damaged: wrong checksum");

  g_autoptr(GZlibDecompressor) decompressor = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  return convert(G_CONVERTER(decompressor), body);
}

}  // namespace skin
