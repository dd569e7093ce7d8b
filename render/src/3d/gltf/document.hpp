#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "3d/gltf/json.hpp"

namespace tw::detail::gltf {

/// A glTF file's JSON, and the bytes that it refers to. Everything throws with the cause if the file is at fault.
class Document {
 public:
  explicit Document(const std::filesystem::path& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Json& root() const { return root_; }

  /// Returns an entry of one of the file's lists, such as "nodes". An error message calls the entry a `what`.
  const Json& item(std::string_view list, std::size_t index, std::string_view what) const;

  /// The bytes of a buffer view, decompressed. They last as long as the document.
  std::string_view view(std::size_t index);

  /// The bytes of a data URI, or of a file whose path starts from the model's folder.
  std::string fetch(const std::string& uri);

  /// Reports something that will not be drawn, once.
  void warn(std::string text);
  std::vector<std::string> take_warnings() { return std::move(warnings_); }

 private:
  std::string_view buffer(std::size_t index);
  std::string_view slice(const Json& range, std::size_t view_index);
  std::string decompress(const Json& compressed, std::size_t view_index);
  void count_bytes(std::size_t bytes);

  std::filesystem::path folder_;
  std::string file_;
  std::string_view binary_chunk_;  // In `file_`.
  Json root_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_views_;
  std::size_t total_bytes_ = 0;
  std::vector<std::string> warnings_;
};

/// Adds `count` to `used`, and throws if that exceeds `limit`. This keeps a small file from expanding into a vast
/// model.
void add_within_limit(std::size_t& used, std::size_t count, std::size_t limit, std::string_view what);

}  // namespace tw::detail::gltf
