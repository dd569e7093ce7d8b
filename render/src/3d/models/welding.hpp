#pragma once

#include <meshoptimizer.h>

#include <span>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// Welds the vertices that a part uses: two get the same number if their `streams` are equal. Returns the number of
/// distinct vertices.
std::size_t weld(const ModelPart& part, std::span<const meshopt_Stream> streams, std::vector<std::uint32_t>& numbers);

/// Gives indices to a part that has none, and merges its equal vertices. The triangles keep their order.
void index_vertices(ModelPart& part);

}  // namespace tw::detail
