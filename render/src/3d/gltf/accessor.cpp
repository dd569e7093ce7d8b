#include "3d/gltf/accessor.hpp"

#include <cstring>
#include <limits>
#include <span>

#include <tickwork/render/model.hpp>

namespace tw::detail::gltf {
namespace {

// glTF names component types by OpenGL's numbers.
constexpr std::size_t unsigned_byte = 5121;
constexpr std::size_t unsigned_short = 5123;
constexpr std::size_t unsigned_int = 5125;

struct Format {
  std::size_t component_type;
  std::size_t width = 1;
  bool normalized = false;
};

template <class Stored, class T>
void convert(std::string_view bytes, std::size_t stride, Format format, std::span<T> out) {
  const std::size_t count = out.size() / format.width;
  const std::size_t size = sizeof(Stored) * format.width;
  if (stride == 0) stride = size;
  if (count > 0 && (size > bytes.size() || count - 1 > (bytes.size() - size) / stride))
    throw Error("an accessor runs past the end of its buffer view");
  for (std::size_t i = 0; i < out.size(); ++i) {
    Stored value{};
    std::memcpy(&value, &bytes[i / format.width * stride + i % format.width * sizeof(Stored)], sizeof(Stored));
    double number = value;  // NOLINT(bugprone-signed-char-misuse): a signed byte is a number here
    if (std::is_integral_v<Stored> && format.normalized)
      number = std::max(number / std::numeric_limits<Stored>::max(), -1.0);
    out[i] = static_cast<T>(number);
  }
}

/// Fills `out` from the buffer view and the offset that `source` names.
template <class T>
void read_numbers(Document& document, const Json& source, Format format, std::span<T> out) {
  const std::size_t view = integer_at(source, "bufferView");
  std::string_view bytes = document.view(view);
  bytes.remove_prefix(std::min(optional_integer(source, "byteOffset").value_or(0), bytes.size()));
  const std::size_t stride =
      optional_integer(document.item("bufferViews", view, "buffer view"), "byteStride").value_or(0);
  switch (format.component_type) {
    case 5120:
      return convert<std::int8_t>(bytes, stride, format, out);
    case unsigned_byte:
      return convert<std::uint8_t>(bytes, stride, format, out);
    case 5122:
      return convert<std::int16_t>(bytes, stride, format, out);
    case unsigned_short:
      return convert<std::uint16_t>(bytes, stride, format, out);
    case unsigned_int:
      return convert<std::uint32_t>(bytes, stride, format, out);
    case 5126:
      return convert<float>(bytes, stride, format, out);
    default:
      throw Error(fmt::format("component type {} is not glTF's", format.component_type));
  }
}

Format index_format(const Json& source) {
  const std::size_t type = integer_at(source, "componentType");
  if (type == unsigned_byte || type == unsigned_short || type == unsigned_int) return {type};
  throw Error("an accessor is used for indices, and does not hold unsigned integers");
}

template <class T>
void apply_sparse(Document& document, const Json& sparse, Format format, std::vector<T>& numbers) {
  const std::size_t elements = numbers.size() / format.width;
  const std::size_t count = integer_at(sparse, "count");
  if (count > elements) throw Error(fmt::format("a sparse accessor changes {} of its {} elements", count, elements));
  std::vector<std::uint32_t> places(count);
  std::vector<T> changes(count * format.width);
  read_numbers<std::uint32_t>(document, member(sparse, "indices"), index_format(member(sparse, "indices")), places);
  read_numbers<T>(document, member(sparse, "values"), format, changes);
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= elements) throw Error(fmt::format("sparse index {} is out of range in an accessor", places[i]));
    std::copy_n(&changes[i * format.width], format.width, &numbers[places[i] * format.width]);
  }
}

template <class T>
std::vector<T> read_accessor(Document& document, std::size_t index, Format format, std::size_t limit) {
  const Json& accessor = document.item("accessors", index, "accessor");
  const std::size_t count = integer_at(accessor, "count");
  if (count > limit) throw Error(fmt::format("accessor {} has {} elements, and the limit is {}", index, count, limit));
  std::vector<T> numbers(count * format.width);
  if (accessor.contains("bufferView")) read_numbers<T>(document, accessor, format, numbers);
  if (accessor.contains("sparse")) apply_sparse(document, member(accessor, "sparse"), format, numbers);
  return numbers;
}

std::size_t width_of(const std::string& type) {
  if (type == "SCALAR") return 1;
  if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
  if (type == "MAT4") return 16;
  throw Error(fmt::format("an accessor of type '{}' holds neither vectors nor 4x4 matrices", type));
}

}  // namespace

Array read_array(Document& document, std::size_t accessor) {
  const Json& entry = document.item("accessors", accessor, "accessor");
  const Format format{integer_at(entry, "componentType"), width_of(value_or<std::string>(entry, "type", "")),
                      value_or(entry, "normalized", false)};
  const std::size_t limit = format.width > 4 ? Model::max_joints : Model::max_vertices;
  return {read_accessor<float>(document, accessor, format, limit), format.width};
}

std::vector<std::uint32_t> read_indices(Document& document, std::size_t accessor) {
  const Format format = index_format(document.item("accessors", accessor, "accessor"));
  return read_accessor<std::uint32_t>(document, accessor, format, Model::max_indices);
}

}  // namespace tw::detail::gltf
