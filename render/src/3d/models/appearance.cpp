#include "3d/models/appearance.hpp"

#include "shared/assets/srgb.hpp"
#include "shared/bounds.hpp"

namespace tw::detail {
namespace {

constexpr float cell_pixels = 3;

/// A cell with less surface than this is too noisy to compare.
constexpr float least_cell_area = cell_pixels * cell_pixels / 2;

/// A mean may be off by this share of the contrast within its cell, as it is when an edge moves by a pixel or so.
constexpr float contrast_tolerance = 0.45F;
constexpr float color_tolerance = 0.15F;

int texel_along(float coordinate, int size, Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::repeat) coordinate = glm::fract(coordinate);
  if (wrap == Texture::Wrap::mirror) coordinate = 1 - std::abs(1 - 2 * glm::fract(coordinate / 2));
  return std::min(static_cast<int>(std::fmin(std::fmax(coordinate, 0.0F), 1.0F) * static_cast<float>(size)), size - 1);
}

/// A plain part has no colours or weights to lose, and keeps its edges.
bool is_plain(const ModelPart& part) {
  const auto same_color = [&](const Vertex& vertex) { return vertex.color == part.vertices[0].color; };
  return !part.texture && part.weights.empty() && std::ranges::all_of(part.vertices, same_color);
}

/// The barycentric coordinates of a triangle's `index`th sample. The first sample is the centroid, and the rest spread
/// evenly.
glm::vec3 spread_sample(int index) {
  glm::vec2 at = glm::fract(glm::dvec2(1.0 / 3) + glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(index));
  if (at.x + at.y > 1) at = 1.0F - at;
  return {1 - at.x - at.y, at};
}

constexpr int bits_per_axis = 20;

std::uint64_t cell_at(glm::vec3 pixels) {
  // The origin is in the middle of the range, and off any cell's plane of symmetry.
  const glm::vec<3, std::uint64_t> cell(glm::ivec3(glm::floor(pixels / cell_pixels + 0.37F)) +
                                        (1 << (bits_per_axis - 1)));
  return (cell.x << bits_per_axis | cell.y) << bits_per_axis | cell.z;
}

bool has_neighbour(const auto& cells, std::uint64_t key) {
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
    const std::uint64_t step = std::uint64_t{1} << axis * bits_per_axis;
    return cells.contains(key - step) || cells.contains(key + step);
  });
}

}  // namespace

glm::vec4 signature_of(const JointWeights& vertex) {
  constexpr glm::vec4 irrationals(0.618034F, 0.414214F, 0.732051F, 0.236068F);
  glm::vec4 sum(0);
  for (int i = 0; i < 4; ++i) sum += vertex.weights[i] * glm::fract(irrationals * static_cast<float>(vertex.joints[i]));
  return sum;
}

glm::vec4 sample_texture(const Texture& texture, glm::vec2 uv) {
  const Image& image = texture.image;
  return to_linear(
      image.at(texel_along(uv.x, image.width, texture.wrap_u), texel_along(uv.y, image.height, texture.wrap_v)));
}

Appearance::Appearance(const ModelPart& part, const Texture* texture, float pixel) : pixel_(pixel) {
  if (is_plain(part)) return;
  cells_ = sample_cells(part, texture);

  // A joint may carry a vertex as far as the part is long.
  Bounds bounds;
  for (const Vertex& vertex : part.vertices) bounds.add(vertex.position);
  weight_tolerance_ = pixel / std::max(glm::length(bounds.half_size()), pixel);
}

Appearance::Cells Appearance::sample_cells(const ModelPart& part, const Texture* texture) const {
  Cells cells;
  for (std::size_t first = 0; first < part.indices.size(); first += 3) {
    glm::mat3 positions;
    glm::mat3x2 uvs;
    glm::mat3x4 colors;
    glm::mat3x4 joints(0);
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t vertex = part.indices[first + corner];
      positions[corner] = part.vertices[vertex].position / pixel_;
      uvs[corner] = part.vertices[vertex].uv;
      colors[corner] = to_linear(part.vertices[vertex].color);
      if (!part.weights.empty()) joints[corner] = signature_of(part.weights[vertex]);
    }
    const float area = glm::length(glm::cross(positions[1] - positions[0], positions[2] - positions[0])) / 2;
    const int samples = static_cast<int>(std::ceil(area));
    for (int sample = 0; sample < samples; ++sample) {
      const glm::vec3 shares = spread_sample(sample);
      const glm::vec4 color = colors * shares * (texture ? sample_texture(*texture, uvs * shares) : glm::vec4(1));
      const Attributes attributes(color, joints * shares);
      Cell& cell =
          cells.try_emplace(cell_at(positions * shares), Cell{.least = attributes, .most = attributes}).first->second;
      cell.sum += attributes * (area / static_cast<float>(samples));
      cell.area += area / static_cast<float>(samples);
      cell.least = {glm::min(cell.least[0], attributes[0]), glm::min(cell.least[1], attributes[1])};
      cell.most = {glm::max(cell.most[0], attributes[0]), glm::max(cell.most[1], attributes[1])};
    }
  }
  return cells;
}

bool Appearance::agree(const Cell& whole, const Cell& coarse) const {
  if (coarse.area < least_cell_area) return true;
  const Attributes error = whole.sum / whole.area - coarse.sum / coarse.area;
  const Attributes allowed = (whole.most - whole.least) * contrast_tolerance;
  return glm::all(glm::lessThanEqual(glm::abs(error[0]), allowed[0] + color_tolerance)) &&
         glm::all(glm::lessThanEqual(glm::abs(error[1]), allowed[1] + weight_tolerance_));
}

bool Appearance::is_preserved_by(const ModelPart& coarse, const Texture* texture) const {
  if (cells_.empty()) return true;
  std::size_t faults = 0;
  const Cells kept = sample_cells(coarse, texture);
  for (const auto& [key, cell] : cells_) {
    if (cell.area < least_cell_area) continue;
    const auto found = kept.find(key);
    const bool is_kept = found == kept.end() ? has_neighbour(kept, key) : agree(cell, found->second);
    if (!is_kept) ++faults;
  }
  return faults <= 2 + cells_.size() / 2000;
}

}  // namespace tw::detail
