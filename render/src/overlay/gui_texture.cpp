#include "overlay/gui_texture.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <shaders.hpp>
#include <utility>

namespace tw::detail {
namespace {

std::span<ImDrawList* const> lists_of(const ImDrawData& data) {
  if (data.CmdListsCount == 0) return {};
  return {&data.CmdLists[0], static_cast<std::size_t>(data.CmdListsCount)};
}

/// Whether a command uses an app's own texture or callback, in which we cannot detect changes.
bool has_external_content(const ImDrawCmd& command) {
#if IMGUI_VERSION_NUM >= 19200
  return command.UserCallback != nullptr || command.TexRef._TexData == nullptr;
#else
  return command.UserCallback != nullptr || command.TextureId != ImGui::GetIO().Fonts->TexID;
#endif
}

}  // namespace

GuiTexture::GuiTexture(const Gl& gl)
    : gl_(gl), program_(GlObject::program(gl, {shaders::fullscreen_vert}, {shaders::gui_frag})) {}

bool GuiTexture::has_changed(const ImDrawData& data) {
  const auto append = [this](const auto* values, int count) {
    const std::span bytes = std::as_bytes(std::span(values, count));
    incoming_.insert(incoming_.end(), bytes.begin(), bytes.end());
  };
  bool external = false;
  incoming_.clear();
  append(&data.FramebufferScale, 1);
  for (const ImDrawList* list : lists_of(data)) {
    append(list->VtxBuffer.Data, list->VtxBuffer.Size);
    append(list->IdxBuffer.Data, list->IdxBuffer.Size);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      append(&command.ClipRect, 1);
      append(&command.ElemCount, 1);
      external = external || has_external_content(command);
    }
  }
  std::swap(incoming_, shown_);
  return external || incoming_ != shown_;
}

void GuiTexture::find_coverage(const ImDrawData& data) {
  coverage_.reset({{0, 0}, size_});
  for (const ImDrawList* list : lists_of(data)) {
    glm::vec2 low(INFINITY);
    glm::vec2 high(-INFINITY);
    for (const ImDrawVert& vertex : list->VtxBuffer) {
      low = glm::min(low, {vertex.pos.x, vertex.pos.y});
      high = glm::max(high, {vertex.pos.x, vertex.pos.y});
    }
    const auto to_pixel = [&](glm::vec2 at) {
      return glm::clamp(at * data.FramebufferScale.x, {0, 0}, glm::vec2(size_));
    };
    coverage_.add(Rect::between(glm::floor(to_pixel(low)), glm::ceil(to_pixel(high))));
  }
  coverage_.merge();
}

bool GuiTexture::update(ImDrawData& data, glm::ivec2 size) {
  if (!has_changed(data) && size == size_) return false;
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  if (std::exchange(size_, size) != size) {
    texture_ = GlObject::texture(gl_, size, GL_NEAREST);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  }
  find_coverage(data);
  gl_.ClearColor(0, 0, 0, 0);
  for (const Rect rect : covered_rects()) {
    scissor_to(rect);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
  }
  ImGui_ImplOpenGL3_RenderDrawData(&data);
  return true;
}

void GuiTexture::composite(const Damage& damage) const {
  gl_.Disable(GL_FRAMEBUFFER_SRGB);  // ImGui's colours are sRGB already.
  for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_DITHER}) gl_.Disable(feature);
  gl_.Enable(GL_BLEND);
  gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.Viewport(0, 0, size_.x, size_.y);
  gl_.UseProgram(program_);
  gl_.BindVertexArray(vertex_array_);
  gl_.ActiveTexture(GL_TEXTURE0);
  gl_.BindTexture(GL_TEXTURE_2D, texture_);
  for (const Rect rect : covered_rects()) {
    damage.for_each_part(rect, [&](Rect part) {
      scissor_to(part);
      gl_.DrawArrays(GL_TRIANGLES, 0, 3);
    });
  }
}

}  // namespace tw::detail
