#pragma once

#include <compare>
#include <iosfwd>
#include <string>
#include <string_view>

#include <tickwork/runtime/list.hpp>

namespace tw {

/// Text of any length, for a component, a resource or a message. Copies share their bytes, as copies of a `List` do.
/// The bytes are stored as given, in any encoding, with no terminating zero.
class String {
 public:
  String() = default;
  String(std::string_view text);
  String(const char* text) : String(std::string_view(text)) {}
  String(const std::string& text) : String(std::string_view(text)) {}

  /// The view is valid until the text changes.
  std::string_view view() const { return {chars_.data(), chars_.size()}; }
  operator std::string_view() const { return view(); }
  std::string str() const;

  std::size_t size() const { return chars_.size(); }
  bool empty() const { return chars_.empty(); }

  String& operator+=(std::string_view more);
  String& operator+=(char letter) { return *this += std::string_view(&letter, 1); }

  /// Truncates the text to `size` bytes, or pads it with `letter`.
  void resize(std::size_t size, char letter = ' ');
  void clear();

  bool operator==(const String& other) const { return view() == other.view(); }
  std::strong_ordering operator<=>(const String& other) const { return view() <=> other.view(); }

  /// Compares with any other string type, without copying it.
  template <std::convertible_to<std::string_view> Other>
  bool operator==(const Other& other) const {
    return view() == std::string_view(other);
  }

  friend std::ostream& operator<<(std::ostream& out, const String& text);

 private:
  friend detail::ListAccess;

  List<char> chars_;
};

}  // namespace tw
