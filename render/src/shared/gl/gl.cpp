#include "shared/gl/gl.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>
#include <vector>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

void GLAD_API_PTR forward_message(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum severity,
                                  GLsizei /*length*/, const GLchar* text, const void* handler) {
  if (severity != GL_DEBUG_SEVERITY_NOTIFICATION) (*static_cast<const Gl::MessageHandler*>(handler))(text);
}

GLuint generate(PFNGLGENBUFFERSPROC generator) {
  GLuint name = 0;
  generator(1, &name);
  return name;
}

void require_built(GLuint name, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log) {
  GLint built = GL_FALSE;
  query(name, status, &built);
  if (built == GL_TRUE) return;
  std::array<char, 512> log{};
  read_log(name, log.size(), nullptr, log.data());
  const std::string_view text = log.data();
  throw Error(fmt::format("the OpenGL driver refused a shader ({}); update it", text.substr(0, text.find('\n'))));
}

void link(const Gl& gl, GLuint program) {
  gl.LinkProgram(program);
  require_built(program, GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);
}

}  // namespace

Gl::Gl(GLADloadfunc loader, bool baseline, MessageHandler on_message)
    : GladGLContext{}, on_message_(std::move(on_message)) {
  const int version = gladLoadGLContext(this, loader);
  if (VERSION_4_1 == 0) {
    throw Error(fmt::format("OpenGL 4.1 is needed, and the driver has {}.{}; update it", GLAD_VERSION_MAJOR(version),
                            GLAD_VERSION_MINOR(version)));
  }
  has_buffer_storage_ = !baseline && ARB_buffer_storage != 0;
  if (on_message_ && KHR_debug != 0) {
    Enable(GL_DEBUG_OUTPUT);
    Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    DebugMessageCallback(forward_message, &on_message_);
  }
}

Gl::~Gl() {
  if (on_message_ && KHR_debug != 0) DebugMessageCallback(nullptr, nullptr);
}

float Gl::max_point_size() const {
  std::array<GLfloat, 2> range{};
  GetFloatv(GL_POINT_SIZE_RANGE, range.data());
  return range[1];
}

GLint Gl::integer(GLenum name) const {
  std::array<GLint, 2> values{};  // Some limits are pairs.
  GetIntegerv(name, values.data());
  return values[0];
}

std::string Gl::text(GLenum name) const { return reinterpret_cast<const char*>(GetString(name)); }

void Gl::scissor(Rect rect) const {
  Enable(GL_SCISSOR_TEST);
  Scissor(rect.corner.x, rect.corner.y, std::max(rect.size.x, 0), std::max(rect.size.y, 0));
}

GlObject GlObject::query(const Gl& gl) {
  return {gl, generate(gl.GenQueries), [](const Gl& owner, GLuint name) { owner.DeleteQueries(1, &name); }};
}

GlObject GlObject::buffer(const Gl& gl) {
  return {gl, generate(gl.GenBuffers), [](const Gl& owner, GLuint name) { owner.DeleteBuffers(1, &name); }};
}

GlObject GlObject::texture(const Gl& gl) {
  return {gl, generate(gl.GenTextures), [](const Gl& owner, GLuint name) { owner.DeleteTextures(1, &name); }};
}

GlObject GlObject::texture(const Gl& gl, glm::ivec2 size, GLint filter, GLint format) {
  GlObject made = texture(gl);
  gl.BindTexture(GL_TEXTURE_2D, made);
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl.TexParameteri(GL_TEXTURE_2D, name, filter);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl.TexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
  gl.TexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  return made;
}

GlObject GlObject::vertex_array(const Gl& gl) {
  return {gl, generate(gl.GenVertexArrays), [](const Gl& owner, GLuint name) { owner.DeleteVertexArrays(1, &name); }};
}

GlObject GlObject::framebuffer(const Gl& gl) {
  return {gl, generate(gl.GenFramebuffers), [](const Gl& owner, GLuint name) { owner.DeleteFramebuffers(1, &name); }};
}

GlObject GlObject::renderbuffer(const Gl& gl) {
  return {gl, generate(gl.GenRenderbuffers), [](const Gl& owner, GLuint name) { owner.DeleteRenderbuffers(1, &name); }};
}

GlObject GlObject::shader(const Gl& gl, GLenum stage, std::initializer_list<const char*> pieces) {
  GlObject shader(gl, gl.CreateShader(stage), [](const Gl& owner, GLuint name) { owner.DeleteShader(name); });
  std::vector<const char*> source{"#version 410 core\n"};
  for (const char* piece : pieces) source.push_back(piece);
  gl.ShaderSource(shader, static_cast<GLsizei>(source.size()), source.data(), nullptr);
  gl.CompileShader(shader);
  require_built(shader, GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
  return shader;
}

GlObject GlObject::unlinked_program(const Gl& gl, std::initializer_list<const char*> vertex) {
  GlObject program(gl, gl.CreateProgram(), [](const Gl& owner, GLuint name) { owner.DeleteProgram(name); });
  gl.AttachShader(program, shader(gl, GL_VERTEX_SHADER, vertex));
  return program;
}

GlObject GlObject::program(const Gl& gl, std::initializer_list<const char*> vertex,
                           std::initializer_list<const char*> fragment) {
  GlObject program = unlinked_program(gl, vertex);
  gl.AttachShader(program, shader(gl, GL_FRAGMENT_SHADER, fragment));
  link(gl, program);
  return program;
}

GlObject GlObject::feedback_program(const Gl& gl, std::initializer_list<const char*> vertex,
                                    std::initializer_list<const char*> outputs) {
  GlObject program = unlinked_program(gl, vertex);
  gl.TransformFeedbackVaryings(program, static_cast<GLsizei>(outputs.size()), outputs.begin(), GL_INTERLEAVED_ATTRIBS);
  link(gl, program);
  return program;
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
  std::swap(gl_, other.gl_);
  std::swap(name_, other.name_);
  std::swap(destroy_, other.destroy_);
  return *this;
}

GlObject::~GlObject() {
  if (destroy_) destroy_(*gl_, name_);
}

}  // namespace tw::detail
