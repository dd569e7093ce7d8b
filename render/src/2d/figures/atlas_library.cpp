#include "2d/figures/atlas_library.hpp"

#include <fmt/format.h>

#include "2d/text/built_in_font.hpp"
#include "shared/assets/image.hpp"

namespace tw::detail {
namespace {

AtlasGrid cut_into_frames(const Image& image, const AtlasOptions& options) {
  const glm::ivec2 size(image.width, image.height);
  const glm::ivec2 frame = options.frame_size == glm::ivec2(0) ? size : options.frame_size;
  if (frame.x < 1 || frame.y < 1 || frame.x > size.x || frame.y > size.y) {
    throw Error(fmt::format("an atlas of {}x{} cannot be cut into frames of {}x{}; give a frame size that fits in it",
                            size.x, size.y, frame.x, frame.y));
  }
  const glm::uvec2 count = size / frame;
  return {frame, count.x, count.x * count.y, options.smooth};
}

/// Premultiplied alpha keeps the colour of a transparent pixel from bleeding into its neighbours.
void premultiply(Image& image) {
  for (Color& pixel : image.pixels) {
    const auto times_alpha = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
    if (pixel.a < 255) pixel = {times_alpha(pixel.r), times_alpha(pixel.g), times_alpha(pixel.b), pixel.a};
  }
}

}  // namespace

Atlas AtlasLibrary::set(std::optional<Atlas> atlas, Image image, const AtlasOptions& options) {
  require_consistent_size(image);
  require_size_in_limits(image.width, image.height);
  const AtlasGrid grid = cut_into_frames(image, options);
  premultiply(image);
  return {queue_.set(atlas ? std::optional(atlas->id) : std::nullopt, {std::move(image), grid})};
}

// Returns whether the whole image has been uploaded.
bool AtlasLibrary::upload_rows(Queued& atlas, std::size_t& budget) const {
  const Image& image = atlas.image;
  if (atlas.rows_done == 0) {
    atlas.texture = GlObject::texture(gl_, {image.width, image.height}, atlas.grid.smooth ? GL_LINEAR : GL_NEAREST);
  }
  const std::size_t row_bytes = image.width * sizeof(Color);
  const std::size_t rows = std::clamp<std::size_t>(budget / row_bytes, 1, image.height - atlas.rows_done);
  gl_.BindTexture(GL_TEXTURE_2D, atlas.texture);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas.rows_done, image.width, static_cast<GLsizei>(rows), GL_RGBA,
                    GL_UNSIGNED_BYTE, &image.pixels[static_cast<std::size_t>(atlas.rows_done) * image.width]);
  atlas.rows_done += static_cast<int>(rows);
  budget -= std::min(budget, rows * row_bytes);
  return atlas.rows_done == image.height;
}

void AtlasLibrary::upload(std::size_t budget) {
  for (; auto* change = queue_.front(); queue_.pop()) {
    std::optional<Queued>& atlas = change->asset;
    if (atlas && (budget == 0 || !upload_rows(*atlas, budget))) return;
    grids_.resize(std::max<std::size_t>(grids_.size(), change->id + 1));
    textures_.resize(grids_.size());
    grids_[change->id] = atlas ? atlas->grid : AtlasGrid{};
    textures_[change->id] = atlas ? std::move(atlas->texture) : GlObject();
    ++version_;
  }
}

GLuint AtlasLibrary::texture(std::uint32_t id) {
  if (id == font_atlas && textures_[id] == 0) {
    Queued font{draw_font(font_grid.frame_size, font_grid.columns), font_grid};
    premultiply(font.image);
    std::size_t budget = SIZE_MAX;
    upload_rows(font, budget);
    textures_[id] = std::move(font.texture);
  }
  return textures_[id];
}

}  // namespace tw::detail
