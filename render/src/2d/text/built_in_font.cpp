#include "2d/text/built_in_font.hpp"

#include "shared/imgui_lock.hpp"
#include "shared/rect.hpp"

namespace tw::detail {
namespace {

/// Later versions of ImGui have another default font as well.
ImFont* add_pixel_font(auto& atlas) {
  if constexpr (requires { atlas.AddFontDefaultBitmap(); }) {
    return atlas.AddFontDefaultBitmap();
  } else {
    return atlas.AddFontDefault();
  }
}

}  // namespace

Image draw_font(glm::ivec2 cell, int columns) {
  constexpr int characters = 256;
  const ImGuiLock lock(nullptr);
  ImFontAtlas packed;
  ImFont* font = add_pixel_font(packed);
  unsigned char* coverage = nullptr;
  glm::ivec2 packed_size{0, 0};
  packed.GetTexDataAsAlpha8(&coverage, &packed_size.x, &packed_size.y);
#if IMGUI_VERSION_NUM >= 19200
  ImFontBaked* glyphs = font->GetFontBaked(font->LegacySize);
#else
  const ImFont* glyphs = font;
#endif

  Image image{columns * cell.x, characters / columns * cell.y};
  image.pixels.assign(static_cast<std::size_t>(image.width) * image.height, {255, 255, 255, 0});
  for (int code = ' '; code < characters; ++code) {
    const ImFontGlyph& glyph = *glyphs->FindGlyph(static_cast<ImWchar>(code));
    const Rect ink = Rect::between(glm::vec2(glyph.X0, glyph.Y0), glm::vec2(glyph.X1, glyph.Y1));
    const glm::ivec2 from = glm::ivec2(glm::round(glm::vec2(glyph.U0, glyph.V0) * glm::vec2(packed_size))) - ink.corner;
    const glm::ivec2 to = glm::ivec2(code % columns, code / columns) * cell;
    const Rect part = overlap(ink, {{0, 0}, cell});
    for (int y = part.corner.y; y < part.end().y; ++y) {
      for (int x = part.corner.x; x < part.end().x; ++x) {
        image.pixels[(to.y + y) * image.width + to.x + x].a = coverage[(from.y + y) * packed_size.x + from.x + x];
      }
    }
  }
  return image;
}

std::string built_in_font_file() {
  const ImGuiLock lock(nullptr);
  ImFontAtlas atlas;
  add_pixel_font(atlas);
#if IMGUI_VERSION_NUM >= 19190
  const ImFontConfig& source = atlas.Sources[0];
#else
  const ImFontConfig& source = atlas.ConfigData[0];
#endif
  return {static_cast<const char*>(source.FontData), static_cast<std::size_t>(source.FontDataSize)};
}

}  // namespace tw::detail
