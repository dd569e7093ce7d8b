#pragma once

#include <tickwork/render/image.hpp>

#include "2d/figures/figure.hpp"
#include "shared/assets/asset_queue.hpp"
#include "shared/gl/gl.hpp"

namespace tw::detail {

/// The pictures that `Atlas` ids name. `set` and `remove` are for any thread; the rest is for the drawing thread.
class AtlasLibrary {
 public:
  explicit AtlasLibrary(const Gl& gl) : gl_(gl) {}

  /// Queues `image` for upload, under the next id if it is given none. Throws if it is malformed or too large, or if no
  /// frame fits in it.
  Atlas set(std::optional<Atlas> atlas, Image image, const AtlasOptions& options);
  void remove(Atlas atlas) { queue_.remove(atlas.id); }

  /// Copies about `budget` bytes of the queued pictures, in the order that they were added.
  void upload(std::size_t budget);

  /// Changes whenever an atlas finishes uploading or is removed.
  std::uint64_t version() const { return version_; }

  /// The grid of each atlas, by id. An atlas that is absent has no frames.
  std::span<const AtlasGrid> grids() const { return grids_; }

  /// Returns an atlas's texture, with premultiplied alpha and the top row first. The font's texture is created on first
  /// use.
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
  std::uint64_t version_ = 0;
  AssetQueue<Queued> queue_{"atlas", font_atlas + 1};
};

}  // namespace tw::detail
