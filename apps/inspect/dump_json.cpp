// The document is written an entity or a tick at a time, so that a large file takes no more memory as JSON.
#include <fmt/format.h>
#include <cmath>
#include <nlohmann/json.hpp>

#include <tickwork/runtime/detail/layout.hpp>

#include "inspect/commands.hpp"
#include "values/value_text.hpp"

namespace inspect {
namespace {

using Json = nlohmann::ordered_json;
using tw::TypeKind;

/// A float gets the same digits as in the text dump. A NaN or an infinity, which JSON lacks, becomes a string.
Json number_json(tw::ValueView value) {
  const tw::TypeDescription& number = tw::detail::number_of(value.type());
  if (number.kind == TypeKind::signed_integer) return value.integer();
  if (number.kind == TypeKind::unsigned_integer) return static_cast<std::uint64_t>(value.integer());
  const std::string text = tw::detail::to_text({number, tw::detail::address_of(value)});
  return std::isfinite(value.number()) ? Json(tw::detail::parse_number<double>(text).value_or(value.number()))
                                       : Json(text);
}

Json value_json(tw::ValueView value) {
  const tw::TypeDescription& type = value.type();
  if (type.kind == TypeKind::boolean) return value.integer() != 0;
  if (type.kind == TypeKind::enumeration && !value.text().empty()) return value.text();
  if (value.is_number()) return number_json(value);
  if (type.kind == TypeKind::entity) return value.entity() == tw::Entity{} ? Json() : Json(tw::detail::to_text(value));
  if (type.kind == TypeKind::opaque) return {{"bytes", tw::detail::to_hex(value)}};
  if (tw::detail::holds_text(type)) return tw::detail::letters_of(value);
  if (type.kind == TypeKind::optional && value.size() == 0) return {};
  if (type.kind == TypeKind::optional && type.element->kind != TypeKind::optional) return value_json(value[0]);

  const bool has_names = type.kind == TypeKind::structure || type.kind == TypeKind::variant;
  Json parts = has_names ? Json::object() : Json::array();
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (has_names) {
      parts[type.kind == TypeKind::variant ? tw::detail::alternative_name(value) : type.fields[i].name] =
          value_json(value[i]);
    } else {
      parts.push_back(value_json(value[i]));
    }
  }
  return parts;
}

Json typed_json(tw::ValueView value) { return {{"type", value.type().name}, {"value", value_json(value)}}; }

Json list_json(const std::vector<StoredValues>& values) {
  Json list = Json::array();
  for (const StoredValues& value : values) list.push_back(typed_json(value[0]));
  return list;
}

/// All of a state but its entities.
void add_all_but_entities(const StoredState& state, Json& json) {
  json["resources"] = Json::object();
  for (const StoredValues& resource : state.resources)
    json["resources"][resource.type().name] = value_json(resource[0]);
  json["unread"] = Json::array();
  for (const auto& [system, events] : state.unread) {
    for (std::size_t i = 0; i < events.size(); ++i)
      json["unread"].emplace_back(typed_json(events[i]))["system"] = system;
  }
  json["due_jobs"] = Json::array();
  for (const auto& [due, result] : state.due_jobs) json["due_jobs"].emplace_back(typed_json(result[0]))["tick"] = due;
}

class JsonDump {
 public:
  JsonDump(std::optional<tw::Entity> only, std::ostream& out) : only_(only), out_(out) {}

  bool print(StoredFile& file) {
    const tw::FileInfo& info = file.info();
    Json head{{"kind", info.is_recording ? "recording" : "save"},
              {"format", file.format()},
              {"app", info.app},
              {"note", info.note},
              {"cut_short", info.cut_short}};
    if (const std::optional<double> rate = file.next_rate(); rate && !only_) {
      head["next_tick_rate"] = *rate;
      head["answers"] = list_json(file.answers());
    }
    for (const auto& [name, detail] : file.program()) {
      if (!only_) head["program"].push_back({{"name", name}, {"does", detail}});
    }
    open(head, "state");
    print_state(file.state());
    if (info.is_recording) print_ticks(file);
    out_ << "}\n";
    return found_ || !only_;
  }

 private:
  /// The output is escaped to ASCII, so that a file cannot send control sequences to a terminal.
  static std::string text_of(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }

  /// Writes `object` without its closing brace, followed by the key of one more member.
  void open(const Json& object, std::string_view member) {
    const std::string text = text_of(object);
    out_ << std::string_view(text).substr(0, text.size() - 1) << ",\n\"" << member << "\":";
  }

  void print_state(const StoredState& state) {
    const auto& [moment, length, rate, seed] = state.progress;
    Json head{{"tick", moment.tick}, {"time_ns", moment.time.count()}, {"tick_rate", rate}, {"seed", seed}};
    if (!only_) add_all_but_entities(state, head);
    open(head, "entities");
    out_ << '[';
    const char* separator = "\n";
    for (const StoredEntity& entity : entities_of(state, only_)) {
      Json json{{"id", to_string(entity.id)}, {"components", Json::object()}};
      for (const tw::ValueView component : entity.components())
        json["components"][component.type().name] = value_json(component);
      out_ << std::exchange(separator, ",\n") << text_of(json);
      found_ = true;
    }
    out_ << "]}";
  }

  void print_ticks(StoredFile& file) {
    out_ << ",\n\"ticks\":[";
    const char* separator = "\n";
    while (const std::optional<StoredTick> tick = file.take_tick()) {
      if (only_ && !tick->jump) continue;
      Json json{{"tick", tick->number}, {"tick_rate", tick->rate}, {"input", list_json(tick->input)}};
      for (const auto& [part, hash] : tick->hashes) json["hashes"][part] = fmt::format("{:016x}", hash);
      out_ << std::exchange(separator, ",\n");
      if (tick->jump) {
        open(json, "starts_from");
        print_state(*tick->jump);
      }
      out_ << (tick->jump ? "}" : text_of(json));
    }
    out_ << ']';
    if (const std::optional<StoredState> last = file.take_last_state()) {
      out_ << ",\n\"last_state\":";
      print_state(*last);
    }
  }

  std::optional<tw::Entity> only_;
  std::ostream& out_;
  bool found_ = false;
};

}  // namespace

bool dump_json(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out) {
  return JsonDump(only, out).print(file);
}

}  // namespace inspect
