#include "draw/mesh_library.hpp"

#include <algorithm>

#include "assets/shapes.hpp"

namespace tw::detail {

MeshLibrary::MeshLibrary(const Gl& gl) : gl_(gl) {
  for (auto& [mesh, model] : built_in_models()) {
    ModelUpload upload(gl, prepare(std::move(model)));
    std::size_t no_limit = SIZE_MAX;
    upload.advance(no_limit);
    install(mesh.id, upload.take());
  }
}

Mesh MeshLibrary::set(std::optional<Mesh> mesh, Model model) {
  return {queue_.set(mesh ? std::optional(mesh->id) : std::nullopt, prepare(std::move(model)))};
}

void MeshLibrary::install(std::uint32_t id, GpuModel model) {
  models_.resize(std::max<std::size_t>(models_.size(), id + 1));
  radii_.resize(models_.size());
  const float replaced = std::exchange(radii_[id], model.radius);
  largest_radius_ = replaced == largest_radius_ ? std::ranges::max(radii_) : std::max(largest_radius_, model.radius);
  models_[id] = std::move(model);
}

bool MeshLibrary::upload(std::size_t budget) {
  bool any = false;
  for (; auto* change = queue_.front(); queue_.pop()) {
    if (change->asset && !upload_) upload_ = std::make_unique<ModelUpload>(gl_, std::move(*change->asset));
    if (upload_ && !upload_->advance(budget)) break;
    install(change->id, upload_ ? upload_->take() : GpuModel{});
    upload_.reset();
    any = true;
  }
  return any;
}

}  // namespace tw::detail
