#include "3d/gltf/document.hpp"

#include <meshoptimizer.h>
#include <sodium/utils.h>
#include <uriparser/Uri.h>

#include <algorithm>
#include <cstring>

#include <tickwork/render/model.hpp>
#include <tickwork/runtime/detail/text.hpp>

#include "shared/assets/file.hpp"

namespace tw::detail::gltf {
namespace {

/// The limit on the total size of the files that a model refers to and the data that is decompressed.
constexpr std::uint64_t max_total_bytes = std::uint64_t{4} << 30;

constexpr const char* cut_short = "it is not whole, valid glTF 2.0: it is cut short";

std::uint32_t take_word(std::string_view& bytes) {
  std::uint32_t word = 0;
  if (bytes.size() < sizeof word) throw Error(cut_short);
  std::memcpy(&word, bytes.data(), sizeof word);
  bytes.remove_prefix(sizeof word);
  return word;
}

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

GlbChunks split_glb(std::string_view file) {
  constexpr std::size_t header_bytes = 12;
  constexpr std::uint32_t json_type = 0x4E4F'534A;
  constexpr std::uint32_t binary_type = 0x004E'4942;
  std::string_view header = file.substr(4);
  if (const std::uint32_t version = take_word(header); version != 2)
    throw Error(fmt::format("it is glTF {}; export it as 2.0", version));
  const std::size_t length = take_word(header);
  if (length < header_bytes || length > file.size()) throw Error(cut_short);

  GlbChunks chunks;
  for (std::string_view rest = file.substr(header_bytes, length - header_bytes); rest.size() >= 8;) {
    const std::size_t size = take_word(rest);
    const std::uint32_t type = take_word(rest);
    if (size > rest.size()) throw Error(cut_short);
    if (type == json_type) chunks.json = rest.substr(0, size);
    if (type == binary_type) chunks.binary = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return chunks;
}

std::string decode_data_uri(std::string_view uri) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  if (start == std::string_view::npos) throw Error("a data URI is not in base64");
  const std::string_view text = uri.substr(start + marker.size());
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                        "= \r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
    throw Error("a data URI has damaged base64");
  }
  bytes.resize(size);
  return bytes;
}

std::string unescape_uri(std::string uri) {
  uri.resize(uriUnescapeInPlaceExA(uri.data(), URI_FALSE, URI_BR_DONT_TOUCH) - uri.data());
  return uri;
}

/// One buffer view under EXT_meshopt_compression. These functions validate the parameters first, because meshoptimizer
/// would assert on them.
struct MeshoptStream {
  std::string mode;
  std::string filter;
  std::size_t count;
  std::size_t stride;

  bool decode(std::string_view from, void* to) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(from.data());
    if (mode == "ATTRIBUTES")
      return stride % 4 == 0 && meshopt_decodeVertexBuffer(to, count, stride, bytes, from.size()) == 0;
    if (stride != 2 && stride != 4) return false;
    if (mode == "INDICES") return meshopt_decodeIndexSequence(to, count, stride, bytes, from.size()) == 0;
    return mode == "TRIANGLES" && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(to, count, stride, bytes, from.size()) == 0;
  }

  bool unfilter(void* bytes) const {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
      meshopt_decodeFilterOct(bytes, count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
      meshopt_decodeFilterQuat(bytes, count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
      meshopt_decodeFilterExp(bytes, count, stride);
    } else {
      return filter == "NONE";
    }
    return true;
  }
};

}  // namespace

void add_within_limit(std::size_t& used, std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit - used) throw Error(fmt::format("it has more {} than the limit of {}", what, limit));
  used += count;
}

Document::Document(const std::filesystem::path& file)
    : folder_(std::filesystem::absolute(file).parent_path()), file_(read_file(file, Model::max_file_bytes)) {
  const GlbChunks chunks = file_.starts_with("glTF") ? split_glb(file_) : GlbChunks{file_, {}};
  binary_chunk_ = chunks.binary;
  root_ = Json::parse(chunks.json);
  const auto version = value_or<std::string>(member(root_, "asset"), "version", "");
  if (version.empty()) throw Error("it is not whole, valid glTF 2.0: it has no asset.version");
  if (!version.starts_with("2.")) throw Error(fmt::format("it is glTF {}; export it as 2.0", version));
}

const Json& Document::item(std::string_view list, std::size_t index, std::string_view what) const {
  const Json& items = member(root_, list);
  if (index < items.size()) return items.at(index);
  throw Error(fmt::format("{} {} is out of range: the file has {}", what, index, items.size()));
}

void Document::warn(std::string text) {
  constexpr std::size_t max_warnings = 100;
  if (warnings_.size() < max_warnings && std::ranges::count(warnings_, text) == 0) warnings_.push_back(std::move(text));
}

void Document::count_bytes(std::size_t bytes) {
  add_within_limit(total_bytes_, bytes, max_total_bytes, "bytes of data");
}

std::string Document::fetch(const std::string& uri) {
  if (uri.starts_with("data:")) return decode_data_uri(uri);
  const std::string name = unescape_uri(uri);
  const std::filesystem::path path = to_path(name);
  if (path.has_root_path() || name.find('\0') != std::string::npos || name.find("://") != std::string::npos)
    throw Error(fmt::format("{} is not a path from the model's folder; put the file beside the model", name));
  try {
    std::string bytes = read_file(folder_ / path, Model::max_file_bytes);
    count_bytes(bytes.size());
    return bytes;
  } catch (const Error& error) {
    throw Error(fmt::format("{} is missing or cannot be read: {}", name, error.what()));
  }
}

std::string_view Document::buffer(std::size_t index) {
  const Json& entry = item("buffers", index, "buffer");
  const auto* uri = member(entry, "uri").get_ptr<const std::string*>();
  if (!uri && index > 0) throw Error(fmt::format("buffer {} has no data", index));
  if (uri && !buffers_.contains(index)) buffers_.emplace(index, fetch(*uri));
  const std::string_view bytes = uri ? std::string_view(buffers_.at(index)) : binary_chunk_;
  const std::size_t length = integer_at(entry, "byteLength");
  if (length <= bytes.size()) return bytes.substr(0, length);
  throw Error(fmt::format("buffer {} is cut short: it has {} of its {} bytes", index, bytes.size(), length));
}

std::string_view Document::slice(const Json& range, std::size_t view_index) {
  const std::string_view bytes = buffer(integer_at(range, "buffer"));
  const std::size_t offset = optional_integer(range, "byteOffset").value_or(0);
  const std::size_t length = integer_at(range, "byteLength");
  if (offset + length <= bytes.size()) return bytes.substr(offset, length);
  throw Error(fmt::format("buffer view {} runs past the end of its buffer", view_index));
}

std::string Document::decompress(const Json& compressed, std::size_t view_index) {
  constexpr std::size_t max_stride = 256;
  const MeshoptStream stream{value_or<std::string>(compressed, "mode", ""),
                             value_or<std::string>(compressed, "filter", "NONE"), integer_at(compressed, "count"),
                             integer_at(compressed, "byteStride")};
  if (stream.stride > 0 && stream.stride <= max_stride && stream.count <= Model::max_indices) {
    count_bytes(stream.count * stream.stride);
    std::string bytes(stream.count * stream.stride, '\0');
    if (stream.decode(slice(compressed, view_index), bytes.data()) && stream.unfilter(bytes.data())) return bytes;
  }
  throw Error(fmt::format("the meshopt data of buffer view {} is damaged", view_index));
}

std::string_view Document::view(std::size_t index) {
  const Json& entry = item("bufferViews", index, "buffer view");
  const Json& compressed = extension(entry, "EXT_meshopt_compression");
  if (compressed.is_null()) return slice(entry, index);
  if (!decompressed_views_.contains(index)) decompressed_views_.emplace(index, decompress(compressed, index));
  return decompressed_views_.at(index);
}

}  // namespace tw::detail::gltf
