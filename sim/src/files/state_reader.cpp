#include <fmt/format.h>

#include "files/entity_reader.hpp"
#include "files/excerpt.hpp"
#include "files/state_codec.hpp"
#include "files/state_parts.hpp"
#include "values/encoding.hpp"

namespace tw::detail {
namespace {

/// Reads a type table, and the values that refer to it.
class StateReader {
 public:
  StateReader(ValueReader& values, Engine& engine) : values_(values), in_(values.in()), engine_(engine) {}

  State read_state(const Progress& progress) {
    State state{progress, read_entities(values_, types_, engine_)};
    for (std::size_t left = in_.get_count(1); left > 0; --left) read_resource(state.resources);
    if (values_.is_for_a_save()) add_new_resources(state.resources);
    read_inboxes(state);
    for (std::size_t left = count_since_format_2(in_); left > 0; --left) {
      const std::int64_t due = read_due_tick(in_, progress);
      if (Values result = decode(read_stored_result(in_, types_)); !result.empty())
        state.due_jobs.push_back(std::make_shared<DueJob>(due, std::move(result)));
    }
    return state;
  }

  MessageList read_answers() {
    MessageList answers;
    for (std::size_t left = count_since_format_2(in_); left > 0; --left) {
      if (const Values answer = decode(read_stored_result(in_, types_)); !answer.empty())
        answers.push_back({answer.type(), answer.data()});
    }
    return answers;
  }

 private:
  void read_resource(std::vector<State::ResourceValue>& loaded) {
    const auto [stored, saved_itself, bytes] = read_stored_resource(in_, types_);
    const std::string& name = stored->name;
    const bool is_described = in_.version() >= 2;
    if (values_.drops(name)) return;

    const Resource& resource = resource_named(name);
    if (std::ranges::count(loaded, resource.type, &State::ResourceValue::type) > 0)
      in_.refuse_as_damaged("it has a resource twice");
    if (is_described && !saved_itself && resource.load) {
      in_.refuse(
          fmt::format("has a resource {} that did not have its own `save` and `load`: keep it as it was, or put it in "
                      "LoadOptions::drop",
                      excerpt(name)));
    }
    if (resource.load) {
      in_.claim(bytes.size());
      loaded.push_back({resource.type, Values(type_id<std::byte>)});
      loaded.back().value.append(bytes.data(), bytes.size());
    } else if (saved_itself || (!is_described && resource.type->lifecycle)) {
      const TypeDescription& list_of_bytes = description_of<Bytes>();
      const Bytes list(bytes.begin(), bytes.end());
      Bytes scratch;
      loaded.push_back({resource.type, values_.read(values_.migration(list_of_bytes, resource.type),
                                                    encoded(list_of_bytes, &list, 1, scratch))});
    } else {
      loaded.push_back({resource.type, values_.read(values_.migration(*stored, resource.type), bytes)});
    }
  }

  const Resource& resource_named(const std::string& name) const {
    for (const Resource& resource : engine_.store().resources.all()) {
      if (resource.is_saved() && values_.name_of(resource.type) == name) return resource;
    }
    in_.refuse(fmt::format("has a resource {} that this world lacks: call add_resource first{}", excerpt(name),
                           values_.is_for_a_save() ? ", or put it in LoadOptions::drop" : ""));
  }

  void add_new_resources(std::vector<State::ResourceValue>& loaded) {
    for (const State::ResourceValue& initial : engine_.initial_resources()) {
      if (std::ranges::count(loaded, initial.type, &State::ResourceValue::type) > 0) continue;
      loaded.push_back(initial);
      values_.report().defaulted.push_back(initial.type->name());
    }
  }

  /// Decodes events for the systems that read their type. The result has no type if there is no such system.
  Values decode(const EncodedValues& events) {
    const auto& [stored, count, bytes] = events;
    for (const auto& [system, parameter] : engine_.schedule().readers()) {
      const TypeId type = parameter->term.type;
      if (values_.name_of(type) != stored->name) continue;
      // A save need not be able to convert events that it has none of.
      return count == 0 && values_.is_for_a_save() ? Values(type)
                                                   : values_.read(values_.migration(*stored, type), bytes, count);
    }
    if (count > 0) add_once(values_.report().dropped, one_line(stored->name));
    return {};
  }

  State::Unread read_inbox() {
    StoredInbox inbox = read_stored_inbox(in_, types_);
    return {std::move(inbox.system), inbox.fingerprint, decode(inbox.events)};
  }

  /// An inbox goes to the system of its name, or else to one that has the same effects, and so is most likely the same
  /// under another name. Those that are left go to any other new reader of their type, unless they are reactions.
  void read_inboxes(State& state) {
    std::vector<Schedule::Reader> readers(engine_.schedule().readers().begin(), engine_.schedule().readers().end());
    std::vector<State::Unread> inboxes;
    for (std::size_t left = in_.get_count(1); left > 0; --left) inboxes.push_back(read_inbox());

    const auto hand_over = [&](const auto& suits) {
      std::erase_if(inboxes, [&](const State::Unread& inbox) {
        const auto reader = std::ranges::find_if(readers, [&](const Schedule::Reader& each) {
          return each.parameter->term.type == inbox.events.type() && suits(inbox, *each.system, each.parameter->term);
        });
        if (reader == readers.end()) return false;
        state.unread.push_back({reader->system->name(), reader->system->fingerprint(), inbox.events});
        readers.erase(reader);
        return true;
      });
    };
    hand_over(
        [](const State::Unread& inbox, const System& system, const Term&) { return system.name() == inbox.system; });
    hand_over([](const State::Unread& inbox, const System& system, const Term&) {
      return system.fingerprint() == inbox.fingerprint;
    });
    hand_over([](const State::Unread&, const System&, const Term& term) { return term.terms.empty(); });

    for (const State::Unread& inbox : inboxes) {
      if (!inbox.events.empty()) add_once(values_.report().dropped, inbox.events.type()->name());
    }
    for (const auto& [system, parameter] : readers) {
      const std::span<const Term> watched = parameter->term.terms;
      if (!values_.is_for_a_save() || watched.empty() || watched[0].role != Role::added) continue;
      state.unread.push_back({system->name(), system->fingerprint(), Values(parameter->term.type)});
      Reactions::add_all(state.entities.tables, watched[0].type, state.unread.back().events);
    }
  }

  ValueReader& values_;
  FrameReader& in_;
  Engine& engine_;
  TypeTable types_{in_};
};

}  // namespace

State read_state(ValueReader& values, Engine& engine) {
  values.in().reset_claims();
  const Progress progress = read_progress(values.in());
  return StateReader(values, engine).read_state(progress);
}

MessageList read_answers(ValueReader& values, Engine& engine) { return StateReader(values, engine).read_answers(); }

}  // namespace tw::detail
