#pragma once

#include <memory>

#include "3d/draw/gpu_model.hpp"
#include "3d/scene/scene.hpp"
#include "shared/assets/asset_queue.hpp"

namespace tw::detail {

/// The models that `Mesh` ids name. `set` and `remove` are for any thread; the rest is for the drawing thread.
class MeshLibrary {
 public:
  explicit MeshLibrary(const Gl& gl);

  /// Queues `model` for upload, under the next id if it is given none. Throws if it is malformed.
  Mesh set(std::optional<Mesh> mesh, Model model);
  void remove(Mesh mesh) { queue_.remove(mesh.id); }

  /// Copies about `budget` bytes of the queued models, in the order that they were added.
  void upload(std::size_t budget);

  /// The table is valid until the next `upload`.
  MeshTable table() const { return {infos_, version_}; }

  /// `mesh` must name an uploaded model, which is one whose radius is not zero.
  const GpuModel& operator[](Mesh mesh) const { return models_[mesh.id]; }

 private:
  void install(std::uint32_t id, ModelUpload* upload);

  const Gl& gl_;
  std::vector<GpuModel> models_;
  std::vector<MeshInfo> infos_;
  std::uint64_t version_ = 0;
  std::unique_ptr<ModelUpload> upload_;  // The upload of the first model in the queue.
  AssetQueue<PreparedModel> queue_{"mesh", Mesh::model(0).id};
};

}  // namespace tw::detail
