#pragma once

#include <list>

#include <tickwork/sim/detail/term.hpp>

#include "world/change_finder.hpp"

namespace tw::detail {

/// Makes the events `Added`, `Removed` and `Changed` of the components that systems watch.
///
/// Events stay pending until `deliver` puts them in the readers' inboxes. A captured state has each inbox as it would
/// be after delivery, so the time of delivery makes no difference.
class Reactions {
 public:
  explicit Reactions(Archetypes& tables) : tables_(tables) {}

  /// `inbox` receives the events of `watched`, and must not move. A reader of `Added` starts with an event for each
  /// entity that already has the component.
  void add_reader(const Term& watched, Values& inbox);

  /// Appends an `Added` for each entity of `image` that has the component.
  static void add_all(std::span<const TableImage> image, TypeId component, Values& inbox);

  bool empty() const { return watches_.empty(); }
  bool watches(const Component& component) const;
  bool watches(const Table& table) const;

  // Call these while the values are in their rows.
  void note_spawns(const Table& table, std::size_t first_row, std::size_t count);
  void note_despawn(const Table& table, std::size_t row);
  void note_added(const Component& component, const Table& table, std::size_t row);
  void note_removed(const Component& component, const Table& table, std::size_t row, bool despawned = false);

  void deliver() {
    if (!empty()) deliver_pending();
  }

  /// Returns a copy of any inbox, as `deliver` would leave it.
  Values with_pending(const Values& inbox);

  /// Drops the pending events, and takes the current world as the baseline.
  void restart();

  /// Calls `visit` on the copies of components that it holds.
  void for_each_copy(FunctionRef<void(Values&)> visit);

 private:
  struct Feed {
    Values pending;  // It has no type while there is no reader.
    std::vector<Values*> readers;
  };
  struct Watch {
    const Component* component;
    Feed added{};
    Feed removed{};
    Feed changed{};
    std::optional<ChangeFinder> changes{};
  };

  void deliver_pending();
  static void deliver_changes(ChangeFinder& changes, Feed& feed);
  Watch& watch_of(const Component& component);

  Archetypes& tables_;
  std::list<Watch> watches_;
};

}  // namespace tw::detail
