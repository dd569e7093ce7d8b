#include "3d/gltf/scene.hpp"

#include <algorithm>

#include "3d/gltf/materials.hpp"
#include "3d/gltf/nodes.hpp"
#include "3d/gltf/skins.hpp"
#include "3d/models/rest_pose.hpp"
#include "shared/assets/srgb.hpp"

namespace tw::detail::gltf {
namespace {

std::vector<Vertex> read_vertices(const Primitive& primitive, const glm::mat4& to_model,
                                  const TextureMapping& mapping) {
  const Array normals = primitive.attribute("NORMAL");
  const Array uvs = primitive.attribute(fmt::format("TEXCOORD_{}", mapping.set));
  const Array colors = primitive.attribute("COLOR_0");
  const glm::mat3 to_model_normal = normal_matrix(glm::dmat3(to_model));
  std::vector<Vertex> vertices(primitive.positions().size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i].position = to_model * glm::vec4(glm::vec3(primitive.positions()[i]), 1);
    if (!normals.empty()) vertices[i].normal = direction_or(to_model_normal * glm::vec3(normals[i]), {0, 0, 0});
    if (!uvs.empty()) vertices[i].uv = mapping.transform * glm::vec3(glm::vec2(uvs[i]), 1);
    if (!colors.empty()) vertices[i].color = to_srgb(colors[i]);
  }
  return vertices;
}

class SceneReader {
 public:
  explicit SceneReader(Document& document) : document_(document) {}

  Model run() && {
    if (member(document_.root(), "scenes").empty()) throw Error("it has no scene");
    const Json& scene = document_.item("scenes", optional_integer(document_.root(), "scene").value_or(0), "scene");
    model_.nodes = read_nodes(document_);
    model_.clips = read_clips(document_);

    std::vector<std::pair<std::size_t, glm::dmat4>> waiting;
    for (const Json& root : member(scene, "nodes")) waiting.emplace_back(to_integer(root, "nodes"), 1);
    std::vector<bool> seen(model_.nodes.size());
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const Json& node = document_.item("nodes", index, "node");
      if (seen[index]) throw Error(fmt::format("node {} has two parents, or is its own ancestor", index));
      seen[index] = true;
      const glm::dmat4 to_model = parent * matrix_of(node, !model_.clips.empty());
      for (const Json& child : member(node, "children")) waiting.emplace_back(to_integer(child, "children"), to_model);
      if (node.contains("mesh")) add_mesh(index, to_model);
    }
    return std::move(model_);
  }

 private:
  void add_mesh(std::size_t node_index, const glm::mat4& to_model) {
    const Json& node = document_.item("nodes", node_index, "node");
    const Json& mesh = document_.item("meshes", integer_at(node, "mesh"), "mesh");
    const Json& morph_weights = member(node.contains("weights") ? node : mesh, "weights");
    for (const Json& json : member(mesh, "primitives")) {
      if (!Primitive::has_triangles(json)) {
        document_.warn("points and lines are not drawn");
        continue;
      }
      const Primitive primitive(document_, json, morph_weights);
      add_within_limit(vertices_, primitive.positions().size(), Model::max_vertices, "vertices");
      if (primitive.positions().empty()) continue;

      ModelPart part{.name = model_.nodes[node_index].name, .node = node_index};
      if (part.name.empty()) part.name = value_or<std::string>(mesh, "name", "");
      const std::optional<std::size_t> material = optional_integer(json, "material");
      const std::optional<std::size_t> skin = optional_integer(node, "skin");
      const TextureMapping mapping = material ? materials_.apply(*material, part) : TextureMapping{};
      // A skinned mesh follows its joints, and ignores the transform of its own node.
      const glm::mat4 placing = skin ? skins_.apply(*skin, primitive, part).value_or(to_model) : to_model;
      add_part(std::move(part), primitive, placing, mapping);
    }
  }

  void add_part(ModelPart part, const Primitive& primitive, const glm::mat4& to_model, const TextureMapping& mapping) {
    part.vertices = read_vertices(primitive, to_model, mapping);
    if (part.texture && !primitive.has(fmt::format("TEXCOORD_{}", mapping.set)))
      document_.warn("a textured mesh lacks its texture coordinates, and is drawn in one colour");
    part.indices = primitive.triangles();
    add_within_limit(indices_, part.indices.size(), Model::max_indices, "indices");
    if (glm::determinant(glm::dmat3(to_model)) < 0) std::ranges::reverse(part.indices);
    if (!part.indices.empty()) model_.parts.push_back(std::move(part));
  }

  Document& document_;
  Model model_{.use_materials = false};
  MaterialReader materials_{document_, model_.textures};
  SkinReader skins_{document_, model_};
  std::size_t vertices_ = 0;
  std::size_t indices_ = 0;
};

/// With no clip to move them, skins are posed once and for all.
void freeze_skins(Model& model) {
  const RestPose rest(model);
  for (ModelPart& part : model.parts) {
    for (std::size_t i = 0; i < part.weights.size(); ++i) part.vertices[i] = rest.place(part, i);
    part.weights.clear();
  }
  model.joints.clear();
}

}  // namespace

Model read_scene(Document& document) {
  Model model = SceneReader(document).run();
  if (model.clips.empty() && !model.joints.empty()) freeze_skins(model);
  return model;
}

}  // namespace tw::detail::gltf
