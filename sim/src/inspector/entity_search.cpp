#include <iterator>
#include <sstream>

#include <tickwork/runtime/detail/layout.hpp>

#include "inspector/world_view.hpp"
#include "values/value_text.hpp"

namespace tw::detail {
namespace {

using Texts = std::vector<std::string_view>;

bool has_word(std::string_view text, std::string_view word) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return !std::ranges::search(text, word, {}, lower, lower).empty();
}

/// Only a list can hold its own type, so this recursion terminates.
bool may_hold_text(const TypeDescription& type) {
  const auto in_part = [](const TypeDescription* part) { return part != nullptr && may_hold_text(*part); };
  return type.traits.has_lists || holds_text(type) || in_part(type.element) ||
         std::ranges::any_of(type.alternatives, in_part) ||
         std::ranges::any_of(type.fields, in_part, &FieldDescription::type);
}

void add_texts(ValueView value, Texts& texts) {
  const TypeDescription& type = value.type();
  if (holds_text(type)) {
    const std::string_view letters = letters_of(value);
    texts.push_back(type.kind == TypeKind::array ? letters.substr(0, letters.find('\0')) : letters);
  } else if (type.element == nullptr || may_hold_text(*type.element)) {
    for (std::size_t i = 0; i < value.size(); ++i) add_texts(value[i], texts);
  }
}

class TableSearch {
 public:
  TableSearch(const Table& table, std::vector<std::string> words) : table_(table), words_(std::move(words)) {
    for (const Component* component : table.components().subspan(1))
      std::erase_if(words_, [&](const std::string& word) { return has_word(component->name(), word); });
    for (const TableColumn& column : table.columns()) {
      if (may_hold_text(column.type()->description())) columns_.push_back(&column);
    }
  }

  bool may_match() const { return words_.empty() || !columns_.empty(); }

  std::optional<EntitySearchResult> match(std::size_t row) {
    texts_.clear();
    for (const TableColumn* column : columns_) add_texts({column->type()->description(), column->at(row)}, texts_);
    auto name = std::ranges::find_if(texts_, [](std::string_view text) { return !text.empty(); });
    for (const std::string& word : words_) {
      name = std::ranges::find_if(texts_, [&word](std::string_view text) { return has_word(text, word); });
      if (name == texts_.end()) return std::nullopt;
    }
    return EntitySearchResult{table_.entity_at(row), std::string(name == texts_.end() ? "" : *name)};
  }

 private:
  const Table& table_;
  std::vector<std::string> words_;  // The search words that are in no component's name.
  std::vector<const TableColumn*> columns_;
  Texts texts_;
};

/// Parses an id such as "12:1", or an index such as "12", which means the entity that has that index now.
Entity entity_named(Entities& entities, std::string_view word) {
  const std::optional<std::uint32_t> index = parse_number<std::uint32_t>(word);
  return index && *index < entities.ids().slot_count() ? entities.ids().at(*index)
                                                       : parse_entity(word).value_or(Entity{});
}

}  // namespace

std::vector<EntitySearchResult> find_entities(Store& store, std::string_view search, std::size_t most) {
  std::istringstream line{std::string(search)};
  const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  std::vector<EntitySearchResult> matches;
  const Entity by_id = words.size() == 1 ? entity_named(store.entities, words[0]) : Entity{};
  if (const auto [table, row] = store.entities.locate(by_id); table && most > 0)
    matches.push_back(TableSearch(*table, {}).match(row).value_or(EntitySearchResult{}));

  for (const Table* table : store.entities.tables().occupied()) {
    TableSearch in_table(*table, words);
    for (std::size_t row = 0; in_table.may_match() && row < table->size() && matches.size() < most; ++row) {
      if (std::optional<EntitySearchResult> match = in_table.match(row); match && match->entity != by_id)
        matches.push_back(std::move(*match));
    }
  }
  return matches;
}

}  // namespace tw::detail
