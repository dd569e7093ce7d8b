#pragma once

#include <memory>

#include "3d/gltf/accessor.hpp"

namespace draco {
class Mesh;
}

namespace tw::detail::gltf {

/// The geometry of one primitive of a mesh, from its accessors or from Draco. Everything throws with the cause.
class Primitive {
 public:
  /// `morph_weights` is the list of weights for its morph targets, or a JSON null.
  Primitive(Document& document, const Json& primitive, const Json& morph_weights);
  ~Primitive();

  const Array& positions() const { return positions_; }

  bool has(const std::string& attribute) const { return member(json_, "attributes").contains(attribute); }

  /// One element for each position, or none if it lacks the attribute.
  Array attribute(const std::string& name) const;

  /// Three corners a triangle, from a list, a strip or a fan.
  std::vector<std::uint32_t> triangles() const;

  /// Whether it is of triangles, rather than of points or lines.
  static bool has_triangles(const Json& primitive);

 private:
  Array read_base(const std::string& name) const;
  Array read_morphed(const std::string& name) const;

  Document& document_;
  const Json& json_;
  const Json& morph_weights_;
  std::unique_ptr<draco::Mesh> draco_;  // Null unless it is compressed.
  Array positions_;
};

}  // namespace tw::detail::gltf
