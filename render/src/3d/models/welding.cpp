#include "3d/models/welding.hpp"

namespace tw::detail {

std::size_t weld(const ModelPart& part, std::span<const meshopt_Stream> streams, std::vector<std::uint32_t>& numbers) {
  numbers.resize(part.vertices.size());
  return meshopt_generateVertexRemapMulti(numbers.data(), part.indices.empty() ? nullptr : part.indices.data(),
                                          part.indices.empty() ? numbers.size() : part.indices.size(), numbers.size(),
                                          streams.data(), streams.size());
}

void index_vertices(ModelPart& part) {
  if (part.vertices.empty()) return;
  std::vector<meshopt_Stream> streams{{part.vertices.data(), sizeof(Vertex), sizeof(Vertex)}};
  if (!part.weights.empty()) streams.push_back({part.weights.data(), sizeof(JointWeights), sizeof(JointWeights)});
  const std::size_t corners = part.vertices.size();
  std::vector<std::uint32_t> indices;
  const std::size_t count = weld(part, streams, indices);
  part.indices = std::move(indices);
  const auto merge = [&]<class T>(std::vector<T>& values) {
    if (values.empty()) return;
    meshopt_remapVertexBuffer(values.data(), values.data(), corners, sizeof(T), part.indices.data());
    values.resize(count);
    values.shrink_to_fit();
  };
  merge(part.vertices);
  merge(part.weights);
}

}  // namespace tw::detail
