// The way from a value to one of its parts, such as ".path[2].x".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tickwork/runtime/reflection.hpp>

namespace tw::detail {

/// What an optional or a variant holds, however deep. An empty one, and any other value, is itself.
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
    const ValueRange* range = nullptr;        ///< The nearest that is declared on the way.
  };

  /// `steps` is what follows the name of `root` in a path. Throws unless some value of that type has such a part.
  FieldRoute(const TypeDescription& root, std::string_view steps);

  /// From the name of the type on.
  const std::string& path() const { return path_; }

  /// The last step, with no dot.
  const std::string& name() const { return name_; }

  bool may_end_in_a_number() const;
  bool ends_in_a_float() const;

  /// None if this value lacks the part. The result is not unwrapped.
  std::optional<ValueView> follow(const void* root) const;

  /// The same, unwrapped. With `unshare` the lists on the way become the value's own, so that the end can be written.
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
  std::vector<const TypeDescription*> ends_;  // What it may end in, unwrapped. Variants give more than one.
};

}  // namespace tw::detail
