#include "2d/figures/figure_pass.hpp"

#include <bit>
#include <shaders.hpp>

namespace tw::detail {
namespace {

// Every driver has buffer textures of 65,536 texels, and the corners of this many quads have 16-bit indices.
constexpr std::size_t quads_per_flush = 16'384;
constexpr std::size_t masks_per_flush = 512;
constexpr std::array<std::uint16_t, 6> corners_of_quad{0, 1, 2, 2, 1, 3};

enum FigureUnit : GLenum { atlas_unit, quad_unit, mask_unit, glyph_unit };

/// This many quads of one kind in a row are worth a draw call of their own, with a cheaper program.
constexpr std::size_t long_run = 128;

}  // namespace

FigurePass::FigurePass(const Gl& gl, AtlasLibrary& atlases, const GlyphAtlas& glyphs)
    : gl_(gl), atlases_(atlases), glyphs_(glyphs) {
  static_assert(sizeof(Quad) == 4 * sizeof(glm::uvec4) && sizeof(Mask) == 128 * sizeof(GLuint));
  std::vector<std::uint16_t> indices(quads_per_flush * corners_of_quad.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] =
        static_cast<std::uint16_t>(i / corners_of_quad.size() * 4 + corners_of_quad[i % corners_of_quad.size()]);
  }
  gl.BindVertexArray(vertex_array_);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners_);
  gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()), indices.data(),
                GL_STATIC_DRAW);
}

void FigurePass::begin(Rect target) {
  target_ = target;
  gl_.Viewport(0, 0, target.size.x, target.size.y);
  for (const GLenum feature : {GL_FRAMEBUFFER_SRGB, GL_DITHER, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE}) {
    gl_.Disable(feature);
  }
  gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.BindVertexArray(vertex_array_);
}

void FigurePass::end() {
  flush();
  gl_.Enable(GL_FRAMEBUFFER_SRGB);
}

void FigurePass::fill(Rect rect, Color color) {
  color.a = 255;
  if (rect != target_) {
    add({Brush::fill}, {.bounds = rect, .color = color});
    return;
  }
  flush();
  const glm::vec3 channels = glm::vec3(color.r, color.g, color.b) / 255.0F;
  gl_.ClearColor(channels.r, channels.g, channels.b, 1);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void FigurePass::blend_rect(Rect rect, Color color) {
  if (color.a == 255) {
    fill(rect, color);
  } else if (color.a > 0) {
    add({Brush::block}, {.bounds = rect, .color = color});
  }
}

void FigurePass::copy(Rect rect, GLuint texture, Rect source) {
  add({.brush = Brush::copy, .texture = texture}, {.bounds = rect, .frame = {source.gl_origin(), 0, 0}});
}

FigurePass::Material FigurePass::material_of(const Figure& figure, const Mask* mask) {
  Material material{.masked = mask != nullptr};
  if (figure.shape == Shape::circle) material.brush = Brush::circle;
  if (figure.shape == Shape::ring) material.brush = Brush::ring;
  if (figure.shape == Shape::block) material.brush = Brush::block;
  if (figure.shape == Shape::glyph) {
    const bool stretched = 2.0F * figure.half_size != glm::vec2(glyphs_[figure.frame].texels.size);
    material = {.brush = stretched ? Brush::stretched_glyph : Brush::glyph, .glyphs = glyphs_.texture(figure.atlas)};
  }
  if (figure.shape == Shape::sprite) material = {Brush::sprite, material.masked, false, atlases_.texture(figure.atlas)};
  return material;
}

FigurePass::Quad FigurePass::quad_of(const Figure& figure) const {
  Quad quad{figure.bounds, figure.center, figure.axis, figure.half_size, figure.color};
  if (figure.shape == Shape::ring) quad.frame.x = static_cast<float>(figure.frame);
  if (figure.shape == Shape::glyph)
    quad.frame = {glyphs_[figure.frame].texels.corner, glyphs_[figure.frame].texels.size};
  if (figure.shape == Shape::sprite) {
    const AtlasGrid& grid = atlases_.grids()[figure.atlas];
    const glm::ivec2 cell(figure.frame % grid.columns, figure.frame / grid.columns);
    quad.frame = {cell * grid.frame_size, grid.frame_size};
  }
  return quad;
}

void FigurePass::draw(const Drawable& drawable, const Damage& damage) {
  const auto draw_parts = [&](const Figure& figure, const Mask* mask) {
    const Material material = material_of(figure, mask);
    Quad quad = quad_of(figure);
    damage.for_each_part(figure.bounds, [&](Rect part) {
      quad.bounds = part;
      add(material, quad, mask);
    });
  };
  if (drawable.text) {
    for_each_glyph(*drawable.figure, *drawable.text, [&](const Figure& glyph) { draw_parts(glyph, nullptr); });
  } else {
    draw_parts(*drawable.figure, drawable.mask);
  }
}

// Blocks and glyphs look the same from their own programs and from the mixed one. Other shapes always use the mixed
// program, so that no pixel depends on which quads happen to be batched together.
void FigurePass::draw_mixed(std::span<const Figure> figures, const Damage& damage) {
  for (const Figure& figure : figures) {
    Material material = material_of(figure, nullptr);
    Quad quad = quad_of(figure);
    quad.mask_or_brush = static_cast<std::uint32_t>(material.brush);
    if (material.brush != Brush::block && material.brush != Brush::glyph) material.brush = Brush::mixed;
    damage.for_each_part(figure.bounds, [&](Rect part) {
      quad.bounds = part;
      add_mixed(material, quad);
    });
  }
}

void FigurePass::add_mixed(Material material, const Quad& quad) {
  alike_in_a_row_ = std::exchange(last_mixed_, material) == material ? alike_in_a_row_ + 1 : 0;
  if (!runs_.empty() && runs_.back().may_mix && runs_.back().material != material && alike_in_a_row_ < long_run) {
    Material& open = runs_.back().material;
    const auto agree = [](GLuint a, GLuint b) { return a == b || a == 0 || b == 0; };
    if ((open.brush == Brush::mixed || runs_.back().quads < long_run) && agree(open.texture, material.texture) &&
        agree(open.glyphs, material.glyphs)) {
      material = open = {.brush = Brush::mixed,
                         .texture = std::max(open.texture, material.texture),
                         .glyphs = std::max(open.glyphs, material.glyphs)};
    }
  }
  add(material, quad);
  if (runs_.back().quads == 1) runs_.back().may_mix = true;
}

void FigurePass::draw_id(const Drawable& drawable, std::uint32_t number) {
  const Mask* mask = drawable.text ? nullptr : drawable.mask;
  Material material = material_of(*drawable.figure, mask);
  material.picking = true;
  Quad quad = quad_of(*drawable.figure);
  quad.bounds = target_;
  quad.color = std::bit_cast<Color>(number);
  add(material, quad, mask);
}

void FigurePass::warm_up(Rect target) {
  const Mask mask;
  const Quad dot{.bounds = {target.corner, {1, 1}}, .frame = {target.gl_origin(), 1, 1}};
  const GLuint font = atlases_.texture(font_atlas);
  begin(target);
  for (const Brush brush :
       {Brush::rectangle, Brush::circle, Brush::sprite, Brush::ring, Brush::block, Brush::fill, Brush::copy}) {
    add({.brush = brush, .texture = font}, dot);
    if (brush <= Brush::sprite) add({.brush = brush, .masked = true, .texture = font}, dot, &mask);
  }
  end();
}

void FigurePass::add(const Material& material, Quad quad, const Mask* mask) {
  if (quads_.size() == quads_per_flush || masks_.size() == masks_per_flush) flush();
  if (mask) {
    if (std::exchange(last_mask_, mask) != mask) masks_.push_back(*mask);
    quad.mask_or_brush = static_cast<std::uint32_t>(masks_.size() - 1);
  }
  if (runs_.empty() || runs_.back().material != material) runs_.push_back({material});
  ++runs_.back().quads;
  quads_.push_back(quad);
}

const FigurePass::Program& FigurePass::program(const Material& material) {
  const auto brush = static_cast<std::size_t>(material.brush);
  Program& program = programs_[4 * brush + (material.masked ? 2 : 0) + (material.picking ? 1 : 0)];
  if (program.object != 0) return program;

  constexpr std::array brushes{"",
                               "#define CIRCLE\n",
                               "#define SPRITE\n",
                               "#define RING\n",
                               "#define FILL\n",
                               "#define GLYPH\n",
                               "#define MIXED\n",
                               "#define MIXED\n",
                               "#define FILL\n",
                               "#define COPY\n"};
  program.object = GlObject::program(gl_, {shaders::figure_vert},
                                     {brushes[brush], material.masked ? "#define MASKED\n" : "",
                                      material.picking ? "#define PICKING\n" : "", shaders::figure_frag});
  program.target = gl_.GetUniformLocation(program.object, "target");
  for (const auto& [name, unit] :
       {std::pair{"picture", atlas_unit}, {"quads", quad_unit}, {"masks", mask_unit}, {"glyphs", glyph_unit}}) {
    gl_.ProgramUniform1i(program.object, gl_.GetUniformLocation(program.object, name), static_cast<GLint>(unit));
  }
  return program;
}

void FigurePass::upload(const Stream& stream, GLenum unit, GLenum format, std::span<const std::byte> bytes) const {
  if (bytes.empty()) return;
  gl_.BindBuffer(GL_TEXTURE_BUFFER, stream.buffer);
  gl_.stream(GL_TEXTURE_BUFFER, bytes);
  gl_.ActiveTexture(GL_TEXTURE0 + unit);
  gl_.BindTexture(GL_TEXTURE_BUFFER, stream.texture);
  gl_.TexBuffer(GL_TEXTURE_BUFFER, format, stream.buffer);
}

void FigurePass::flush() {
  upload(quad_stream_, quad_unit, GL_RGBA32UI, std::as_bytes(std::span(quads_)));
  upload(mask_stream_, mask_unit, GL_R32UI, std::as_bytes(std::span(masks_)));
  const glm::vec4 target(target_.gl_origin(), target_.size);
  std::size_t first = 0;
  for (const auto& [material, quads, may_mix] : runs_) {
    const Program& shading = program(material);
    gl_.UseProgram(shading.object);
    gl_.Uniform4fv(shading.target, 1, &target.x);
    for (const auto& [unit, texture] : {std::pair{glyph_unit, material.glyphs}, {atlas_unit, material.texture}}) {
      gl_.ActiveTexture(GL_TEXTURE0 + unit);
      gl_.BindTexture(GL_TEXTURE_2D, texture != 0 ? texture : GLuint{blank_});
    }
    (material.picking || material.brush >= Brush::fill ? gl_.Disable : gl_.Enable)(GL_BLEND);
    gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(quads * corners_of_quad.size()), GL_UNSIGNED_SHORT,
                     buffer_offset(first * sizeof(corners_of_quad)));
    first += quads;
  }
  draw_calls_ += runs_.size();
  quads_.clear();
  masks_.clear();
  last_mask_ = nullptr;
  runs_.clear();
}

}  // namespace tw::detail
