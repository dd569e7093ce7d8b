#include <algorithm>
#include <functional>
#include <ostream>

#include <tickwork/runtime/detail/containers.hpp>
#include <tickwork/runtime/string.hpp>

namespace tw {

String::String(std::string_view text) {
  chars_.reserve(text.size());
  *this += text;
}

std::string String::str() const { return std::string(view()); }
void String::resize(std::size_t size, char letter) { chars_.resize(size, letter); }
void String::clear() { chars_.clear(); }

String& String::operator+=(std::string_view more) {
  const std::size_t start = size();
  const bool is_own_part = std::less_equal{}(chars_.begin(), more.data()) && std::less{}(more.data(), chars_.end());
  const List<char> kept = is_own_part ? chars_ : List<char>();
  chars_.resize(start + more.size());
  std::ranges::copy(more, chars_.edit().subspan(start).begin());
  return *this;
}

std::ostream& operator<<(std::ostream& out, const String& text) { return out << text.view(); }

namespace detail {

Contents Container<String>::read(const String& text) { return Container<List<char>>::read(ListAccess::chars(text)); }

void* Container<String>::reset(String& text, std::size_t size) {
  return Container<List<char>>::reset(ListAccess::chars(text), size);
}

void* Container<String>::edit(String& text) { return ListAccess::chars(text).edit().data(); }

}  // namespace detail
}  // namespace tw
