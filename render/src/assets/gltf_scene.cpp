#include "assets/gltf_scene.hpp"

#include <algorithm>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

#include "assets/gltf_accessor.hpp"
#include "assets/image_codec.hpp"
#include "assets/srgb.hpp"
#include "scene/optics.hpp"

namespace tw::detail {
namespace {

/// Whether `numbers` was given. Throws if it has the wrong length.
bool has_numbers(const std::vector<double>& numbers, std::size_t length, std::string_view what) {
  if (numbers.empty() || numbers.size() == length) return !numbers.empty();
  throw Error(fmt::format("a {} has {} numbers where it needs {}", what, numbers.size(), length));
}

glm::dmat4 transform_of(const tinygltf::Node& node) {
  if (has_numbers(node.matrix, 16, "matrix")) return glm::make_mat4(node.matrix.data());
  glm::dmat4 transform(1);
  if (const auto& by = node.translation; has_numbers(by, 3, "translation")) {
    transform = glm::translate(transform, {by[0], by[1], by[2]});
  }
  if (const auto& by = node.rotation; has_numbers(by, 4, "rotation")) {
    transform *= glm::mat4_cast(glm::normalize(glm::dquat(by[3], by[0], by[1], by[2])));
  }
  if (const auto& by = node.scale; has_numbers(by, 3, "scale"))
    transform = glm::scale(transform, {by[0], by[1], by[2]});
  return transform;
}

/// Three corners a triangle, from a list, a strip or a fan.
std::vector<std::uint32_t> to_triangles(std::vector<std::uint32_t> corners, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) return corners;
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    } else {
      list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return list;
}

Texture::Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Texture::Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::mirror : Texture::Wrap::repeat;
}

/// Adds `count` to `used`, and throws past `limit`, before a small file can make a vast model.
void spend(std::size_t& used, std::size_t count, std::size_t limit, std::string_view what) {
  used += count;
  if (used > limit) throw Error(fmt::format("it has more {} than the limit of {}", what, limit));
}

class Flattener {
 public:
  explicit Flattener(const tinygltf::Model& file) : file_(file) {}

  Model run() && {
    if (file_.scenes.empty()) throw Error("it has no scene");
    std::vector<std::pair<int, glm::dmat4>> waiting;
    for (const int root : gltf_item(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes)
      waiting.emplace_back(root, 1);
    std::vector<bool> seen(file_.nodes.size());
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& node = gltf_item(file_.nodes, index, "node");
      if (seen[index]) throw Error(fmt::format("node {} has two parents, or is its own ancestor", index));
      seen[index] = true;
      const glm::dmat4 transform = parent * transform_of(node);
      for (const int child : node.children) waiting.emplace_back(child, transform);
      if (node.mesh < 0) continue;
      for (const auto& primitive : gltf_item(file_.meshes, node.mesh, "mesh").primitives) add(primitive, transform);
    }
    return std::move(model_);
  }

 private:
  void add(const tinygltf::Primitive& primitive, const glm::mat4& transform) {
    const bool has_triangles =
        primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
    if (!has_triangles || !primitive.attributes.contains("POSITION")) return;
    ModelPart part;
    const int uv_set =
        primitive.material < 0 ? 0 : apply(gltf_item(file_.materials, primitive.material, "material"), part);
    part.vertices = read_vertices(primitive, transform, uv_set);

    std::vector<std::uint32_t> corners(part.vertices.size());
    std::iota(corners.begin(), corners.end(), 0U);
    if (primitive.indices >= 0) corners = read_indices(file_, primitive.indices);
    part.indices = to_triangles(std::move(corners), primitive.mode);
    spend(indices_, part.indices.size(), Model::max_indices, "indices");
    if (glm::determinant(transform) < 0) std::ranges::reverse(part.indices);
    if (!part.indices.empty()) model_.parts.push_back(std::move(part));
  }

  std::vector<Vertex> read_vertices(const tinygltf::Primitive& primitive, const glm::mat4& transform, int uv_set) {
    const std::vector<glm::vec4> positions = read_vectors(file_, primitive.attributes.at("POSITION"));
    spend(vertices_, positions.size(), Model::max_vertices, "vertices");
    const auto attribute = [&](const std::string& name) {
      const auto found = primitive.attributes.find(name);
      if (found == primitive.attributes.end()) return std::vector<glm::vec4>();
      std::vector<glm::vec4> values = read_vectors(file_, found->second);
      if (values.size() == positions.size()) return values;
      throw Error(fmt::format("a mesh has {} positions and {} values of {}", positions.size(), values.size(), name));
    };
    const std::vector<glm::vec4> normals = attribute("NORMAL");
    const std::vector<glm::vec4> uvs = attribute(fmt::format("TEXCOORD_{}", uv_set));
    const std::vector<glm::vec4> colors = attribute("COLOR_0");

    const glm::mat3 turn_normal = glm::transpose(glm::inverse(glm::mat3(transform)));
    std::vector<Vertex> vertices(positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      vertices[i].position = transform * glm::vec4(glm::vec3(positions[i]), 1);
      if (!normals.empty()) vertices[i].normal = direction_or(turn_normal * glm::vec3(normals[i]), {0, 0, 0});
      if (!uvs.empty()) vertices[i].uv = uvs[i];
      if (!colors.empty()) vertices[i].color = to_srgb(colors[i]);
    }
    return vertices;
  }

  /// Returns which set of texture coordinates the material reads.
  int apply(const tinygltf::Material& material, ModelPart& part) {
    const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
    if (has_numbers(surface.baseColorFactor, 4, "base colour")) {
      part.color = to_srgb(glm::make_vec4(surface.baseColorFactor.data()));
    }
    part.two_sided = material.doubleSided;
    if (material.alphaMode == "MASK") part.alpha_cutoff = static_cast<float>(material.alphaCutoff);
    if (material.alphaMode == "BLEND") part.alpha_cutoff = 0.1F;
    if (const int index = surface.baseColorTexture.index; index >= 0) {
      const auto [known, is_new] = textures_.emplace(index, model_.textures.size());
      if (is_new) model_.textures.push_back(decode(gltf_item(file_.textures, index, "texture")));
      part.texture = known->second;
    }
    return surface.baseColorTexture.texCoord;
  }

  Texture decode(const tinygltf::Texture& source) {
    Texture texture{decode(gltf_item(file_.images, source.source, "image"), source.source)};
    if (source.sampler < 0) return texture;
    const tinygltf::Sampler& sampler = gltf_item(file_.samplers, source.sampler, "sampler");
    texture.wrap_u = wrap_of(sampler.wrapS);
    texture.wrap_v = wrap_of(sampler.wrapT);
    texture.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    return texture;
  }

  Image decode(const tinygltf::Image& source, int index) {
    const std::string name = source.uri.empty() ? std::to_string(index) : source.uri;
    const std::span<const unsigned char> bytes =
        source.bufferView >= 0 ? read_view(file_, source.bufferView) : std::span(source.image);
    if (bytes.empty()) throw Error(fmt::format("image {} is missing or empty", name));

    const glm::ivec2 size = size_of_encoded(std::as_bytes(bytes));
    spend(texels_, static_cast<std::size_t>(std::abs(std::int64_t{size.x} * size.y)), Model::max_texels, "texels");
    std::optional<Image> image = decode_image(std::as_bytes(bytes));
    if (!image) throw Error(fmt::format("image {} is damaged, or is neither PNG nor JPEG", name));
    return std::move(*image);
  }

  const tinygltf::Model& file_;
  Model model_;
  std::map<int, std::size_t> textures_;  // From the file's indices to the model's.
  std::size_t vertices_ = 0;
  std::size_t indices_ = 0;
  std::size_t texels_ = 0;
};

}  // namespace

Model flatten_scene(const tinygltf::Model& file) { return Flattener(file).run(); }

}  // namespace tw::detail
