// OpenGL's functions for one context, and owners for its objects. All of it is for the thread on which that context is
// current.
#pragma once

#include <glad/gl.h>

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "shared/rect.hpp"

namespace tw::detail {

/// The functions of the current context, as in `gl.Clear(…)`, and what it can do.
class Gl : public GladGLContext {
 public:
  using MessageHandler = std::function<void(std::string_view)>;

  /// A texture unit that no program reads, on which a texture can be bound to be changed.
  static constexpr GLint spare_unit = 15;

  /// Throws if the context is older than 4.1. With `baseline`, nothing newer is used but debug output.
  Gl(GLADloadfunc loader, bool baseline, MessageHandler on_message);
  Gl(const Gl&) = delete;
  Gl& operator=(const Gl&) = delete;
  ~Gl();

  bool has_buffer_storage() const { return has_buffer_storage_; }
  float max_point_size() const;
  GLint integer(GLenum name) const;
  std::string text(GLenum name) const;

  /// `viewport` and `scissor` take window coordinates. `scissor` also enables the scissor test.
  void viewport(Rect rect) const { Viewport(rect.corner.x, rect.corner.y, rect.size.x, rect.size.y); }
  void scissor(Rect rect) const;

  /// Orphans the buffer bound to `target` and fills it with `values`, which leaves earlier draws undisturbed.
  template <class T>
  void stream(GLenum target, std::span<const T> values) const {
    BufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STREAM_DRAW);
  }

 private:
  MessageHandler on_message_;
  bool has_buffer_storage_ = false;
};

/// Owns the name of one OpenGL object, and converts to it.
class GlObject {
 public:
  static GlObject buffer(const Gl& gl);
  static GlObject texture(const Gl& gl);
  static GlObject vertex_array(const Gl& gl);
  static GlObject framebuffer(const Gl& gl);
  static GlObject renderbuffer(const Gl& gl);
  static GlObject query(const Gl& gl);

  /// Creates a 2D texture with one level and no contents, and leaves it bound.
  static GlObject texture(const Gl& gl, glm::ivec2 size, GLint filter, GLint format = GL_RGBA8);

  /// Compiles and links two shaders, each concatenated from its pieces of source. Throws with the compiler's first
  /// error.
  static GlObject program(const Gl& gl, std::initializer_list<const char*> vertex,
                          std::initializer_list<const char*> fragment);

  /// Links a vertex shader alone, whose `outputs` are captured, interleaved, by transform feedback.
  static GlObject feedback_program(const Gl& gl, std::initializer_list<const char*> vertex,
                                   std::initializer_list<const char*> outputs);

  GlObject() = default;
  GlObject(GlObject&& other) noexcept { *this = std::move(other); }
  GlObject& operator=(GlObject&& other) noexcept;
  ~GlObject();

  operator GLuint() const { return name_; }

 private:
  using Destroy = void (*)(const Gl&, GLuint);

  GlObject(const Gl& gl, GLuint name, Destroy destroy) : gl_(&gl), name_(name), destroy_(destroy) {}
  static GlObject shader(const Gl& gl, GLenum stage, std::initializer_list<const char*> pieces);
  static GlObject unlinked_program(const Gl& gl, std::initializer_list<const char*> vertex);

  const Gl* gl_ = nullptr;
  GLuint name_ = 0;
  Destroy destroy_ = nullptr;
};

/// An offset into a bound buffer, in the form that OpenGL takes it.
inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): it is never dereferenced
}

}  // namespace tw::detail
