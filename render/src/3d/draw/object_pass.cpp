#include "3d/draw/object_pass.hpp"

namespace tw::detail {
namespace {

bool belongs_in(RenderPass pass, const DrawKey& key, const Material& material) {
  const bool blended = key.all_blended || material.blending != Blending::opaque;
  if (pass == RenderPass::shadow_map) return !blended && material.casts_shadow;
  return blended == (key.phase == DrawKey::Phase::transparent);
}

bool is_styled(const ObjectPass::Context& context, const Material& of_model) {
  return context.pass != RenderPass::shadow_map && (context.scene.has_materials || style_of(of_model) != 0);
}

ShadowLookup shadows_on(const ObjectPass::Context& context, const ModelLayout& layout) {
  return layout.receives_shadows ? context.shadows : ShadowLookup{};
}

}  // namespace

void ObjectPass::draw_opaque(const Context& context) {
  const DrawList& list = context.objects.list();
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthFunc(GL_LEQUAL);
  gl_.DepthMask(GL_TRUE);
  gl_.Disable(GL_BLEND);
  instancer_.make_instances(context.objects, context.pass);
  for (const Draw& draw : list.meshes) draw_mesh(context, draw, static_cast<GLint>(draw.first));

  begin_blending(context.pass);
  for (const Draw& draw : list.balls) draw_spheres(context, draw);

  // Dots are mostly edge. If they wrote depth, the faint rim of one would blank its neighbour, and a crowd would
  // flicker.
  if (context.pass != RenderPass::shadow_map) {
    gl_.DepthMask(GL_FALSE);
    if (list.meshes.empty() && list.balls.empty()) gl_.Disable(GL_DEPTH_TEST);
  }
  for (const Draw& draw : list.dots) draw_dots(context, draw);
  end_blending();
}

void ObjectPass::draw_transparent(const Context& context) {
  const DrawList& list = context.objects.list();
  if (list.transparent.empty()) return;
  begin_blending(context.pass);
  gl_.DepthMask(context.pass == RenderPass::pick ? GL_TRUE : GL_FALSE);
  for (const Draw& draw : list.transparent) {
    if (draw.key.shape == DrawKey::Shape::mesh) {
      draw_mesh(context, draw, static_cast<GLint>(list.mesh_instances + draw.first - list.first_transparent));
    } else {
      draw_spheres(context, draw);
    }
  }
  end_blending();
}

// Colours are premultiplied, so one blend function serves both alpha and additive blending.
void ObjectPass::begin_blending(RenderPass pass) const {
  if (pass == RenderPass::color) gl_.Enable(GL_BLEND);
  gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.Enable(GL_PROGRAM_POINT_SIZE);
}

// Leaves the state that guides and an app's own drawing start from.
void ObjectPass::end_blending() const {
  gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.FrontFace(GL_CCW);
  gl_.Disable(GL_CULL_FACE);
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthMask(GL_TRUE);
}

void ObjectPass::draw_mesh(const Context& context, const Draw& draw, GLint first_instance) {
  const GpuModel& model = meshes_[Mesh{draw.key.mesh}];
  const HiddenParts* hidden =
      draw.key.hidden == 0 ? nullptr : &context.scene.chunk_of(draw.example).hidden_parts[Scene::row_of(draw.example)];
  const auto total = static_cast<GLsizei>(draw.count);
  const GLsizei at_once = draw.key.skinned ? Instancer::max_posed(model) : total;
  gl_.FrontFace(draw.key.mirrored ? GL_CW : GL_CCW);
  for (GLsizei done = 0; done < total; done += at_once) {
    const Instances instances{model, draw.key, first_instance + done, std::min(at_once, total - done)};
    if (draw.key.skinned) instancer_.pose(model, instances.first, instances.count);
    draw_parts(context, instances, hidden);
  }
}

// Adjacent parts with the same shading share one draw call.
void ObjectPass::draw_parts(const Context& context, const Instances& instances, const HiddenParts* hidden) {
  const ModelLayout& layout = instances.model.layout;
  const auto is_drawn = [&](const ModelLayout::Part& part) {
    return belongs_in(context.pass, instances.key, part.shading.material) &&
           !(hidden && layout.is_hidden(part, *hidden));
  };
  gl_.BindVertexArray(instances.model.vertex_array);
  instancer_.bind_instances(instances.first);
  for (std::size_t first = 0, end = 0; first < layout.parts.size(); first = std::max(end, first + 1)) {
    const PartShading& shading = layout.parts[first].shading;
    end = first;
    while (end < layout.parts.size() && layout.parts[end].shading == shading && is_drawn(layout.parts[end])) ++end;
    draw_range(context, instances, first, end);
  }
}

void ObjectPass::draw_range(const Context& context, const Instances& instances, std::size_t first_part,
                            std::size_t end_part) {
  const GpuModel& model = instances.model;
  const ModelLayout::Level& level = model.layout.levels[instances.key.level];
  const auto indices = static_cast<GLsizei>(level.starts[end_part] - level.starts[first_part]);
  if (indices == 0) return;

  PartShading shading = model.layout.parts[first_part].shading;
  if (level.baked) {
    shading.texture.reset();
    shading.smooth = false;
    shading.faceted = true;
  }
  const bool cutout = shading.alpha_cutoff > 0;
  const bool for_shadow = context.pass == RenderPass::shadow_map;
  const Program& program = programs_.use({.pass = context.pass,
                                          .shadows = shadows_on(context, model.layout),
                                          .styled = is_styled(context, shading.material),
                                          .copied = level.copies > 1,
                                          .skinned = instances.key.skinned,
                                          .textured = shading.texture && (cutout || !for_shadow),
                                          .cutout = cutout,
                                          .smooth = shading.smooth && context.pass == RenderPass::color,
                                          .faceted = shading.faceted && context.pass == RenderPass::color});
  gl_.Uniform1i(program.first_instance, instances.first);
  gl_.Uniform2i(program.copies, level.copies, instances.count);
  gl_.Uniform2iv(program.rig_size, 1, &model.rig_size.x);
  gl_.Uniform1i(program.influences, level.influences);
  gl_.Uniform1f(program.handedness, instances.key.mirrored ? -1 : 1);
  gl_.Uniform1f(program.alpha_cutoff, shading.alpha_cutoff);
  gl_.Uniform1ui(program.mesh_style, style_of(shading.material));
  gl_.ActiveTexture(GL_TEXTURE0 + unit::picture);
  gl_.BindTexture(GL_TEXTURE_2D, shading.texture ? GLuint{model.textures[*shading.texture]} : 0);
  (shading.two_sided ? gl_.Disable : gl_.Enable)(GL_CULL_FACE);
  gl_.DrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT,
                            buffer_offset(level.starts[first_part] * sizeof(std::uint32_t)),
                            (instances.count + level.copies - 1) / level.copies);
}

void ObjectPass::draw_spheres(const Context& context, const Draw& draw) {
  const bool quads = draw.key.shape == DrawKey::Shape::quad;
  const auto count = static_cast<GLsizei>(draw.count);
  programs_.use({quads ? ProgramKey::Kind::sphere_quad : ProgramKey::Kind::sphere_sprite, context.pass, context.shadows,
                 is_styled(context, {})});
  gl_.Disable(GL_CULL_FACE);
  gl_.BindVertexArray(entry_array_);
  bind_entries(gl_, context.objects.sorted(), draw.first, quads);
  if (quads) {
    gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  } else {
    gl_.DrawArrays(GL_POINTS, 0, count);
  }
}

void ObjectPass::draw_dots(const Context& context, const Draw& draw) {
  const ModelLayout& layout = meshes_[Mesh{draw.key.mesh}].layout;
  if (context.pass == RenderPass::shadow_map && !belongs_in(context.pass, draw.key, layout.dot_material)) return;
  const Program& program = programs_.use(
      {ProgramKey::Kind::dot, context.pass, shadows_on(context, layout), is_styled(context, layout.dot_material)});
  gl_.Uniform1i(program.listed, draw.listed ? 1 : 0);
  gl_.Uniform1f(program.mesh_radius, layout.dot_radius);
  gl_.Uniform4fv(program.mesh_color, 1, &layout.dot_color.r);
  gl_.Uniform1ui(program.mesh_style, style_of(layout.dot_material));
  gl_.BindVertexArray(draw.listed ? entry_array_ : no_attributes_);
  if (draw.listed) bind_entries(gl_, context.objects.entries());
  const EntryRanges& ranges = context.objects.list().dot_ranges;
  gl_.MultiDrawArrays(GL_POINTS, &ranges.firsts[draw.first], &ranges.counts[draw.first],
                      static_cast<GLsizei>(draw.count));
}

}  // namespace tw::detail
