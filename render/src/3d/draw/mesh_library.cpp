#include "3d/draw/mesh_library.hpp"

#include <algorithm>

#include "3d/models/shapes.hpp"

namespace tw::detail {

MeshLibrary::MeshLibrary(const Gl& gl) : gl_(gl) {
  for (auto& [mesh, model] : built_in_models()) {
    model.levels_of_detail = mesh != Mesh::ball;  // A small one is drawn as `coarse_ball`.
    ModelUpload upload(gl, prepare(std::move(model)));
    std::size_t no_limit = SIZE_MAX;
    upload.advance(no_limit);
    install(mesh.id, &upload);
  }
}

Mesh MeshLibrary::set(std::optional<Mesh> mesh, Model model) {
  return {queue_.set(mesh ? std::optional(mesh->id) : std::nullopt, prepare(std::move(model)))};
}

// A null `upload` removes the model.
void MeshLibrary::install(std::uint32_t id, ModelUpload* upload) {
  models_.resize(std::max<std::size_t>(models_.size(), id + 1));
  infos_.resize(models_.size());
  models_[id] = upload ? upload->take() : GpuModel{};
  infos_[id] = upload ? upload->take_info() : MeshInfo{};
  ++version_;
}

void MeshLibrary::upload(std::size_t budget) {
  for (; auto* change = queue_.front(); queue_.pop()) {
    if (change->asset && !upload_) upload_ = std::make_unique<ModelUpload>(gl_, std::move(*change->asset));
    if (upload_ && !upload_->advance(budget)) break;
    install(change->id, upload_.get());
    upload_.reset();
  }
}

}  // namespace tw::detail
