// Draws figures, or any parts of them, in few calls:
//
//   pass.begin(picture);
//   pass.fill(region, background);
//   pass.draw(drawables, damage);
//   pass.end();
#pragma once

#include "2d/figures/atlas_library.hpp"
#include "2d/figures/figure_store.hpp"
#include "2d/text/glyph_atlas.hpp"

namespace tw::detail {

/// The 2D render pass, which batches quads. Colours are blended in sRGB, as in painting programs, so a sprite's pixels
/// come out unchanged. Do not change OpenGL's state between `begin` and `end`.
class FigurePass {
 public:
  FigurePass(const Gl& gl, AtlasLibrary& atlases, const GlyphAtlas& glyphs);

  /// Starts on the bound framebuffer, which covers `target` of the picture.
  void begin(Rect target);
  void end();

  /// Replaces the pixels of `rect` with a colour, or with those of a `texture` that covers the rectangle `source` of
  /// the picture.
  void fill(Rect rect, Color color);
  void copy(Rect rect, GLuint texture, Rect source);

  /// Alpha-blends a colour over `rect`.
  void blend_rect(Rect rect, Color color);

  /// Blends the parts of a figure that lie in `damage` over the framebuffer.
  void draw(const Drawable& drawable, const Damage& damage);

  /// Like `draw`, but batches figures whose shapes come in any order. Only a change of atlas or of glyph page always
  /// starts a new draw call.
  void draw_mixed(std::span<const Figure> figures, const Damage& damage);

  /// For picking: writes `number` + 1 to an integer framebuffer wherever the figure is solid. Text counts as solid
  /// throughout.
  void draw_id(const Drawable& drawable, std::uint32_t number);

  /// Draws once with each program that `draw` may use, on the bound framebuffer, so that the driver finishes compiling
  /// them.
  void warm_up(Rect target);

  std::size_t draw_calls() const { return draw_calls_; }

 private:
  /// Selects the fragment shader's variant. figure.frag.glsl repeats some of these values. With `mixed`, each quad
  /// names its own brush, at a higher cost.
  enum class Brush : std::uint8_t {
    rectangle,
    circle,
    sprite,
    ring,
    block,
    glyph,
    stretched_glyph,
    mixed,
    fill,
    copy,
    count
  };

  /// What the quads of one draw call share.
  struct Material {
    Brush brush = Brush::rectangle;
    bool masked = false;
    bool picking = false;
    GLuint texture = 0;
    GLuint glyphs = 0;

    bool operator==(const Material&) const = default;
  };

  /// Four texels of figure.vert.glsl.
  struct Quad {
    Rect bounds;
    glm::vec2 center{0, 0};
    glm::vec2 axis{1, 0};
    glm::vec2 half_size{1, 1};
    Color color;
    std::uint32_t mask_or_brush = 0;
    glm::vec4 frame{0};
  };

  struct Run {
    Material material;
    std::size_t quads = 0;
    bool may_mix = false;
  };

  struct Program {
    GlObject object;
    GLint target = -1;
  };

  /// A texture that shaders read a buffer through.
  struct Stream {
    GlObject buffer;
    GlObject texture;
  };

  Material material_of(const Figure& figure, const Mask* mask);
  Quad quad_of(const Figure& figure) const;
  void add(const Material& material, Quad quad, const Mask* mask = nullptr);
  void add_mixed(Material material, const Quad& quad);
  const Program& program(const Material& material);
  void upload(const Stream& stream, GLenum unit, GLenum format, std::span<const std::byte> bytes) const;
  void flush();

  const Gl& gl_;
  AtlasLibrary& atlases_;
  const GlyphAtlas& glyphs_;
  GlObject blank_ = GlObject::texture(gl_, {1, 1}, GL_NEAREST);  // For a sampler that no quad of a call reads.
  std::array<Program, 4 * static_cast<std::size_t>(Brush::count)> programs_;  // Each is linked when first needed.
  GlObject vertex_array_ = GlObject::vertex_array(gl_);
  GlObject corners_ = GlObject::buffer(gl_);
  Stream quad_stream_{GlObject::buffer(gl_), GlObject::texture(gl_)};
  Stream mask_stream_{GlObject::buffer(gl_), GlObject::texture(gl_)};

  Rect target_;
  std::vector<Quad> quads_;
  std::vector<Mask> masks_;
  const Mask* last_mask_ = nullptr;
  std::vector<Run> runs_;
  Material last_mixed_;
  std::size_t alike_in_a_row_ = 0;  // How many mixed quads in a row have had the same material.
  std::size_t draw_calls_ = 0;
};

}  // namespace tw::detail
