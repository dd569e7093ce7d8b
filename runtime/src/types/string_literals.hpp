// The strings in a compiler's spelling of a type, as in `Cooldown<Label<10>{"long jump"}>`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tw::detail {

/// Sets string literals aside while the rest of a name is rewritten, since they may contain any word or bracket.
class StringLiterals {
 public:
  /// The text, with a number in place of each string's contents.
  std::string set_aside(std::string_view text) {
    return replace_each(text, [this](std::string_view contents) {
      kept_.emplace_back(contents);
      return std::to_string(kept_.size() - 1);
    });
  }

  std::string put_back(std::string_view text) const {
    return replace_each(text, [this](std::string_view number) { return kept_.at(std::stoul(std::string(number))); });
  }

 private:
  static std::string replace_each(std::string_view text, const auto& replacement) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool is_character = result.ends_with('\'') || result.ends_with("'\\");
      result += text[at];
      if (text[at] != '"' || is_character) continue;
      const std::size_t start = ++at;
      while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
      result += replacement(text.substr(start, at - start)) + '"';
    }
    return result;
  }

  std::vector<std::string> kept_;
};

}  // namespace tw::detail
