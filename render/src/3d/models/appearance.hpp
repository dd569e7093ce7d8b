#pragma once

#include <unordered_map>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// A part's surface, colours and skin weights, sampled into voxels a few pixels wide. The simplifier alone would reduce
/// a flat map to two triangles, or cut a corner off a flag, so its results are checked against this.
class Appearance {
 public:
  /// `texture` may be null. `pixel` is the length of one pixel in the model's units.
  Appearance(const ModelPart& part, const Texture* texture, float pixel);

  /// Whether `coarse` differs from the part by no more than a shift of about a pixel would make it.
  bool is_preserved_by(const ModelPart& coarse, const Texture* texture) const;

 private:
  /// A colour, and then a vector that depends on the joints and their weights.
  using Attributes = glm::mat2x4;

  struct Cell {
    Attributes sum{0};
    Attributes least{0};
    Attributes most{0};
    float area = 0;  ///< In square pixels.
  };
  using Cells = std::unordered_map<std::uint64_t, Cell>;

  Cells sample_cells(const ModelPart& part, const Texture* texture) const;
  bool agree(const Cell& whole, const Cell& coarse) const;

  float pixel_;
  float weight_tolerance_ = 0;
  Cells cells_;  // Empty if there is nothing to check.
};

/// Condenses a vertex's skin weights into one vector. Each joint maps to its own point in the unit cube, so different
/// weights give a different mean.
glm::vec4 signature_of(const JointWeights& vertex);

/// The nearest texel, in linear light.
glm::vec4 sample_texture(const Texture& texture, glm::vec2 uv);

}  // namespace tw::detail
