#include <fmt/format.h>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/inspection.hpp>

namespace tw {
namespace {

/// The rest of a sentence whose subject is the writer.
std::string describe_change(const FieldChange& change) {
  const auto& [tick, by, field, before, after] = change;
  const std::string what = to_string(field);
  if (field.path.empty()) return (after ? "spawned " : "despawned ") + what;
  if (before && after) {
    // Two alternatives of a variant may read the same.
    const auto text_of = [is_alike =
                              before->text == after->text && before->type != after->type](const FieldValue& value) {
      return (is_alike ? detail::printable(value.type->name) + ' ' : "") + to_string(value);
    };
    return fmt::format("changed {} from {} to {}", what, text_of(*before), text_of(*after));
  }
  if (after) return fmt::format("added {} as {}", what, to_string(*after));
  return fmt::format("removed {}, which was {}", what, before ? to_string(*before) : "not there");
}

}  // namespace

std::string to_string(Entity entity) { return entity ? fmt::format("{}:{}", entity.index, entity.generation) : "none"; }

std::string to_string(const FieldPath& field) {
  if (!field.entity) return detail::printable(field.path);
  return (field.path.empty() ? "" : detail::printable(field.path) + " of ") + "entity " + to_string(field.entity);
}

std::string to_string(const FieldValue& value) {
  const bool is_text = value.type != nullptr && detail::holds_text(*value.type);
  return is_text ? detail::in_quotes(value.text) : value.text;
}

std::string to_string(const TickStep& step) {
  // clang-format off
  switch (step.source) {
    case ChangeSource::edit: return "an edit";
    case ChangeSource::input: return "input";
    case ChangeSource::system: return fmt::format("system '{}'", detail::printable(step.system));
    case ChangeSource::commands:
      if (step.system.empty()) return "the replacing of provisional ids";
      return fmt::format("a command of system '{}'", detail::printable(step.system));
    case ChangeSource::lifetime: return "the end of a lifetime";
    case ChangeSource::parent: return "the death of a parent";
    case ChangeSource::app: return "the app, after the tick,";
    case ChangeSource::before_history: return "something before the start of history";
    default: return "something that history cannot repeat";
  }
  // clang-format on
}

std::string to_string(const FieldChange& change) {
  const bool is_dated = change.by.source < ChangeSource::before_history;
  return fmt::format("tick {}{}: {} {}", change.tick, is_dated ? "" : " or before", to_string(change.by),
                     describe_change(change));
}

bool detail::lies_within(std::string_view path, std::string_view whole) {
  return path.starts_with(whole) &&
         (path.size() == whole.size() || path[whole.size()] == '.' || path[whole.size()] == '[');
}

std::string detail::in_quotes(std::string_view text) { return fmt::format("{:?}", text); }

std::string detail::printable(std::string_view text) {
  std::string escaped = in_quotes(text);
  return escaped.size() == text.size() + 2 ? std::string(text) : escaped;
}

}  // namespace tw
