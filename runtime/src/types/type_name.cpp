#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include <tickwork/runtime/detail/type_name.hpp>

#include "types/string_literals.hpp"
#include "types/words.hpp"

namespace tw::detail {
namespace {

/// The change of nesting depth at this character: 1 for an opening bracket, -1 for a closing one, and otherwise 0.
int depth_change(char character) {
  return (std::string_view("<({").find(character) != std::string_view::npos ? 1 : 0) -
         (std::string_view(">)}").find(character) != std::string_view::npos ? 1 : 0);
}

/// GCC spells a local type "outer::function(int) const::Local", and Clang just "Local".
void drop_enclosing_functions(std::string& text) {
  for (const std::string_view ending : {") const &::", ") const::", ") &&::", ") &::", ") mutable>::"})
    replace_all(text, ending, ending.ends_with(">::") ? ")>::" : ")::");
  for (const std::string_view ending : {")::", ")>::"}) {
    for (auto at = text.find(ending); at != std::string::npos; at = text.find(ending)) {
      const std::size_t end = at + ending.size();
      std::size_t start = end;
      for (int depth = 0; start > 0; --start) {
        depth -= depth_change(text[start - 1]);
        if (depth < 0 || (depth == 0 && text[start - 1] == ' ')) break;
      }
      text.erase(start, end - start);
    }
  }
}

/// Removes and returns the first word of `text`, or its first character if it does not start with a word.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, std::max<std::size_t>(first_word(text).size(), 1));
  text.remove_prefix(word.size());
  return word;
}

/// Platforms disagree on whether `std::int64_t` is `long` or `long long`. So both are normally named `std::int64_t`
/// wherever they have 64 bits (`alike`), unless a program uses both (`apart`).
enum class Longs { alike, apart };

/// The canonical name of the integer type that is spelled with these words, in any order.
std::string integer_name(std::span<const std::string_view> words, Longs longs) {
  const auto count = [words](std::string_view word) { return std::ranges::count(words, word); };
  const std::string sign = count("unsigned") > 0 ? "unsigned " : "";
  const bool is_long_long = count("long") == 2 || count("__int64") > 0;
  if (is_long_long || count("long") == 1) {
    const bool is_int64 = longs == Longs::alike ? is_long_long || sizeof(long) == 8
                                                : is_long_long == std::is_same_v<std::int64_t, long long>;
    if (is_int64) return sign.empty() ? "std::int64_t" : "std::uint64_t";
    return sign + (is_long_long ? "long long" : "long");
  }
  return sign + (count("short") > 0 ? "short" : "int");
}

bool is_integer_word(std::string_view word) {
  return word == "int" || word == "long" || word == "short" || word == "unsigned" || word == "__int64";
}

/// An integer literal in decimal, with no suffix.
std::string normalise_number(std::string_view word) {
  if (word.starts_with("0x")) return std::to_string(std::stoull(std::string(word), nullptr, 16));
  return std::string(word.substr(0, word.find_first_of("UL")));
}

/// MSVC writes `struct`, `class`, `union` or `enum` before each type, and puts no space after a comma.
std::string strip_msvc_syntax(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if ((word == "struct" || word == "class" || word == "union" || word == "enum") && text.starts_with(' ')) {
      text.remove_prefix(1);
    } else {
      result += word == "," && !text.starts_with(' ') && !text.starts_with('\'') ? ", " : word;
    }
  }
  return result;
}

/// Rewrites integer types and integer literals in their canonical forms.
std::string normalise_integers(std::string_view text, Longs longs) {
  std::string result;
  std::vector<std::string_view> run;
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if (!is_integer_word(word) || text.starts_with(" char") || text.starts_with(" double")) {
      result += word[0] >= '0' && word[0] <= '9' ? normalise_number(word) : std::string(word);
    } else if (run.push_back(word); text.starts_with(' ') && is_integer_word(first_word(text.substr(1)))) {
      text.remove_prefix(1);
    } else {
      result += integer_name(std::exchange(run, {}), longs);
    }
  }
  return result;
}

std::string normalise(std::string_view spelling, Longs longs) {
  std::string text = strip_msvc_syntax(spelling);
  for (const std::string_view noise : anonymous_namespaces) replace_all(text, noise, "");
  for (const std::string_view noise : {"<unnamed>::", "__cxx11::", "__1::", "_V2::", ", glm::packed_highp"})
    replace_all(text, noise, "");
  drop_enclosing_functions(text);
  for (const std::string_view spaced : {" >", " *", " &", " [", " ("}) replace_all(text, spaced, spaced.substr(1));
  return normalise_integers(text, longs);
}

std::string build_name(const NameParts& parts, Longs longs) {
  if (parts.form == NameParts::Form::given) return std::string(parts.text);
  StringLiterals strings;
  const std::string text = strings.set_aside(parts.text);
  std::string name = normalise(parts.form == NameParts::Form::value ? values_in(text)[0] : text, longs);
  if (parts.arguments.empty()) return strings.put_back(name);

  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>'); name.pop_back())
    depth -= depth_change(name.back());
  name = strings.put_back(name);
  const char* separator = "<";
  for (const NameParts* argument : parts.arguments)
    name += std::exchange(separator, ", ") + build_name(*argument, longs);
  return name + '>';
}

/// For each name of a type with a `long` in it, the program's types that would have that name.
struct LongNames {
  std::mutex mutex;
  std::map<std::string, std::set<std::string>> by_name;
};

LongNames& long_names() {
  static auto* const all = new LongNames;  // Never destroyed, as a static object's destructor may name a type.
  return *all;
}

}  // namespace

std::vector<std::string_view> values_in(std::string_view text) {
  const bool is_msvc = text.ends_with(">(void)");
  text.remove_prefix(is_msvc ? text.find('<') + 1 : text.find("Values = ") + std::string_view("Values = {").size());
  text.remove_suffix(std::string_view(is_msvc ? ">(void)" : "}]").size());
  const std::string_view comma = is_msvc ? "," : ", ";
  std::vector<std::string_view> values;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += depth_change(text[i]);
    if (depth != 0 || !text.substr(i).starts_with(comma)) continue;
    values.push_back(text.substr(start, i - start));
    start = i + comma.size();
  }
  values.push_back(text.substr(start));
  return values;
}

bool register_long_name(const NameParts& parts) {
  const std::scoped_lock lock(long_names().mutex);
  return long_names().by_name[build_name(parts, Longs::alike)].insert(build_name(parts, Longs::apart)).second;
}

std::string to_name(const NameParts& parts) {
  std::string name = build_name(parts, Longs::alike);
  const std::scoped_lock lock(long_names().mutex);
  const auto found = long_names().by_name.find(name);
  return found != long_names().by_name.end() && found->second.size() > 1 ? build_name(parts, Longs::apart) : name;
}

}  // namespace tw::detail
