#pragma once

#include <optional>
#include <ostream>
#include <string>

#include <tickwork/runtime/reflection.hpp>

namespace inspect {

/// Prints what differs, as "where: a -> b", and counts the lines.
class ValueDiff {
 public:
  static constexpr const char* absent = "(absent)";

  explicit ValueDiff(std::ostream& out) : out_(out) {}

  std::size_t count() const { return count_; }

  void compare_text(std::string_view where, std::string_view a, std::string_view b);

  /// Recurses to the fields that differ. It matches fields by name, so the two values may have different versions of a
  /// type. Each line starts with `owner` and the type's name.
  void compare(std::string_view owner, std::optional<tw::ValueView> a, std::optional<tw::ValueView> b);

 private:
  void compare_here(std::optional<tw::ValueView> a, std::optional<tw::ValueView> b);
  void compare_part(const std::string& step, std::optional<tw::ValueView> a, std::optional<tw::ValueView> b);
  void compare_fields(tw::ValueView a, tw::ValueView b);
  void compare_elements(tw::ValueView a, tw::ValueView b);

  std::ostream& out_;
  std::size_t count_ = 0;
  std::string_view owner_;
  std::string path_;
};

}  // namespace inspect
