#include "inspect/stored_values.hpp"

#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/sim.hpp>

#include "values/encoding.hpp"
#include "values/limits.hpp"

namespace inspect {
namespace {

using tw::TypeDescription;
using tw::TypeKind;
using tw::detail::Bytes;
using tw::detail::Contents;
using tw::detail::FrameReader;

/// The in-memory form of a list, a text, an optional or a variant.
struct ContainerHeader {
  const std::byte* first;
  std::uint32_t count;
  std::uint32_t alternative;
};

constexpr tw::detail::ContainerAccess header_access{.read = [](const void* object) {
  ContainerHeader header{};
  std::memcpy(&header, object, sizeof header);
  return Contents{header.first, header.count, header.alternative};
}};

/// Format 1 describes no type, but those that are built in have not changed.
template <class... Types>
const TypeDescription* find_among(const TypeDescription& stored) {
  for (const TypeDescription* known : {&tw::describe<Types>()...}) {
    if (known->name == stored.name && known->size == stored.size) return known;
  }
  return nullptr;
}

const TypeDescription* built_in_type(const TypeDescription& stored) {
  return find_among<tw::Position, tw::Rotation, tw::Scale, tw::Color, tw::Sphere, tw::Box, tw::Mesh, tw::Parent,
                    tw::Circle, tw::Rectangle, tw::Sprite, tw::Text, tw::Layer, tw::Lifetime, tw::Input,
                    tw::ButtonEvent, tw::MouseEvent, tw::WheelEvent, tw::AxisEvent, tw::PickEvent>(stored);
}

void require_shallow(const FrameReader& in, int depth) {
  if (depth > tw::detail::max_value_depth) in.refuse_as_damaged("its values lie too deep within each other");
}

/// Memory grows only as bytes are read, so no count in the file is trusted.
class Unpacker {
 public:
  Unpacker(FrameReader& in, std::span<const std::byte> bytes, std::vector<Bytes>& buffers)
      : in_(in), rest_(bytes), buffers_(buffers) {}

  bool at_end() const { return rest_.empty(); }

  /// Adds a buffer of that many values.
  const std::byte* unpack_all(const TypeDescription& type, std::size_t count, int depth) {
    constexpr std::size_t overhead = 48;  // The bookkeeping of one buffer and its allocation.
    Bytes values;
    for (std::size_t i = 0; i < count; ++i) unpack(type, values, depth + 1);
    in_.claim(overhead + values.size());
    return buffers_.emplace_back(std::move(values)).data();
  }

 private:
  std::span<const std::byte> take(std::size_t size) {
    if (size > rest_.size()) in_.refuse_as_damaged("it has part of a value");
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  template <class Number>
  Number take() {
    Number number{};
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

  void unpack(const TypeDescription& type, Bytes& out, int depth) {
    require_shallow(in_, depth);
    if (type.traits.container) {
      const ContainerHeader header = unpack_container(type, depth);
      std::ranges::copy(std::as_bytes(std::span(&header, 1)), std::back_inserter(out));
    } else if (!type.fields.empty()) {
      for (const tw::FieldDescription& field : type.fields) unpack(*field.type, out, depth + 1);
    } else if (type.count > 0) {
      for (std::size_t i = 0; i < type.count; ++i) unpack(*type.element, out, depth + 1);
    } else {
      const std::span bytes = take(type.size);
      if (type.kind == TypeKind::boolean && bytes[0] > std::byte{1})
        in_.refuse_as_damaged("a bool is neither true nor false");
      out.insert(out.end(), bytes.begin(), bytes.end());
    }
  }

  ContainerHeader unpack_container(const TypeDescription& type, int depth) {
    if (type.kind == TypeKind::variant) {
      const auto index = take<std::uint16_t>();
      if (index >= type.alternatives.size()) in_.refuse_as_damaged("a variant has no such alternative");
      return {unpack_all(*type.alternatives[index], 1, depth), 1, index};
    }
    const std::uint32_t count = type.kind == TypeKind::optional ? take<std::uint8_t>() : take<std::uint32_t>();
    if (type.kind == TypeKind::optional && count > 1) in_.refuse_as_damaged("an optional holds more than one value");
    return {count == 0 ? nullptr : unpack_all(*type.element, count, depth), count, 0};
  }

  FrameReader& in_;
  std::span<const std::byte> rest_;
  std::vector<Bytes>& buffers_;
};

}  // namespace

StoredValues ValueDecoder::decode(const TypeDescription& stored, std::span<const std::byte> bytes, std::size_t count) {
  StoredValues values;
  values.size_ = count;
  values.layouts_ = layouts_;
  values.type_ = in_.version() < 2 && stored.kind == TypeKind::opaque ? built_in_type(stored) : nullptr;
  if (values.type_ && bytes.size() == count * stored.size) {
    in_.claim(bytes.size());
    Bytes& copy = values.buffers_.emplace_back(bytes.begin(), bytes.end());
    for (std::size_t i = 0; i < count; ++i) tw::detail::repair_copied_bytes(*values.type_, &copy[i * stored.size]);
    return values;
  }

  values.type_ = &layout_of(stored);
  const Bytes zeros(tw::detail::is_empty_struct(stored) ? count : 0);  // A file need not hold these.
  Unpacker unpacker(in_, zeros.empty() ? bytes : zeros, values.buffers_);
  unpacker.unpack_all(*values.type_, count, 0);
  if (!unpacker.at_end()) in_.refuse_as_damaged("a type has more bytes than its values take");
  return values;
}

/// A type may hold a list of itself, so what a container holds is laid out after the container.
const TypeDescription& ValueDecoder::layout_of(const TypeDescription& stored) {
  const TypeDescription& layout = lay_out(stored, 0);
  while (!containers_.empty()) {
    TypeDescription& container = *containers_.back();
    containers_.pop_back();
    if (container.element) container.element = &lay_out(*container.element, 0);
    for (const TypeDescription*& alternative : container.alternatives) alternative = &lay_out(*alternative, 0);
  }
  return layout;
}

const TypeDescription& ValueDecoder::lay_out(const TypeDescription& stored, int depth) {
  if (const auto known = by_stored_.find(&stored); known != by_stored_.end()) return *known->second;
  require_shallow(in_, depth);
  in_.claim(sizeof stored + stored.fields.size() * sizeof(tw::FieldDescription));
  TypeDescription& layout = layouts_->emplace_back(stored);
  layout.traits.has_gaps = stored.kind >= TypeKind::structure;  // So that it is compared part by part.
  if (stored.kind > TypeKind::array) {
    layout.size = sizeof(ContainerHeader);
    layout.traits.container = &header_access;
    containers_.push_back(&layout);
  } else if (stored.element) {
    layout.element = &lay_out(*stored.element, depth + 1);
    if (stored.kind == TypeKind::array) layout.size = stored.count == 0 ? 1 : stored.count * layout.element->size;
  } else if (stored.kind == TypeKind::structure) {
    layout.size = stored.fields.empty() ? 1 : 0;
    for (tw::FieldDescription& field : layout.fields) {
      field = {field.name, &lay_out(*field.type, depth + 1), layout.size};
      layout.size += field.type->size;
    }
  }
  return *by_stored_.emplace(&stored, &layout).first->second;
}

}  // namespace inspect
