// How a query calls the function that it is given, and what it checks of that function.
#pragma once

#include <functional>
#include <tuple>

#include <tickwork/sim/detail/kernel.hpp>

// Marks an overload that is chosen only to warn, at the line of the call.
#define TICKWORK_COPY_WARNING                                                                             \
  [[deprecated(                                                                                           \
      "this function gets a copy of a component, so a change to it is lost: take `T&` or `const T&`, in " \
      "the order of the query's terms")]]

namespace tw::detail {

/// The parameter that a query's `T`, `const T`, `T*`, `Out<T>`, `Entity` or filter stands for.
template <class T>
using ParameterFor = std::conditional_t<std::is_same_v<T, Entity> || std::is_pointer_v<T>, T, T&>;

template <class T>
inline constexpr bool is_filter = false;
template <class T>
inline constexpr bool is_filter<With<T>> = true;
template <class T>
inline constexpr bool is_filter<Without<T>> = true;

template <class Argument>
auto tie_unless_filter([[maybe_unused]] Argument& argument) {
  if constexpr (is_filter<Argument>) {
    return std::tuple<>();
  } else {
    return std::tie(argument);
  }
}

/// Calls `function` with the arguments that are not filters.
template <class F>
struct Unfiltered {
  F& function;

  TICKWORK_GLUE void operator()(auto&&... arguments) const {
    if constexpr ((is_filter<std::remove_cvref_t<decltype(arguments)>> || ...)) {
      std::apply(function, std::tuple_cat(tie_unless_filter(arguments)...));
    } else {
      function(arguments...);
    }
  }
};

template <class F>
  requires std::is_class_v<F>
inline constexpr bool captures_no_pointer<Unfiltered<const F>> = captures_no_pointer<F>;

/// What a query of these terms hands to its function, as a tuple of references.
template <class... Terms>
using ArgumentsOf = decltype(std::tuple_cat(
    tie_unless_filter(std::declval<std::conditional_t<std::is_same_v<Terms, Entity>, const Entity, Terms>&>())...));

template <class F, class Arguments>
inline constexpr bool accepts = false;
template <class F, class... Arguments>
inline constexpr bool accepts<F, std::tuple<Arguments...>> = std::is_invocable_v<F&, Arguments...>;

/// Whether a parameter gets a copy where it could have had the component: it is taken by value although it may be
/// written, or it is converted to the type of another term, as a Position is to a Scale.
template <class Parameter, class Argument, class... All>
constexpr bool is_copied() {
  using Taken = std::remove_cvref_t<Parameter>;
  using Given = std::remove_reference_t<Argument>;
  if constexpr (std::is_pointer_v<Given> || !std::is_void_v<typename OutOf<Given>::Type> || std::is_empty_v<Given>) {
    return false;
  } else {
    const bool converted = !std::is_same_v<const Taken, const Given> && !std::is_base_of_v<Taken, Given> &&
                           (std::is_same_v<Taken, std::remove_cvref_t<All>> || ...);
    return converted || (!std::is_reference_v<Parameter> && !std::is_const_v<Given>);
  }
}

template <class Signature, class Arguments>
inline constexpr bool takes_a_copy = false;
template <class Result, class... Parameters, class... Arguments>
  requires(sizeof...(Parameters) == sizeof...(Arguments))
inline constexpr bool takes_a_copy<std::function<Result(Parameters...)>, std::tuple<Arguments...>> =
    (is_copied<Parameters, Arguments, Arguments...>() || ...);

/// A generic lambda has no single signature, so it is not checked.
template <class F, class Arguments>
concept TakesACopy = takes_a_copy<decltype(std::function{std::declval<F>()}), Arguments> && accepts<F, Arguments>;

}  // namespace tw::detail
