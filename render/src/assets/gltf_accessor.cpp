#include "assets/gltf_accessor.hpp"

#include <cstring>
#include <limits>

#include <tickwork/render/model.hpp>

namespace tw::detail {
namespace {

/// Numbers in a buffer view, known to lie inside it.
class Elements {
 public:
  struct Format {
    int component_type;
    int components = 1;
    bool normalized = false;
  };

  Elements(const tinygltf::Model& file, int view_index, std::size_t offset, std::size_t count, Format format)
      : format_(format), component_bytes_(tinygltf::GetComponentSizeInBytes(format.component_type)) {
    const std::span<const unsigned char> view = read_view(file, view_index);
    const std::size_t given_stride = file.bufferViews[view_index].byteStride;
    if (component_bytes_ > sizeof(float))
      throw Error(fmt::format("component type {} is not glTF's", format.component_type));
    const std::size_t size = component_bytes_ * format.components;
    stride_ = given_stride > 0 ? given_stride : size;
    if (offset > view.size() || (count > 0 && (count - 1) * stride_ + size > view.size() - offset)) {
      throw Error(fmt::format("an accessor runs past the end of buffer view {}", view_index));
    }
    bytes_ = view.data() + offset;
  }

  double number(std::size_t element, int component = 0) const {
    const unsigned char* at = bytes_ + element * stride_ + component * component_bytes_;
    switch (format_.component_type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return decode<std::int8_t>(at);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return decode<std::uint8_t>(at);
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return decode<std::int16_t>(at);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return decode<std::uint16_t>(at);
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return decode<float>(at);
      default:
        return decode<std::uint32_t>(at);
    }
  }

  void read(std::size_t element, std::uint32_t& index) const { index = static_cast<std::uint32_t>(number(element)); }
  void read(std::size_t element, glm::vec4& vector) const {
    for (int i = 0; i < format_.components; ++i) vector[i] = static_cast<float>(number(element, i));
  }

 private:
  template <class T>
  double decode(const unsigned char* at) const {
    T value{};
    std::memcpy(&value, at, sizeof(T));
    if (!std::is_integral_v<T> || !format_.normalized) return value;
    return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
  }

  Format format_;
  std::size_t component_bytes_;
  std::size_t stride_ = 0;
  const unsigned char* bytes_ = nullptr;
};

template <class T>
std::vector<T> read_accessor(const tinygltf::Model& file, int index, const T& zero, std::size_t limit) {
  const tinygltf::Accessor& accessor = gltf_item(file.accessors, index, "accessor");
  const Elements::Format format{accessor.componentType, tinygltf::GetNumComponentsInType(accessor.type),
                                accessor.normalized};
  if (format.components < 1 || format.components > 4)
    throw Error(fmt::format("accessor {} does not hold vectors", index));
  if (accessor.count > limit) {
    throw Error(fmt::format("accessor {} has {} elements, and the limit is {}", index, accessor.count, limit));
  }

  std::vector<T> values;
  if (accessor.bufferView >= 0) {
    const Elements dense(file, accessor.bufferView, accessor.byteOffset, accessor.count, format);
    values.resize(accessor.count, zero);
    for (std::size_t i = 0; i < values.size(); ++i) dense.read(i, values[i]);
  }
  values.resize(accessor.count, zero);
  if (!accessor.sparse.isSparse) return values;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(std::max(sparse.count, 0));
  const Elements places(file, sparse.indices.bufferView, sparse.indices.byteOffset, count,
                        {sparse.indices.componentType});
  const Elements changes(file, sparse.values.bufferView, sparse.values.byteOffset, count, format);
  for (std::size_t i = 0; i < count; ++i) {
    const double place = places.number(i);
    const bool inside = place >= 0 && place < static_cast<double>(values.size());
    if (!inside) throw Error(fmt::format("sparse index {} is out of range in accessor {}", place, index));
    changes.read(i, values[static_cast<std::size_t>(place)]);
  }
  return values;
}

}  // namespace

std::span<const unsigned char> read_view(const tinygltf::Model& file, int view_index) {
  const tinygltf::BufferView& view = gltf_item(file.bufferViews, view_index, "buffer view");
  const std::vector<unsigned char>& buffer = gltf_item(file.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    throw Error(fmt::format("buffer view {} runs past the end of its buffer", view_index));
  }
  return std::span(buffer).subspan(view.byteOffset, view.byteLength);
}

std::vector<glm::vec4> read_vectors(const tinygltf::Model& file, int accessor) {
  return read_accessor(file, accessor, glm::vec4(0, 0, 0, 1), Model::max_vertices);
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& file, int accessor) {
  const int type = gltf_item(file.accessors, accessor, "accessor").componentType;
  if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE && type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
      type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    throw Error(fmt::format("accessor {} is used for indices, and does not hold unsigned integers", accessor));
  }
  return read_accessor(file, accessor, std::uint32_t{0}, Model::max_indices);
}

}  // namespace tw::detail
