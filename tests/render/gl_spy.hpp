// An OpenGL loader that wraps the real driver, and logs the calls that a viewer makes.
#pragma once

#include <map>
#include <set>

#include "render/harness.hpp"

namespace tw::test {

/// What has happened since `GlSpy::forget`.
struct GlLog {
  std::vector<int> fences_made;  ///< Numbered from 0, in all frames.
  std::vector<int> fences_awaited;
  int other_waits = 0;
  std::size_t bytes_copied = 0;    ///< From buffer to buffer, which is how all columns and lists reach the GPU.
  std::size_t bytes_streamed = 0;  ///< By glBufferData.
  int draws = 0;
  int triangles = 0;
  std::vector<glm::vec3> corners;  ///< The eye-space vertices of all mesh triangles, if `capture_vertices` is set.
};

class GlSpy {
 public:
  static inline GlLog log;
  static inline bool capture_vertices = false;
  static inline std::set<std::pair<GLenum, std::string>> shaders;

  static void forget() { log = {}; }

  static DrawContext::Function load(const char* name) {
    static const std::map<std::string_view, DrawContext::Function> hooks{
        {"glFenceSync", hook(fence_sync)},
        {"glClientWaitSync", hook(client_wait_sync)},
        {"glFinish", hook(finish)},
        {"glReadPixels", hook(read_pixels)},
        {"glCopyBufferSubData", hook(copy_buffer)},
        {"glBufferData", hook(buffer_data)},
        {"glShaderSource", hook(shader_source)},
        {"glLinkProgram", hook(link_program)},
        {"glDrawArrays", hook(draw_arrays)},
        {"glDrawElementsInstanced", hook(draw_instanced)},
        // Some drivers get these wrong, so they are null, and a call to one crashes the test.
        {"glDrawElementsBaseVertex", nullptr},
        {"glDrawElementsInstancedBaseVertex", nullptr},
        {"glQueryCounter", nullptr}};
    const auto found = hooks.find(name);
    return found == hooks.end() ? real_gl_function(name) : found->second;
  }

 private:
  static inline std::map<GLsync, int> fence_numbers;
  static inline int next_fence = 0;
  static inline bool links_a_mesh = false;

  static DrawContext::Function hook(auto* function) { return reinterpret_cast<DrawContext::Function>(function); }

  static const GladGLContext& real() {
    static const GladGLContext functions = [] {
      GladGLContext loaded{};
      gladLoadGLContext(&loaded, real_gl_function);
      return loaded;
    }();
    return functions;
  }

  static GLsync fence_sync(GLenum condition, GLbitfield flags) {
    GLsync fence = real().FenceSync(condition, flags);
    log.fences_made.push_back(fence_numbers[fence] = next_fence++);
    return fence;
  }

  static GLenum client_wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (std::ranges::count(log.fences_awaited, fence_numbers.at(fence)) == 0)
      log.fences_awaited.push_back(fence_numbers.at(fence));
    return real().ClientWaitSync(fence, flags, timeout);
  }

  static void finish() {
    ++log.other_waits;
    real().Finish();
  }

  static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels) {
    ++log.other_waits;
    real().ReadPixels(x, y, width, height, format, type, pixels);
  }

  static void copy_buffer(GLenum from, GLenum to, GLintptr read_at, GLintptr write_at, GLsizeiptr bytes) {
    log.bytes_copied += bytes;
    real().CopyBufferSubData(from, to, read_at, write_at, bytes);
  }

  static void buffer_data(GLenum target, GLsizeiptr bytes, const void* data, GLenum usage) {
    if (data) log.bytes_streamed += bytes;
    real().BufferData(target, bytes, data, usage);
  }

  static void shader_source(GLuint shader, GLsizei count, const GLchar* const* pieces, const GLint* lengths) {
    std::string source;
    for (const GLchar* piece : std::span(pieces, count)) source += piece;
    GLint stage = 0;
    real().GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    if (stage == GL_VERTEX_SHADER) links_a_mesh = source.find("vertex_position") != std::string::npos;
    shaders.emplace(stage, source);
    real().ShaderSource(shader, count, pieces, lengths);
  }

  static void link_program(GLuint program) {
    const char* const output = "at";
    if (capture_vertices && links_a_mesh) real().TransformFeedbackVaryings(program, 1, &output, GL_INTERLEAVED_ATTRIBS);
    real().LinkProgram(program);
  }

  static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    ++log.draws;
    real().DrawArrays(mode, first, count);
  }

  static void draw_instanced(GLenum mode, GLsizei indices, GLenum type, const void* offset, GLsizei instances) {
    const GladGLContext& gl = real();
    ++log.draws;
    log.triangles += indices / 3 * instances;
    if (!capture_vertices) {
      gl.DrawElementsInstanced(mode, indices, type, offset, instances);
      return;
    }

    std::vector<glm::vec3> corners(static_cast<std::size_t>(indices) * instances);
    const auto bytes = static_cast<GLsizeiptr>(corners.size() * sizeof(glm::vec3));
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    gl.BeginTransformFeedback(GL_TRIANGLES);
    gl.DrawElementsInstanced(mode, indices, type, offset, instances);
    gl.EndTransformFeedback();
    gl.GetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, corners.data());
    gl.DeleteBuffers(1, &buffer);
    log.corners.insert(log.corners.end(), corners.begin(), corners.end());
  }
};

/// Draws a frame as a run would, and returns the log of its OpenGL calls. The harness's driver must be `GlSpy::load`.
inline GlLog spy_on(Harness& harness, const Frame& frame) {
  harness.display.attach();
  GlSpy::forget();
  harness.display.draw(frame);
  harness.display.detach();
  return GlSpy::log;
}

}  // namespace tw::test
