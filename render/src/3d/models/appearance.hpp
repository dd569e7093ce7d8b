#pragma once

#include <unordered_map>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// Where a part is, and its colours and skin weights, in cubes a few pixels wide. The simplifier would make two
/// triangles of a flat map, and may cut a corner off a flag, so what it gives is checked against this.
class Appearance {
 public:
  /// `texture` may be null, and `pixel` is the length of one.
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

/// Each joint stands for a point of its own in the unit cube, so that other weights give another mean.
glm::vec4 signature_of(const JointWeights& vertex);

/// The nearest texel, in linear light.
glm::vec4 sample_texture(const Texture& texture, glm::vec2 uv);

}  // namespace tw::detail
