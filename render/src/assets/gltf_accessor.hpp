// Reads the arrays of a glTF file. tinygltf checks few of a file's indices and none of its ranges, so these do.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

/// `list[index]`, or an error that calls it a `what`.
template <class T>
const T& gltf_item(const std::vector<T>& list, int index, std::string_view what) {
  if (index >= 0 && static_cast<std::size_t>(index) < list.size()) return list[index];
  throw Error(fmt::format("{} {} is out of range: the file has {}", what, index, list.size()));
}

/// The bytes of a buffer view.
std::span<const unsigned char> read_view(const tinygltf::Model& file, int view_index);

/// The elements of an accessor of any type, sparse or not. Components that it lacks are those of (0, 0, 0, 1).
std::vector<glm::vec4> read_vectors(const tinygltf::Model& file, int accessor);

/// The elements of an accessor of unsigned integers.
std::vector<std::uint32_t> read_indices(const tinygltf::Model& file, int accessor);

}  // namespace tw::detail
