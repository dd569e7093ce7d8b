#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "draw/gpu_model.hpp"

namespace tw::detail {

/// The models that `Mesh` ids name. Only `add` is for any thread; the rest is for the drawing thread.
class MeshLibrary {
 public:
  explicit MeshLibrary(const Gl& gl);

  /// Queues `model` for upload. Throws if it is malformed.
  Mesh add(Model model);

  /// Copies about `budget` bytes of the queued models, in the order that they were added. Returns whether any is
  /// newly whole.
  bool upload(std::size_t budget);

  /// For `Scene::mesh_radii`.
  std::span<const float> radii() const { return radii_; }

  /// A model whose radius is not zero.
  const GpuModel& operator[](Mesh mesh) const { return models_[mesh.id]; }

 private:
  /// The ids below this are kept for built-in meshes.
  static constexpr std::uint32_t first_added_id = 64;

  struct Queued {
    Mesh mesh;
    PreparedModel model;
  };

  bool start_next_upload();

  const Gl& gl_;
  std::vector<GpuModel> models_;
  std::vector<float> radii_;
  std::unique_ptr<ModelUpload> upload_;
  Mesh uploading_;

  std::mutex mutex_;  // Guards the two below, and is held only to link or unlink one model.
  std::list<Queued> queue_;
  std::uint32_t next_id_ = first_added_id;
};

}  // namespace tw::detail
