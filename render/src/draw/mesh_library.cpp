#include "draw/mesh_library.hpp"

#include <limits>

#include "assets/shapes.hpp"

namespace tw::detail {

MeshLibrary::MeshLibrary(const Gl& gl) : gl_(gl) {
  for (auto& [mesh, model] : built_in_models()) queue_.push_back({mesh, prepare(std::move(model))});
  upload(std::numeric_limits<std::size_t>::max());
}

Mesh MeshLibrary::add(Model model) {
  PreparedModel prepared = prepare(std::move(model));
  const std::scoped_lock lock(mutex_);
  return queue_.emplace_back(Queued{Mesh{next_id_++}, std::move(prepared)}).mesh;
}

bool MeshLibrary::start_next_upload() {
  std::list<Queued> next;
  {
    const std::scoped_lock lock(mutex_);
    if (queue_.empty()) return false;
    next.splice(next.end(), queue_, queue_.begin());
  }
  uploading_ = next.front().mesh;
  upload_ = std::make_unique<ModelUpload>(gl_, std::move(next.front().model));
  return true;
}

bool MeshLibrary::upload(std::size_t budget) {
  bool any = false;
  while ((upload_ || start_next_upload()) && upload_->advance(budget)) {
    models_.resize(std::max<std::size_t>(models_.size(), uploading_.id + 1));
    radii_.resize(models_.size());
    models_[uploading_.id] = upload_->take();
    radii_[uploading_.id] = models_[uploading_.id].radius;
    upload_.reset();
    any = true;
  }
  return any;
}

}  // namespace tw::detail
