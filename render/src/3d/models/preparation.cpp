#include "3d/models/preparation.hpp"

#include <glm/geometric.hpp>
#include <numbers>

#include "3d/models/lod.hpp"
#include "3d/models/rest_pose.hpp"
#include "3d/models/validation.hpp"
#include "3d/models/welding.hpp"
#include "shared/assets/srgb.hpp"

namespace tw::detail {
namespace {

/// A level with at most `max_corners_to_copy` corners is repeated until one instance has about `corners_per_instance`.
constexpr std::size_t max_corners_to_copy = 64;
constexpr std::size_t corners_per_instance = 768;

Image halve(const Image& image) {
  Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
  half.pixels.reserve(static_cast<std::size_t>(half.width) * half.height);
  const auto light = [&](int x, int y) {
    return to_linear(image.at(std::min(x, image.width - 1), std::min(y, image.height - 1)));
  };
  for (int y = 0; y < 2 * half.height; y += 2) {
    for (int x = 0; x < 2 * half.width; x += 2) {
      half.pixels.push_back(to_srgb((light(x, y) + light(x + 1, y) + light(x, y + 1) + light(x + 1, y + 1)) / 4.0F));
    }
  }
  return half;
}

std::vector<Image> make_mipmaps(Image whole) {
  std::vector<Image> levels;
  levels.push_back(std::move(whole));
  while (levels.back().pixels.size() > 1) levels.push_back(halve(levels.back()));
  return levels;
}

/// Leaves every part with indices and at least one triangle, and with nothing that is to be ignored.
void normalise_parts(Model& model) {
  std::erase_if(model.parts, [](const ModelPart& part) { return part.vertices.empty(); });
  for (ModelPart& part : model.parts) {
    if (model.clips.empty()) part.weights.clear();
    if (!model.use_materials) part.material = {};
    if (part.material.blending != Blending::opaque) part.alpha_cutoff = 0;
    if (part.indices.empty()) index_vertices(part);
  }
}

MeshInfo describe_at_rest(const Model& model) {
  const auto rest = model.clips.empty() ? std::nullopt : std::optional(RestPose(model));
  MeshInfo info;
  float displacement = 0;
  for (const ModelPart& part : model.parts) {
    (part.material.blending == Blending::opaque ? info.has_opaque_parts : info.has_blended_parts) = true;
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
      const glm::vec3 given = part.vertices[i].position;
      const glm::vec3 placed = rest ? rest->place(part, i).position : given;
      info.radius = std::max({info.radius, glm::length(given), glm::length(placed)});
      displacement = std::max(displacement, glm::distance(given, placed));
    }
  }
  info.reach = info.radius;
  info.skinned_at_rest = displacement > 1e-4F * info.radius;
  return info;
}

/// Chooses the dot that replaces a distant model. The mean silhouette of any convex shape is a quarter of its surface
/// area, so a sphere of equal area looks equally large.
void choose_dot(const Model& model, PreparedModel& prepared) {
  double surface = 0;
  double largest = 0;
  glm::dvec4 light(0);
  for (const ModelPart& part : model.parts) {
    glm::vec4 tint = to_linear(part.color);
    if (!part.texture && tint.a < part.alpha_cutoff) continue;
    if (part.texture) tint *= to_linear(prepared.mipmaps[*part.texture].back().pixels[0]);
    const double before = surface;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const Vertex& first = part.vertices[part.indices[i]];
      const auto edge = [&](std::size_t to) { return part.vertices[part.indices[i + to]].position - first.position; };
      const double area = glm::length(glm::cross(edge(1), edge(2))) * (part.two_sided ? 1 : 0.5);
      surface += area;
      light += area * glm::dvec4(tint * to_linear(first.color));
    }
    if (surface - before > largest) prepared.layout.dot_material = part.material;
    largest = std::max(largest, surface - before);
  }
  const auto radius = static_cast<float>(std::sqrt(surface / (4 * std::numbers::pi)));
  prepared.layout.dot_radius = std::min(radius, prepared.info.radius);
  if (surface > 0) prepared.layout.dot_color = light / surface;
}

void label_parts(const Model& model, ModelLayout& layout) {
  for (const ModelNode& node : model.nodes) layout.nodes.push_back({node.name, node.parent});
  for (const ModelPart& part : model.parts) {
    const auto with_normals = std::ranges::count_if(
        part.vertices, [](const Vertex& vertex) { return glm::dot(vertex.normal, vertex.normal) > 0; });
    const bool smooth = with_normals > 0;
    const bool faceted = with_normals < std::ssize(part.vertices);
    layout.parts.push_back(
        {{part.texture, part.alpha_cutoff, part.two_sided, smooth, faceted, part.material}, {part.name, part.node}});
  }
}

void append_copy(const ModelPart& shape, glm::vec4 tint, int copy, PreparedModel& prepared) {
  const auto base = static_cast<std::uint32_t>(prepared.vertices.size());
  for (const std::uint32_t index : shape.indices) prepared.indices.push_back(base + index);
  for (const Vertex& vertex : shape.vertices) {
    const glm::u16vec4 color = glm::round(tint * to_linear(vertex.color) * 65'535.0F);
    prepared.vertices.push_back({vertex.position, static_cast<float>(copy), vertex.normal, vertex.uv, color});
  }
  prepared.weights.insert(prepared.weights.end(), shape.weights.begin(), shape.weights.end());
}

/// `shapes` has the triangles of each of the model's parts at this level.
void append_level(const Model& model, std::span<const ModelPart> shapes, PreparedModel& prepared) {
  ModelLayout::Level& level = prepared.layout.levels.emplace_back();
  std::size_t corners = 0;
  for (const ModelPart& shape : shapes) {
    corners += std::max(shape.vertices.size(), shape.indices.size());
    for (const JointWeights& vertex : shape.weights)
      level.influences =
          std::max(level.influences, static_cast<int>(glm::dot(glm::sign(vertex.weights), glm::vec4(1))));
  }
  level.copies = corners <= max_corners_to_copy ? static_cast<int>(corners_per_instance / corners) : 1;
  for (std::size_t part = 0; part < shapes.size(); ++part) {
    level.starts.push_back(static_cast<std::uint32_t>(prepared.indices.size()));
    for (int copy = 0; copy < level.copies; ++copy)
      append_copy(shapes[part], to_linear(model.parts[part].color), copy, prepared);
  }
  level.starts.push_back(static_cast<std::uint32_t>(prepared.indices.size()));
}

}  // namespace

// The nodes of a model with no clips have not been checked, so the walk is bounded.
bool ModelLayout::is_hidden(const Part& part, const HiddenParts& hidden) const {
  Label label = part.label;
  for (std::size_t depth = 0; !hidden.contains(label.name); ++depth) {
    if (!label.node || *label.node >= nodes.size() || depth == nodes.size()) return false;
    label = nodes[*label.node];
  }
  return true;
}

PreparedModel prepare(Model model) {
  validate(model);
  normalise_parts(model);
  PreparedModel prepared{describe_at_rest(model)};
  MeshInfo& info = prepared.info;
  label_parts(model, prepared.layout);
  prepared.layout.receives_shadows = model.receives_shadows;
  if (!model.clips.empty()) {
    Rig rig = build_rig(model);
    prepared.rig = std::move(rig.table);
    info.clips = std::move(rig.clips);
    info.reach = std::max(info.radius, rig.reach);
    info.growth = rig.growth;
    for (ModelLayout::Part& part : prepared.layout.parts) part.shading.two_sided |= rig.mirrors;
  }

  append_level(model, model.parts, prepared);
  for (const LodLevel& level : model.levels_of_detail ? generate_lods(model, info.radius) : std::vector<LodLevel>()) {
    append_level(model, level.parts, prepared);
    prepared.layout.levels.back().baked = level.baked;
    info.errors.push_back(level.error);
  }

  for (Texture& texture : model.textures) prepared.mipmaps.push_back(make_mipmaps(std::move(texture.image)));
  prepared.textures = std::move(model.textures);
  choose_dot(model, prepared);
  return prepared;
}

}  // namespace tw::detail
