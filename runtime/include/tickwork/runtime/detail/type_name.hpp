// Gives a type the same name under every compiler. They differ in how they spell numbers and local types, and in which
// template arguments they leave out, so a name is put together from its parts.
#pragma once

#include <array>
#include <span>
#include <string>
#include <type_traits>

#include <tickwork/runtime/detail/spelling.hpp>

namespace tw::detail {

struct NameParts {
  enum class Form { spelled, given, value };

  Form form;
  std::string_view text;
  /// If not empty, these replace the template arguments that end `text`.
  std::span<const NameParts* const> arguments{};
};

std::string to_name(const NameParts& parts);

template <class T>
concept HasStableName = requires { std::string_view(T::stable_name); };

template <class T>
struct NameOf;

template <auto Value>
struct NameOfValue {
  static constexpr auto widened = [] {
    using T = decltype(Value);
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, char>) {
      return Value + 0;  // Clang would spell a small one as a character.
    } else {
      return Value;
    }
  }();
  static constexpr NameParts parts{NameParts::Form::value, text_with<widened>()};
};

template <class T, class... Arguments>
struct NameOfInstance {
  static constexpr std::array<const NameParts*, sizeof...(Arguments)> arguments{&Arguments::parts...};
  static constexpr NameParts parts{NameParts::Form::spelled, spelling_of<T>(), arguments};
};

template <class T>
constexpr NameParts own_name() {
  if constexpr (HasStableName<T>) {
    return {NameParts::Form::given, T::stable_name};
  } else {
    return {NameParts::Form::spelled, spelling_of<T>()};
  }
}

/// This never looks inside a template instance, because one that is only used as an argument need not compile.
template <class T>
struct NameOf {
  static constexpr NameParts parts = own_name<T>();
};
template <template <class...> class Template, class... Types>
struct NameOf<Template<Types...>> : NameOfInstance<Template<Types...>, NameOf<Types>...> {};
template <template <auto...> class Template, auto First, auto... Values>
struct NameOf<Template<First, Values...>>
    : NameOfInstance<Template<First, Values...>, NameOfValue<First>, NameOfValue<Values>...> {};
template <template <class, auto> class Template, class T, auto Value>
struct NameOf<Template<T, Value>> : NameOfInstance<Template<T, Value>, NameOf<T>, NameOfValue<Value>> {};
template <class T>
struct NameOf<std::vector<T>> : NameOfInstance<std::vector<T>, NameOf<T>> {};
template <>
struct NameOf<std::string> {
  static constexpr NameParts parts{NameParts::Form::given, "std::string"};
};

template <class T>
inline constexpr NameParts name_parts = HasStableName<T> ? own_name<T>() : NameOf<T>::parts;

/// `Score<long>` and `Score<long long>` get the same name, unless a program has both. To detect that, each type with a
/// `long` in its name registers itself as the program starts.
bool register_long_name(const NameParts& parts);

template <class T>
inline const bool long_name_registered = register_long_name(name_parts<T>);

}  // namespace tw::detail
