#pragma once

#include <list>
#include <mutex>

#include <tickwork/render/image.hpp>

#include "flat/figure.hpp"
#include "gl/gl.hpp"

namespace tw::detail {

/// The pictures that `Atlas` ids name. Only `add` is for any thread; the rest is for the drawing thread.
class AtlasLibrary {
 public:
  explicit AtlasLibrary(const Gl& gl) : gl_(gl) {}

  /// Queues `image` for upload. Throws if it is malformed or too large, or if no frame fits in it.
  Atlas add(Image image, const AtlasOptions& options);

  /// Copies about `budget` bytes of the queued pictures, in the order that they were added.
  void upload(std::size_t budget);

  /// By id, for those that are whole.
  std::span<const AtlasGrid> grids() const { return grids_; }

  /// Its alpha is premultiplied, and its first row is the top one. The font's is made when it is first asked for.
  GLuint texture(std::uint32_t id);

 private:
  struct Queued {
    Image image;
    AtlasGrid grid;
    GlObject texture{};
    int rows_done = 0;
  };

  bool upload_rows(Queued& atlas, std::size_t& budget) const;

  const Gl& gl_;
  std::vector<AtlasGrid> grids_{font_grid};
  std::vector<GlObject> textures_{1};
  std::list<Queued> uploading_;

  std::mutex mutex_;  // Guards the two below, and is held only to link or unlink pictures.
  std::list<Queued> queue_;
  std::uint32_t last_id_ = font_atlas;
};

}  // namespace tw::detail
