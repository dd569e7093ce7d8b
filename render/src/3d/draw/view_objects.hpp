#pragma once

#include "3d/scene/draw_list.hpp"
#include "shared/gl/uploader.hpp"

namespace tw::detail {

/// One view's draw list, with its entries on the GPU. Only entries that have changed are uploaded.
class ViewObjects {
 public:
  explicit ViewObjects(const Gl& gl)
      : entries_(gl, GL_R32UI, sizeof(std::uint32_t)), sorted_(gl, GL_R32UI, sizeof(std::uint32_t)) {}

  void update(const Scene& scene, const CullView& view, Workers& workers, Uploader& uploader) {
    list_ = &culler_.cull(scene, view, workers);
    culler_.for_each_change([&](std::size_t first, std::span<const std::uint32_t> entries) {
      uploader.write(entries_, first * sizeof(std::uint32_t), std::as_bytes(entries));
    });
    sorted_.assign(std::as_bytes(std::span(list_->sorted)), uploader);
    uploader.flush();
  }

  const DrawList& list() const { return *list_; }
  const DeviceBuffer& entries() const { return entries_; }
  const DeviceBuffer& sorted() const { return sorted_.device(); }

 private:
  Culler culler_;
  const DrawList* list_ = nullptr;
  DeviceBuffer entries_;
  MirroredBuffer sorted_;
};

}  // namespace tw::detail
