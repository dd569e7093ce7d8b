// Builds the description of a type. The templates only collect what the type is made of, and compiled code does the
// rest.
#pragma once

#include <atomic>
#include <chrono>
#include <span>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/containers.hpp>
#include <tickwork/runtime/detail/enumerators.hpp>
#include <tickwork/runtime/detail/glm.hpp>
#include <tickwork/runtime/detail/padding.hpp>
#include <tickwork/runtime/detail/type_name.hpp>
#include <tickwork/runtime/fields.hpp>

namespace tw {
struct Entity;
}

namespace tw::detail {

template <class T>
concept DeclaresInside = requires(const T& object, Fields& fields) { object.describe_fields(fields); };

template <class T>
concept DeclaresOutside = requires(const T& object, Fields& fields) { describe_fields(fields, object); };

template <class Owner>
Owner* owner_of(void (Owner::*)(Fields&) const);

/// An inherited `describe_fields` does not cover the members that the derived class adds.
template <class T>
concept InheritsDeclaration = !std::is_same_v<decltype(owner_of(&T::describe_fields)), T*>;

template <class T>
inline constexpr bool is_pair = false;
template <class First, class Second>
inline constexpr bool is_pair<std::pair<First, Second>> = true;

template <class... Enclosing, class... Types>
constexpr bool can_store_all(TypeList<Types...>) {
  return (can_store<Types, Enclosing...>() && ...);
}

/// A `std::vector` claims to be assignable even if its elements are not.
template <class T>
constexpr bool can_assign_elements() {
  if constexpr (Container<T>::kind == TypeKind::list) {
    return std::is_copy_assignable_v<typename T::value_type> && std::is_copy_constructible_v<typename T::value_type>;
  }
  return true;
}

/// `Enclosing` are the types whose check is in progress. They end the recursion for a type that holds a list of itself.
template <class T, class... Enclosing>
constexpr bool can_store() {
  if constexpr (std::is_trivially_copyable_v<T> || (std::is_same_v<T, Enclosing> || ...)) {
    return true;
  } else if constexpr (IsContainer<T>) {
    return can_store_all<Enclosing...>(typename Container<T>::Holds{}) && can_assign_elements<T>();
  } else if constexpr (!std::is_default_constructible_v<T> || !std::is_copy_assignable_v<T> ||
                       !std::is_copy_constructible_v<T> || std::is_polymorphic_v<T> || std::is_empty_v<T>) {
    return false;
  } else if constexpr (is_pair<T>) {
    return can_store_all<Enclosing...>(TypeList<typename T::first_type, typename T::second_type>{});
  } else if constexpr (HasNamedFields<T>) {
    return can_store_all<T, Enclosing...>(FieldTypes<T>{});
  } else {
    return (DeclaresInside<T> && !InheritsDeclaration<T>) || DeclaresOutside<T>;
  }
}

using Describe = const TypeDescription& (*)();

/// What is known about the members of a struct. `declare` is called on zeroed memory of the struct's size.
struct StructParts {
  std::span<const char* const> field_texts{};
  std::span<const Describe> field_types{};
  const void* phantom = nullptr;                   ///< Null if its fields were not found.
  std::span<const void* const> field_addresses{};  ///< Addresses within `phantom`.
  void (*declare)(const void* object, Fields& fields) = nullptr;
  bool declaration_is_inherited = false;
  void (*clear_padding)(std::byte*) = nullptr;  ///< Null if it is not plain.
  std::size_t alignment = 1;
};

/// Describes a struct, as opaque if its fields were neither found nor declared. Throws if a declaration is wrong.
void describe_struct(TypeDescription& type, const StructParts& parts);

/// Describes a GLM vector or quaternion, whose fields are called x, y, z and w.
void describe_vector(TypeDescription& type, const TypeDescription& number, std::size_t count, std::size_t x_offset);

template <class T, class Types = FieldTypes<T>, class Indices = std::make_index_sequence<count_fields<T>()>>
struct NamedFields;

template <class T, class... Types, std::size_t... I>
struct NamedFields<T, TypeList<Types...>, std::index_sequence<I...>> {
  static constexpr std::array<const char*, sizeof...(I)> texts{field_text<T, I>...};
  static constexpr std::array<Describe, sizeof...(I)> types{&description_of<Types>...};
};

template <class T>
void declare(const void* object, Fields& fields) {
  const T& typed = *static_cast<const T*>(object);
  if constexpr (DeclaresInside<T>) {
    typed.describe_fields(fields);
  } else if constexpr (DeclaresOutside<T>) {
    describe_fields(fields, typed);
  } else {
    fields("first", typed.first)("second", typed.second);
  }
}

template <class T>
constexpr StructParts struct_parts() {
  StructParts parts{.declaration_is_inherited = InheritsDeclaration<T>, .alignment = alignof(T)};
  if constexpr (std::is_trivially_copyable_v<T>) parts.clear_padding = &clear_padding<T>;
  if constexpr (DeclaresInside<T> || DeclaresOutside<T> || is_pair<T>) parts.declare = &declare<T>;
  if constexpr (HasNamedFields<T>) {
    parts.field_texts = NamedFields<T>::texts;
    parts.field_types = NamedFields<T>::types;
    parts.phantom = &phantom<T>;
    parts.field_addresses = phantom_fields<T>;
  }
  return parts;
}

// GLM's types, and those that derive from one and add nothing.
template <glm::length_t Length, class Number, glm::qualifier Q>
glm::vec<Length, Number, Q> glm_base(const glm::vec<Length, Number, Q>*);
template <class Number, glm::qualifier Q>
glm::qua<Number, Q> glm_base(const glm::qua<Number, Q>*);
template <glm::length_t Columns, glm::length_t Rows, class Number, glm::qualifier Q>
glm::mat<Columns, Rows, Number, Q> glm_base(const glm::mat<Columns, Rows, Number, Q>*);

template <class T>
using GlmBaseOf = decltype(detail::glm_base(static_cast<const T*>(nullptr)));

template <class T>
concept IsGlm = std::is_class_v<T> && sizeof(GlmBaseOf<T>) == size_of<T> && !DeclaresInside<T> && !DeclaresOutside<T>;

template <class T>
void describe_glm(TypeDescription& type) {
  if constexpr (requires { typename T::col_type; }) {
    type.kind = TypeKind::array;
    type.element = &description_of<typename T::col_type>();
    type.count = sizeof(T) / sizeof(typename T::col_type);
  } else {
    describe_vector(type, description_of<typename T::value_type>(), T::length(), offsetof(T, x));
  }
}

template <class T, class... Held>
void describe_container(TypeDescription& type, TypeList<Held...>) {
  type.kind = Container<T>::kind;
  if constexpr (Container<T>::kind == TypeKind::variant) {
    type.alternatives = {&description_of<std::remove_cv_t<Held>>()...};
  } else {
    type.element = (&description_of<std::remove_cv_t<Held>>(), ...);
  }
  if constexpr (Container<T>::kind == TypeKind::array) {
    type.count = Container<T>::count;
  } else {
    type.traits.container = &container_access<T>;
  }
}

/// The kind of an arithmetic type, or `opaque` if T is not a number type that every platform has.
template <class T>
constexpr TypeKind number_kind() {
  if (std::is_same_v<T, bool>) return TypeKind::boolean;
  if (std::is_same_v<T, float> || std::is_same_v<T, double>) return TypeKind::floating_point;
  if (std::is_same_v<T, std::byte>) return TypeKind::unsigned_integer;
  if (!std::is_integral_v<T> || sizeof(T) > 8) return TypeKind::opaque;  // NOLINT(bugprone-sizeof-expression)
  return std::is_signed_v<T> || std::is_same_v<T, char> ? TypeKind::signed_integer : TypeKind::unsigned_integer;
}

template <class T>
concept IsEnum = std::is_enum_v<T> && sizeof(T) <= 8;

template <class Enum>
void describe_enum(TypeDescription& type) {
  using Underlying = std::underlying_type_t<Enum>;
  type.kind = TypeKind::enumeration;
  type.traits.combines = requires(Enum value) { operator|(value, value); };
  if constexpr (std::is_same_v<Underlying, bool>) {
    type.kind = TypeKind::boolean;
  } else {
    constexpr bool is_signed = number_kind<Underlying>() == TypeKind::signed_integer;
    using Number = std::conditional_t<is_signed, std::make_signed_t<Underlying>, std::make_unsigned_t<Underlying>>;
    type.element = &description_of<Number>();
    constexpr const char* text = enumerator_text<Enum>(typename CandidatesOf<Number>::Values{});
    read_enumerators(type, text, enum_candidates<Number>);
  }
}

template <class T>
concept IsDuration = std::is_same_v<T, std::chrono::duration<typename T::rep, typename T::period>> &&
                     number_kind<typename T::rep>() != TypeKind::opaque;

template <class T>
void construct_default(void* at) {
  ::new (at) T();
}

template <class T>
TICKWORK_COLD void fill_description(TypeDescription& type) {
  type.size = size_of<T>;
  type.traits.plain = std::is_trivially_copyable_v<T>;
  if constexpr (!can_store<T>()) {
    return;
  } else if constexpr (number_kind<T>() != TypeKind::opaque) {
    type.kind = number_kind<T>();
  } else if constexpr (IsEnum<T>) {
    describe_enum<T>(type);
  } else if constexpr (std::is_same_v<T, Entity>) {
    type.kind = TypeKind::entity;
  } else if constexpr (std::is_empty_v<T>) {
    type.kind = TypeKind::structure;
  } else if constexpr (IsDuration<T>) {
    type.kind = TypeKind::duration;
    type.element = &description_of<typename T::rep>();
    type.period_numerator = T::period::num;
    type.period_denominator = T::period::den;
  } else if constexpr (IsContainer<T>) {
    describe_container<T>(type, typename Container<T>::Holds{});
  } else if constexpr (IsGlm<T>) {
    describe_glm<GlmBaseOf<T>>(type);
  } else {
    static constexpr StructParts parts = struct_parts<T>();
    describe_struct(type, parts);
    type.traits.declared = DeclaresInside<T> || DeclaresOutside<T>;
  }
  if constexpr (can_store<T>() && !std::is_array_v<T>) {
    if constexpr (has_default<T>()) type.traits.construct = &construct_default<T>;
  }
}

/// Holds one type's description, which is built on first use. Any thread.
struct DescriptionSlot {
  const TypeDescription& get(const NameParts& name, void (*fill)(TypeDescription&));

  std::atomic<const TypeDescription*> complete{nullptr};
  TypeDescription* in_progress = nullptr;
};

template <class T>
const TypeDescription& description_of() {
  static constinit DescriptionSlot slot;
  return slot.get(name_parts<T>, &fill_description<T>);
}

// The library instantiates the descriptions of common types, so that each file of an app need not compile them.
#define TICKWORK_DESCRIPTION(...) template const TypeDescription& description_of<__VA_ARGS__>()

extern TICKWORK_DESCRIPTION(bool);
extern TICKWORK_DESCRIPTION(int);
extern TICKWORK_DESCRIPTION(unsigned);
extern TICKWORK_DESCRIPTION(std::uint8_t);
extern TICKWORK_DESCRIPTION(std::int64_t);
extern TICKWORK_DESCRIPTION(float);
extern TICKWORK_DESCRIPTION(double);
extern TICKWORK_DESCRIPTION(glm::vec2);
extern TICKWORK_DESCRIPTION(glm::vec3);
extern TICKWORK_DESCRIPTION(std::chrono::nanoseconds);
extern TICKWORK_DESCRIPTION(String);

}  // namespace tw::detail
