// Migration of saves that an older version of the game wrote. Fields are matched by name, so most changes need none of
// this.
//
//   struct OldUnit { float health; };  // the fields that have changed, as the file has them
//
//   const tw::LoadReport report = sim.load("slot-1.tw", {
//       .conversions = {[](const OldUnit& old, Unit& unit) { unit.health = int(old.health * 100); }},
//       .drop = {"Poison"}});
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw {

namespace detail {
class MigrationPlanner;
}

/// Converts a value in a file to the program's current type. It applies wherever that type occurs: as a component, a
/// resource, an event, or a part of one. If the conversion throws, the file is refused.
class Conversion {
 public:
  /// `function` takes `(const Old&, New&)`, and is called once the fields that match by name have been loaded.
  ///
  /// If Old is a struct, the function is called for a file whose New has every field of Old with the same type,
  /// provided that at least one of those fields is gone from the current New or has a different type or range there. If
  /// Old is not a struct, the function is called for a file whose New has the form of Old and not that of the current
  /// New. A resource that was written by its own `save` has the form of `std::vector<std::byte>`.
  template <class F, class = decltype(std::function{std::declval<F>()})>
  Conversion(F function) : Conversion(std::function{std::move(function)}, false) {}

  /// Makes a conversion for a file that does not describe New's fields, which includes every file of format 1. Old is
  /// the whole struct as it was, and the function is called if the file's values have the size of Old.
  template <class F>
  static Conversion from_bytes(F function) {
    return {std::function{std::move(function)}, true};
  }

 private:
  friend detail::MigrationPlanner;

  template <class Result, class... Parameters>
  Conversion(const std::function<Result(Parameters...)>&, bool) {
    static_assert(sizeof(Result*) == 0, "A conversion takes `const Old&` and `New&`, and returns nothing.");
  }

  template <class Old, class New>
    requires(!std::is_const_v<New>)
  Conversion(std::function<void(Old, New&)> function, bool from_bytes)
      : old_(detail::type_id<Old>),
        new_(detail::type_id<New>),
        from_bytes_(from_bytes),
        run_([function = std::move(function)](const void* old, void* value) {
          function(*static_cast<const std::remove_cvref_t<Old>*>(old), *static_cast<New*>(value));
        }) {
    static_assert(detail::Storable<std::remove_cvref_t<Old>>, "A conversion's Old must be made of " TICKWORK_STORABLE);
  }

  detail::TypeId old_;
  detail::TypeId new_;
  bool from_bytes_ = false;
  std::function<void(const void*, void*)> run_;
};

/// How `Simulation::load` treats what it cannot match by name.
struct LoadOptions {
  std::vector<Conversion> conversions{};

  /// The names of components and resources to leave out. A file is refused if it has any other component or resource
  /// that the program lacks.
  std::vector<std::string> drop{};
};

/// How a save differed from the program. A type is listed by its name, and a field by its path, such as
/// "Unit.stats.luck".
struct LoadReport {
  std::vector<std::string> defaulted;  ///< Fields and resources that the file lacked.
  std::vector<std::string> dropped;    ///< Fields, components, resources and unread events that the program lacks.
  std::vector<std::string> converted;  ///< Types and fields for which a conversion was used.
};

}  // namespace tw
