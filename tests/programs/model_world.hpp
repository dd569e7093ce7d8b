// The model's world: lists of whole entities, which share nothing and are copied whole.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "programs/types.hpp"

namespace tw::test::model {

template <class... Components>
using Optionals = std::tuple<std::optional<Components>...>;

struct Row {
  Entity id;
  AllComponents<Optionals> components{};
  Position earlier{};  ///< Where a frame starts its blend.

  template <class T>
  T* find() {
    auto& component = std::get<std::optional<T>>(components);
    return component ? &*component : nullptr;
  }
};

/// How a parameter selects a row, and what it makes of it. model_parameters.hpp has the rest.
template <class Parameter>
struct Argument;

template <class F>
struct ParametersOf : ParametersOf<decltype(&F::operator())> {};
template <class Result, class F, class... Parameters>
struct ParametersOf<Result (F::*)(Parameters...) const> {
  /// Calls `use<Parameters...>()`.
  static auto apply(const auto& use) { return use.template operator()<Parameters...>(); }
};

/// What has happened to a component since a tick last began.
template <class T>
struct PendingReactions {
  std::vector<Added<T>> added;
  std::vector<Removed<T>> removed;
};

/// The components that systems react to.
template <template <class> class Of>
using ForWatched = std::tuple<Of<Position>, Of<Bag>>;

/// It has the functions of `tw::World` that generated programs call.
class World {
 public:
  Total total;
  Diary diary;
  ForWatched<PendingReactions> pending;
  std::vector<Entity> born;  ///< Since a tick last began.
  std::vector<Entity> died;

  template <class... Components>
  Entity spawn(const Components&... components) {
    Row row{new_id()};
    ((std::get<std::optional<Components>>(row.components) = components), ...);
    insert(row);
    born.push_back(row.id);
    (note_added(row.id, components), ...);
    snap(row.id);
    return row.id;
  }

  void spawn_many(std::size_t count, const auto& make) {
    for (std::size_t i = 0; i < count; ++i)
      std::apply([this](const auto&... components) { this->spawn(components...); }, make(i));
  }

  template <class T>
  void add(Entity entity, const T& component) {
    if (T* present = find<T>(entity)) {
      *present = component;
      return;
    }
    Row row = extract(entity);
    std::get<std::optional<T>>(row.components) = component;
    if constexpr (std::is_same_v<T, Position>) row.earlier = component;
    insert(row);
    note_added(entity, component);
  }

  template <class T>
  void remove(Entity entity) {
    if (!find<T>(entity)) return;
    if constexpr (std::is_same_v<T, Parent>) keep_place(entity);
    note_removed<T>(entity, false);
    Row row = extract(entity);
    std::get<std::optional<T>>(row.components).reset();
    insert(row);
  }

  template <class T>
  T* find(Entity entity) {
    return alive(entity) ? row_of(entity).find<T>() : nullptr;
  }

  template <class T>
  T& edit(Entity entity) {
    return *find<T>(entity);
  }

  template <class F>
  void each(const F& function) {
    ParametersOf<F>::apply([&]<class... Parameters>() {
      for (Row* row : rows()) {
        if ((Argument<Parameters>::admits(*row) && ...)) function(Argument<Parameters>::of(*row)...);
      }
    });
  }

  bool despawn(Entity entity);
  bool alive(Entity entity) const;
  std::size_t size() const;
  std::vector<Entity> children(Entity parent);
  void set_parent(Entity child, Entity parent);
  void teleport(Entity entity, const Position& position);
  Pose pose(Entity entity, bool earlier = false);

  /// In the order in which systems see them.
  std::vector<Row*> rows();

  void begin_tick();
  void end_lifetimes(Duration time);
  void end_tick();

  /// Nothing is blended any more, as after a load.
  void forget_blends();

 private:
  /// The indices of a table's components.
  using Archetype = std::vector<int>;

  struct Slot {
    std::uint32_t generation = 0;  // Zero while it is free.
    std::uint32_t table = 0;
    std::uint32_t row = 0;
  };

  template <class T>
  static constexpr bool is_watched = std::is_same_v<T, Position> || std::is_same_v<T, Bag>;

  template <class T>
  void note_added([[maybe_unused]] Entity entity, [[maybe_unused]] const T& value) {
    if constexpr (is_watched<T>) std::get<PendingReactions<T>>(pending).added.push_back({entity, value});
  }

  template <class T>
  void note_removed([[maybe_unused]] Entity entity, [[maybe_unused]] bool despawned) {
    if constexpr (is_watched<T>) {
      if (const T* value = find<T>(entity))
        std::get<PendingReactions<T>>(pending).removed.push_back({entity, *value, despawned});
    }
  }

  Entity new_id();
  Row& row_of(Entity entity) { return tables_[slots_[entity.index].table][slots_[entity.index].row]; }
  void insert(const Row& row);
  Row extract(Entity entity);
  void kill(Entity entity);
  bool kill_all(const std::function<bool(Row&)>& doomed);
  void kill_orphans();
  void keep_place(Entity entity);
  void snap(Entity entity);

  std::map<Archetype, std::uint32_t> archetypes_;
  std::vector<std::vector<Row>> tables_;
  std::vector<Slot> slots_;
  std::vector<Entity> free_ids_;
  std::vector<Entity> snapped_;
  bool ticking_ = false;
};

}  // namespace tw::test::model
