#include "draw/gpu_model.hpp"

#include <algorithm>
#include <cstddef>

#include "assets/srgb.hpp"

namespace tw::detail {
namespace {

GLint wrap_mode(Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::repeat) return GL_REPEAT;
  return wrap == Texture::Wrap::mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

}  // namespace

ModelUpload::ModelUpload(const Gl& gl, PreparedModel source)
    : gl_(gl),
      source_(std::move(source)),
      model_{.vertices = GlObject::buffer(gl),
             .indices = GlObject::buffer(gl),
             .vertex_array = GlObject::vertex_array(gl),
             .radius = source_.radius,
             .dot_radius = source_.dot_radius,
             .dot_color = source_.dot_color} {
  for (std::size_t i = 0; i < source_.mipmaps.size(); ++i) plan_texture(source_.model.textures[i], source_.mipmaps[i]);
  plan_parts();
  describe_vertices();
}

void ModelUpload::plan_texture(const Texture& texture, std::span<const Image> levels) {
  const GLuint name = model_.textures.emplace_back(GlObject::texture(gl_));
  gl_.BindTexture(GL_TEXTURE_2D, name);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(texture.wrap_u));
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(texture.wrap_v));
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.smooth ? GL_LINEAR : GL_NEAREST);
  GLint level = 0;
  for (const Image& image : levels)
    transfers_.push_back({name, std::as_bytes(std::span(image.pixels)), 0, &image, level++});
}

void ModelUpload::plan_parts() {
  std::size_t vertices = 0;
  std::size_t indices = 0;
  for (const ModelPart& part : source_.model.parts) {
    transfers_.push_back({model_.vertices, std::as_bytes(std::span(part.vertices)), vertices * sizeof(Vertex)});
    transfers_.push_back({model_.indices, std::as_bytes(std::span(part.indices)), indices * sizeof(std::uint32_t)});
    const auto copies = static_cast<GLsizei>(source_.copies[model_.parts.size()]);
    model_.parts.push_back(
        {static_cast<GLint>(vertices), indices, copies, static_cast<GLsizei>(part.vertices.size()) / copies,
         static_cast<GLsizei>(part.indices.size()) / copies, to_linear(part.color),
         part.texture ? GLuint{model_.textures[*part.texture]} : 0, part.alpha_cutoff, part.two_sided});
    vertices += part.vertices.size();
    indices += part.indices.size();
  }
  const auto reserve = [&](GLuint buffer, std::size_t bytes) {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl_.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                   GL_DYNAMIC_DRAW);  // It is filled in slices.
  };
  reserve(model_.vertices, vertices * sizeof(Vertex));
  reserve(model_.indices, indices * sizeof(std::uint32_t));
}

void ModelUpload::describe_vertices() const {
  gl_.BindVertexArray(model_.vertex_array);
  gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, model_.indices);
  gl_.BindBuffer(GL_ARRAY_BUFFER, model_.vertices);
  gl_.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, position)));
  gl_.VertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, normal)));
  gl_.VertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
  gl_.VertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), buffer_offset(offsetof(Vertex, color)));
  for (GLuint attribute = 0; attribute < 4; ++attribute) gl_.EnableVertexAttribArray(attribute);
}

bool ModelUpload::advance(std::size_t& budget) {
  while (!transfers_.empty() && budget > 0) {
    Transfer& transfer = transfers_.front();
    const std::size_t copied = copy_some(transfer, budget);
    budget -= std::min(budget, copied);
    transfer.offset += copied;
    transfer.bytes = transfer.bytes.subspan(copied);
    if (transfer.bytes.empty()) transfers_.pop_front();
  }
  return transfers_.empty();
}

std::size_t ModelUpload::copy_some(const Transfer& transfer, std::size_t budget) const {
  const std::size_t bytes = std::min(budget, transfer.bytes.size());
  if (!transfer.image) {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, transfer.destination);
    gl_.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(transfer.offset), static_cast<GLsizeiptr>(bytes),
                      transfer.bytes.data());
    return bytes;
  }
  const Image& image = *transfer.image;
  const std::size_t row_bytes = image.width * sizeof(Color);
  const std::size_t rows = std::max<std::size_t>(bytes / row_bytes, 1);
  gl_.BindTexture(GL_TEXTURE_2D, transfer.destination);
  if (transfer.offset == 0) {
    gl_.TexImage2D(GL_TEXTURE_2D, transfer.level, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
  }
  gl_.TexSubImage2D(GL_TEXTURE_2D, transfer.level, 0, static_cast<GLint>(transfer.offset / row_bytes), image.width,
                    static_cast<GLsizei>(rows), GL_RGBA, GL_UNSIGNED_BYTE, transfer.bytes.data());
  return rows * row_bytes;
}

}  // namespace tw::detail
