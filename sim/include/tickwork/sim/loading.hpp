// For a save that an older version of the game wrote. Fields are matched by name, so most changes need none of this.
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

/// Makes a value of today's type from what a file has. It applies wherever that type is: as a component, a resource,
/// an event, or a part of one. What it throws refuses the file.
class Conversion {
 public:
  /// `function` takes `(const Old&, New&)`, and is called once the fields that match by name have been loaded.
  ///
  /// If Old is a struct, it is called for a file whose New has each of Old's fields with its type, provided that one of
  /// them is gone from today's New or has another type or range there. Otherwise it is called for a file whose New has
  /// the form of Old, and not today's. The bytes of a resource that saved itself have that of `std::vector<std::byte>`.
  template <class F, class = decltype(std::function{std::declval<F>()})>
  Conversion(F function) : Conversion(std::function{std::move(function)}, false) {}

  /// For a file that does not know New's fields, as none of format 1 does. Old is the whole struct as it was, and the
  /// function is called if the file's values have its size.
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

struct LoadOptions {
  std::vector<Conversion> conversions{};

  /// The names of components and resources to leave out. A file with another that the program lacks is refused.
  std::vector<std::string> drop{};
};

/// How a save differed from the program. A type stands by its name, and a field as "Unit.stats.luck".
struct LoadReport {
  std::vector<std::string> defaulted;  ///< Fields and resources that the file lacked.
  std::vector<std::string> dropped;    ///< Fields, components, resources and unread events that the program lacks.
  std::vector<std::string> converted;  ///< Where a conversion was used.
};

}  // namespace tw
