#include "assets/model.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include <tickwork/runtime/error.hpp>

#include "assets/srgb.hpp"
#include "scene/bounds.hpp"

namespace tw {
namespace detail {
namespace {

void require_at_most(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) throw Error(fmt::format("the model has {} {}, and the limit is {}", count, what, limit));
}

void validate_part(const ModelPart& part, std::size_t textures) {
  const std::size_t corners = part.indices.empty() ? part.vertices.size() : part.indices.size();
  if (corners % 3 != 0) throw Error(fmt::format("a part has {} corners, which is not three to a triangle", corners));
  for (const std::uint32_t index : part.indices) {
    if (index < part.vertices.size()) continue;
    throw Error(fmt::format("index {} is out of range for a part with {} vertices", index, part.vertices.size()));
  }
  for (const Vertex& vertex : part.vertices) {
    if (!is_finite(vertex.position)) throw Error("a vertex has a position that is not a finite number");
  }
  if (part.texture && *part.texture >= textures) {
    throw Error(fmt::format("texture {} is out of range for a model with {}", *part.texture, textures));
  }
}

void validate_texture(const Image& image) {
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > Model::max_texture_size) {
    throw Error(fmt::format("a texture is {}x{}, and each side must be from 1 to {}", image.width, image.height,
                            Model::max_texture_size));
  }
  if (image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
    throw Error(fmt::format("a texture of {}x{} has {} pixels", image.width, image.height, image.pixels.size()));
  }
}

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

float radius_of(const Model& model) {
  float radius = 0;
  for (const ModelPart& part : model.parts) {
    for (const Vertex& vertex : part.vertices) radius = std::max(radius, glm::length(vertex.position));
  }
  return radius;
}

/// A convex shape's mean outline is a quarter of its surface, as a ball's is. So equal surfaces look equally large.
void choose_dot(PreparedModel& prepared) {
  double surface = 0;
  glm::dvec3 light(0);
  for (const ModelPart& part : prepared.model.parts) {
    glm::vec4 tint = to_linear(part.color);
    if (part.texture) tint *= to_linear(prepared.mipmaps[*part.texture].back().pixels[0]);
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const Vertex& first = part.vertices[part.indices[i]];
      const auto edge = [&](std::size_t to) { return part.vertices[part.indices[i + to]].position - first.position; };
      const double area = glm::length(glm::cross(edge(1), edge(2))) * (part.two_sided ? 1 : 0.5);
      surface += area;
      light += area * glm::dvec3(tint * to_linear(first.color));
    }
  }
  prepared.dot_radius = std::min(static_cast<float>(std::sqrt(surface / (4 * std::numbers::pi))), prepared.radius);
  if (surface > 0) prepared.dot_color = light / surface;
}

/// An instance has a fixed cost, which a part of a few triangles cannot repay. So such a part is repeated, and one
/// instance draws it for many objects. Returns the number of copies.
std::uint32_t repeat_if_small(ModelPart& part) {
  constexpr std::size_t corners_per_instance = 768;
  const std::size_t vertices = part.vertices.size();
  const std::size_t indices = part.indices.size();
  const std::size_t copies = std::max<std::size_t>(corners_per_instance / std::max(vertices, indices), 1);
  for (std::size_t i = 0; i < (copies - 1) * vertices; ++i) part.vertices.push_back(part.vertices[i]);
  for (std::size_t i = 0; i < (copies - 1) * indices; ++i) {
    part.indices.push_back(part.indices[i] + static_cast<std::uint32_t>(vertices));
  }
  return static_cast<std::uint32_t>(copies);
}

}  // namespace

void validate(const Model& model) {
  std::size_t vertices = 0;
  std::size_t indices = 0;
  std::size_t texels = 0;
  for (const ModelPart& part : model.parts) {
    validate_part(part, model.textures.size());
    vertices += part.vertices.size();
    indices += part.indices.size();
  }
  for (const Texture& texture : model.textures) {
    validate_texture(texture.image);
    texels += texture.image.pixels.size();
  }
  if (vertices == 0) throw Error("the model has no triangles");
  require_at_most(vertices, Model::max_vertices, "vertices");
  require_at_most(indices, Model::max_indices, "indices");
  require_at_most(texels, Model::max_texels, "texels");
}

PreparedModel prepare(Model model) {
  validate(model);
  std::erase_if(model.parts, [](const ModelPart& part) { return part.vertices.empty(); });
  for (ModelPart& part : model.parts) {
    if (!part.indices.empty()) continue;
    part.indices.resize(part.vertices.size());
    std::iota(part.indices.begin(), part.indices.end(), 0U);
  }

  PreparedModel prepared{std::move(model)};
  for (Texture& texture : prepared.model.textures) {
    std::vector<Image>& levels = prepared.mipmaps.emplace_back();
    levels.push_back(std::move(texture.image));
    while (levels.back().pixels.size() > 1) levels.push_back(halve(levels.back()));
  }
  prepared.radius = radius_of(prepared.model);
  choose_dot(prepared);
  for (ModelPart& part : prepared.model.parts) prepared.copies.push_back(repeat_if_small(part));
  return prepared;
}

}  // namespace detail

Model fit(Model model, float radius) {
  detail::Bounds bounds;
  for (const ModelPart& part : model.parts) {
    for (const Vertex& vertex : part.vertices) bounds.add(vertex.position);
  }
  for (ModelPart& part : model.parts) {
    for (Vertex& vertex : part.vertices) vertex.position -= bounds.center();
  }
  const float present = detail::radius_of(model);
  for (ModelPart& part : model.parts) {
    for (Vertex& vertex : part.vertices) vertex.position *= present > 0 ? radius / present : 1;
  }
  return model;
}

}  // namespace tw
