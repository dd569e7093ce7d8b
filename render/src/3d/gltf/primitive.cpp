#include "3d/gltf/primitive.hpp"

#include <draco/compression/decode.h>

#include <numeric>

#include <tickwork/render/model.hpp>

namespace tw::detail::gltf {
namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_fan = 6;  // A strip is between the two.

std::size_t mode_of(const Json& primitive) { return optional_integer(primitive, "mode").value_or(triangle_list); }

const Json& draco_of(const Json& primitive) { return extension(primitive, "KHR_draco_mesh_compression"); }

std::unique_ptr<draco::Mesh> decode_draco(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw Error("the Draco data of a mesh is damaged: " + decoded.status().error_msg_string());
  std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
  if (mesh->num_points() > Model::max_vertices)
    throw Error(fmt::format("it has more vertices than the limit of {}", Model::max_vertices));
  return mesh;
}

Array read_draco_attribute(draco::Mesh& mesh, std::size_t id, bool normalized) {
  const int index = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  draco::PointAttribute* attribute = index < 0 ? nullptr : mesh.attribute(index);
  if (!attribute || attribute->num_components() < 1 || attribute->num_components() > 4)
    throw Error(fmt::format("the Draco data of a mesh lacks attribute {}", id));
  attribute->set_normalized(normalized);  // The accessor has the last word.
  const auto width = static_cast<std::size_t>(attribute->num_components());
  Array array{std::vector<float>(mesh.num_points() * width), width};
  for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
    if (!attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)), &array.numbers[point * width]))
      throw Error(fmt::format("attribute {} of a mesh's Draco data is damaged", id));
  }
  return array;
}

std::vector<std::uint32_t> read_draco_faces(const draco::Mesh& mesh) {
  std::vector<std::uint32_t> corners;
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) corners.push_back(corner.value());
  }
  return corners;
}

}  // namespace

bool Primitive::has_triangles(const Json& primitive) {
  return mode_of(primitive) >= triangle_list && mode_of(primitive) <= triangle_fan;
}

Primitive::Primitive(Document& document, const Json& primitive, const Json& morph_weights)
    : document_(document), json_(primitive), morph_weights_(morph_weights) {
  if (!draco_of(json_).is_null()) draco_ = decode_draco(document.view(integer_at(draco_of(json_), "bufferView")));
  positions_ = read_morphed("POSITION");
}

Primitive::~Primitive() = default;

Array Primitive::read_base(const std::string& name) const {
  const std::optional<std::size_t> accessor = optional_integer(member(json_, "attributes"), name);
  if (!accessor) return {};
  const std::optional<std::size_t> id = optional_integer(member(draco_of(json_), "attributes"), name);
  if (!id) return read_array(document_, *accessor);
  return read_draco_attribute(*draco_, *id,
                              value_or(document_.item("accessors", *accessor, "accessor"), "normalized", false));
}

Array Primitive::read_morphed(const std::string& name) const {
  Array array = read_base(name);
  const Json& targets = member(json_, "targets");
  for (std::size_t target = 0; target < std::min(targets.size(), morph_weights_.size()); ++target) {
    const auto weight = morph_weights_.at(target).get<float>();
    const std::optional<std::size_t> accessor = optional_integer(targets.at(target), name);
    if (weight == 0 || !accessor || array.empty()) continue;
    const Array change = read_array(document_, *accessor);
    if (change.numbers.size() != array.numbers.size())
      throw Error(fmt::format("a morph target has {} values of {} for {} vertices", change.size(), name, array.size()));
    for (std::size_t i = 0; i < array.numbers.size(); ++i) array.numbers[i] += weight * change.numbers[i];
  }
  return array;
}

Array Primitive::attribute(const std::string& name) const {
  Array array = read_morphed(name);
  if (array.empty() || array.size() == positions_.size()) return array;
  throw Error(fmt::format("a mesh has {} positions and {} values of {}", positions_.size(), array.size(), name));
}

std::vector<std::uint32_t> Primitive::triangles() const {
  if (draco_) return read_draco_faces(*draco_);
  std::vector<std::uint32_t> corners(positions_.size());
  std::iota(corners.begin(), corners.end(), 0U);
  if (const auto accessor = optional_integer(json_, "indices")) corners = read_indices(document_, *accessor);
  const std::size_t mode = mode_of(json_);
  if (mode == triangle_list) return corners;

  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == triangle_fan) {
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    } else {
      list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return list;
}

}  // namespace tw::detail::gltf
