#pragma once

#include <tickwork/runtime/presenter.hpp>

#include "2d/canvas/canvas_commands.hpp"
#include "2d/figures/figure.hpp"
#include "2d/text/glyph_atlas.hpp"
#include "2d/text/paragraph.hpp"

namespace tw::detail {

/// The frame that canvases are drawn over.
struct CanvasFrame {
  const Frame& frame;
  Locator& locator;
  std::span<const RenderView> views;
  glm::ivec2 size;
  float scale;  ///< Pixels per point.
  std::span<const AtlasGrid> atlases;
};

/// Turns canvas commands into figures, which are then compared and drawn like those of 2D objects. The drawing thread.
class CanvasTessellator {
 public:
  explicit CanvasTessellator(GlyphAtlas& glyphs) : glyphs_(glyphs) {}

  /// Returns the figures over each view, and last those over the whole picture. They are valid until the next call.
  std::span<const std::vector<Figure>> tessellate(const CanvasCommands& commands, const CanvasFrame& canvas_frame);

 private:
  /// The output list, transform and clip rectangle of one canvas.
  struct Pen {
    std::vector<Figure>* figures = nullptr;  ///< Null if the canvas is not visible.
    glm::dvec2 origin{0, 0};                 ///< A whole pixel.
    double scale = 1;
    Rect clip;

    glm::dvec2 to_pixel(glm::vec2 points) const { return origin + glm::dvec2(points) * scale; }
    void add(const Figure& figure) const;
  };

  Pen pen_for(const CanvasOrigin& origin, const CanvasFrame& canvas_frame);
  static void draw(const Pen& pen, const RectCommand& command);
  static void draw(const Pen& pen, const LineCommand& command);
  static void draw(const Pen& pen, const CircleCommand& command);
  static void draw(const Pen& pen, const SpriteCommand& command, std::span<const AtlasGrid> atlases);
  void draw(const Pen& pen, const TextCommand& command, const CanvasCommands& commands);
  void draw_glyph(const Pen& pen, const TextStyle& style, std::uint32_t glyph, glm::dvec2 at);

  GlyphAtlas& glyphs_;
  Paragraph paragraph_;
  std::vector<std::vector<Figure>> figures_;
};

}  // namespace tw::detail
