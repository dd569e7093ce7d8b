// The route from a value to one of its parts, such as ".path[2].x".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tickwork/runtime/reflection.hpp>

namespace tw::detail {

/// What an optional or a variant holds, however deep. An empty one, or any other value, is returned as it is.
ValueView unwrapped(ValueView value);

/// What the part `index` of a struct, an array or a list adds to its path: ".x" or "[2]".
std::string step_to(const TypeDescription& whole, std::size_t index);

class FieldRoute {
 public:
  /// Where a route ends in one value.
  struct End {
    const TypeDescription* type;
    std::byte* value;                         ///< For a bit-field, its struct.
    const FieldDescription* field = nullptr;  ///< Null for an element, and for the whole.
    const ValueRange* range = nullptr;        ///< The innermost range that is declared along the route.
  };

  /// `steps` is what follows the name of `root` in a path. Throws unless some value of that type has such a part.
  FieldRoute(const TypeDescription& root, std::string_view steps);

  /// The whole path, starting with the name of the type.
  const std::string& path() const { return path_; }

  /// The last step, with no dot.
  const std::string& name() const { return name_; }

  bool may_end_in_a_number() const;
  bool ends_in_a_float() const;

  /// Returns nothing if this value lacks the part. The result is not unwrapped.
  std::optional<ValueView> follow(const void* root) const;

  /// Like `follow`, but unwraps the result. With `unshare`, shared lists along the route are copied, so that the end
  /// can be written.
  std::optional<End> locate(void* root, bool unshare) const;

 private:
  using Step = std::variant<std::string, std::size_t>;

  std::string_view take_field(std::string_view steps);
  std::string_view take_index(std::string_view steps);
  void add_end(const TypeDescription& type);

  const TypeDescription* root_;
  std::vector<Step> steps_;
  std::string path_;
  std::string name_;
  // The unwrapped types that the route may end in. Variants give more than one.
  std::vector<const TypeDescription*> ends_;
};

}  // namespace tw::detail
