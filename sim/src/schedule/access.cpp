#include "schedule/access.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

namespace tw::detail {
namespace {

using Kind = Use::Kind;

bool requires_component(const Term& term) { return term.role <= Role::replace || term.role == Role::with; }

/// Whether `a` asks for a component that `b` rules out.
bool excludes(std::span<const Term> a, std::span<const Term> b) {
  return std::ranges::any_of(a, [b](const Term& wanted) {
    return requires_component(wanted) && std::ranges::any_of(b, [&wanted](const Term& unwanted) {
             return unwanted.role == Role::without && unwanted.type == wanted.type;
           });
  });
}

bool overlap(const Use& a, const Use& b) {
  return a.kind == b.kind && a.type == b.type && !excludes(a.selection, b.selection) &&
         !excludes(b.selection, a.selection);
}

/// A sender fills only its own queue, so only a later reader has to wait for it.
bool collide(const Use& earlier, const Use& later) {
  if (!overlap(earlier, later)) return false;
  return earlier.kind == Kind::event ? earlier.writes && !later.writes : earlier.writes || later.writes;
}

bool any_pair(std::span<const Use> first, std::span<const Use> second, bool (*holds)(const Use&, const Use&)) {
  return std::ranges::any_of(
      first, [&](const Use& a) { return std::ranges::any_of(second, [&](const Use& b) { return holds(a, b); }); });
}

bool takes_world(std::span<const Use> uses) { return std::ranges::count(uses, Kind::world, &Use::kind) > 0; }

void add_uses(std::span<const Term> terms, bool own_entity, std::vector<Use>& uses) {
  for (const Term& term : terms) {
    if (term.role < Role::with)
      uses.push_back({Kind::component, term.type, writes_column(term.role), terms, own_entity});
  }
}

std::string describe(const Use& earlier, const Use& later) {
  if (earlier.kind == Kind::captures) return "both are serial";
  const bool event = earlier.kind == Kind::event;
  const auto verb = [event](const Use& use) {
    if (!use.writes) return "read";
    return event ? "sent" : "written";
  };
  return fmt::format("{}: {}, then {}", earlier.type->name(), verb(earlier), verb(later));
}

}  // namespace

std::vector<Use> uses_of(std::span<const Term> terms) {
  std::vector<Use> uses;
  add_uses(terms, true, uses);
  for (const Term& term : terms) {
    add_uses(term.terms, false, uses);
    if (term.role == Role::read_resource || term.role == Role::write_resource) {
      uses.push_back({Kind::resource, term.type, term.role == Role::write_resource});
    } else if (term.role == Role::send || term.role == Role::events) {
      uses.push_back({Kind::event, term.type, term.role == Role::send});
    } else if (term.role == Role::world) {
      uses.push_back({Kind::world, nullptr, true});
    }
  }
  return uses;
}

std::optional<std::string> conflict_between(std::span<const Use> earlier, std::span<const Use> later) {
  if (takes_world(earlier) || takes_world(later)) return "one has the world to itself";
  std::vector<std::string> reasons;
  for (const Use& a : earlier) {
    for (const Use& b : later) {
      if (!collide(a, b)) continue;
      if (std::string reason = describe(a, b); std::ranges::count(reasons, reason) == 0)
        reasons.push_back(std::move(reason));
    }
  }
  return reasons.empty() ? std::nullopt : std::optional(fmt::to_string(fmt::join(reasons, "\n")));
}

bool conflict_across_entities(std::span<const Use> earlier, std::span<const Use> later) {
  return any_pair(earlier, later,
                  [](const Use& a, const Use& b) { return collide(a, b) && !(a.own_entity && b.own_entity); });
}

bool share_a_column(std::span<const Use> a, std::span<const Use> b) {
  return any_pair(a, b, [](const Use& x, const Use& y) {
    return x.own_entity && y.own_entity && overlap(x, y) && x.type != type_id<Entity>;
  });
}

std::optional<std::string> conflict_within(std::span<const Use> uses) {
  if (takes_world(uses) && std::ranges::count(uses, Kind::component, &Use::kind) > 0) {
    return "takes World& beside a Query, a Lookup or Poses, which changing the world would invalidate: use World's own "
           "`each`, `get` and `pose`";
  }
  for (std::size_t i = 0; i < uses.size(); ++i) {
    for (const Use& other : uses.subspan(i + 1)) {
      const Use& use = uses[i];
      if (use.kind == Kind::event || !collide(use, other)) continue;
      if (use.selection.data() == other.selection.data()) {
        return fmt::format("takes {} twice: take it once, for writing", use.type->name());
      }
      return fmt::format(
          "writes {0} while it reads other entities' {0}, so its result would depend on the order: write to a second "
          "component, or keep the two sets apart with With and Without",
          use.type->name());
    }
  }
  return std::nullopt;
}

}  // namespace tw::detail
