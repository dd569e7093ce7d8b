// Reads the arrays of a glTF file, of any type and sparse or not. Each function throws with the cause.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "3d/gltf/document.hpp"

namespace tw::detail::gltf {

/// Elements of `width` numbers each.
struct Array {
  std::vector<float> numbers;
  std::size_t width = 1;

  std::size_t size() const { return numbers.size() / width; }
  bool empty() const { return numbers.empty(); }

  /// Returns an element, with its missing components taken from (0, 0, 0, 1).
  glm::vec4 operator[](std::size_t element) const {
    glm::vec4 vector(0, 0, 0, 1);
    std::copy_n(&numbers[element * width], std::min<std::size_t>(width, 4), &vector.x);
    return vector;
  }
};

Array read_array(Document& document, std::size_t accessor);

/// The elements of an accessor of unsigned integers.
std::vector<std::uint32_t> read_indices(Document& document, std::size_t accessor);

}  // namespace tw::detail::gltf
