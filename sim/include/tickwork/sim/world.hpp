#pragma once

#include <memory>

#include <tickwork/runtime/pose.hpp>
#include <tickwork/sim/detail/access_guard.hpp>
#include <tickwork/sim/detail/bulk_spawn.hpp>
#include <tickwork/sim/detail/resource.hpp>
#include <tickwork/sim/query.hpp>

namespace tw {

namespace detail {
struct Store;
}

/// The most entities that can be alive at once.
inline constexpr std::size_t max_entities = 1'000'000'000;

/// Entities, their components, and resources. Changes take effect immediately. A component is a struct of plain data,
/// lists and text.
///
/// Use a world before a run, between steps, or in a system that takes `tw::World&`, and from one thread at a time. In
/// any other system its functions throw: use `Commands`, `Lookup` and `Res` there. Passing a dead entity throws too,
/// except where noted. A pointer or a reference to a component is valid until the world next changes, ticks or is
/// published. A const one may also go stale when that component of any entity is edited, so read it again after an
/// edit.
class World {
 public:
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Spawns an entity with these components, and returns its id.
  template <class... Components>
  Entity spawn(const Components&... components) {
    return spawn_packed(detail::component_ids<Components...>,
                        packed(detail::Packable<Components>(components)...).data());
  }

  /// Spawns `count` entities, as that many calls of `spawn` would but several times faster. `make(i)` returns the
  /// components of each entity in turn, as one component or a `std::tuple`. Using the world inside `make` throws.
  ///
  ///   world.spawn_many(1000, [](std::size_t i) { return std::tuple(tw::Position(i, 0, 0), Health{100}); });
  template <class Make>
  void spawn_many(std::size_t count, Make make) {
    spawn_made(count, nullptr, make);
  }

  /// Spawns one entity for each element of `spawned`. Each id is stored there before `make` is called for the next.
  template <class Make>
  void spawn_many(std::span<Entity> spawned, Make make) {
    spawn_made(spawned.size(), spawned.data(), make);
  }

  /// Despawns an entity and its children. In a system, the children go at the end of the tick. Returns false if the
  /// entity was already dead.
  bool despawn(Entity entity);

  /// Whether the id is that of a living entity.
  bool alive(Entity entity) const {
    guard_.require_readable();
    return directory_.slots.find(entity).table != 0;
  }

  /// How many entities are alive.
  std::size_t size() const;

  /// Adds a component, or overwrites it if the entity already has one.
  template <class T>
  void add(Entity entity, const T& component) {
    add_bytes(entity, detail::component_id<T>(), packed(detail::Packable<T>(component)).data());
  }

  /// Removes a component if it is there. A child that loses its `Parent` stays where it is in the world.
  template <class T>
  void remove(Entity entity) {
    remove_type(entity, detail::component_id<T>());
  }

  /// Returns null if the entity is dead or lacks T.
  template <class T>
  const T* find(Entity entity) const {
    constexpr detail::TypeId type = detail::component_id<T>();
    guard_.require_readable();
    const detail::ColumnsByTable* columns = directory_.components.entry_of(type.address()).columns;
    if (!columns) [[unlikely]]
      return static_cast<const T*>(find_bytes(entity, type));
    const detail::Slot slot = directory_.slots.find(entity);
    const detail::ColumnView* column = columns->in(slot.table);
    return column ? reinterpret_cast<const T*>(column->address(slot.row, type->size)) : nullptr;
  }

  /// Returns a component for reading. Throws if the entity is dead or lacks T.
  template <class T>
  const T& get(Entity entity) const {
    const T* component = find<T>(entity);
    if (!component) detail::throw_missing_component(entity, detail::type_id<T>);
    return *component;
  }

  /// Returns a component for writing. Throws if the entity is dead or lacks T.
  template <class T>
  T& edit(Entity entity) {
    return *static_cast<T*>(edit_bytes(entity, detail::writable_component_id<T>()));
  }

  /// Calls a lambda for each entity that matches its parameters, which are components, `Entity` and filters as in a
  /// system. The order is fixed. The lambda may read the world, but not change it except through its arguments.
  template <class F>
  void each(F function) {
    using Runner = typename detail::Signature<F>::InPlaceRunner;
    for_chunks(Runner::terms, [&](detail::Call& call) { Runner::run_in_order(function, call); });
  }

  /// Attaches a child. Its Position, Rotation and Scale keep their values, and are from now on relative to `parent`.
  /// Throws on a cycle. With `Entity{}` it detaches the child, as `remove<Parent>` does.
  void set_parent(Entity child, Entity parent) { add(child, Parent{parent}); }

  /// Returns an entity's children in the order of their ids. A dead entity has none.
  std::vector<Entity> children(Entity parent) const;

  /// Moves an entity without interpolation, so that no frame shows it or its children on the way. Its other components
  /// are not interpolated in this tick either.
  void teleport(Entity entity, const Position& position);

  /// Returns an entity's world-space pose, with its parents taken into account.
  Pose pose(Entity entity) const;

  /// Adds a resource: the world's one object of type T, which systems take as `Res<T>`. Call it once for each type, and
  /// not during a tick. A resource may hold what a component may not, but history and files then need it to have
  /// `std::vector<std::byte> save() const` and `void load(std::span<const std::byte>)`. The returned reference is valid
  /// for as long as the world lives, and history and recordings notice what is written through it between ticks.
  template <class T>
  T& add_resource(T value) {
    return *static_cast<T*>(insert_resource(detail::make_resource(value)));
  }

  /// Returns the resource of type T. Throws if there is none.
  template <class T>
  T& resource() {
    return *static_cast<T*>(resource_of(detail::type_id<T>));
  }

 protected:
  World();
  ~World();

  detail::Store& store() const { return *store_; }

 private:
  /// Packs copies, because a value may belong to another entity and be moved by the change.
  template <class... Values>
  static auto packed(const Values&... values) {
    std::array<std::byte, detail::packed_size<Values...> + 1> bytes;
    bytes.back() = {};  // The spare byte, which is all there is with no values.
    detail::pack(bytes.data(), values...);
    return bytes;
  }

  template <class Make>
  void spawn_made(std::size_t count, Entity* spawned, Make& make) {
    using Made = detail::BulkSpawn<decltype(detail::made_by(make, 0))>;
    if constexpr (Made::by_column) {
      spawn_columns(Made::types, count, [&](detail::Call& call) { Made::fill(make, call, spawned); });
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        const auto components = [&] {
          guard_.require_changeable();
          const auto spawning = guard_.enter(detail::Phase::spawning);
          return detail::made_by(make, i);
        }();
        const Entity entity = std::apply([this](const auto&... each) { return this->spawn(each...); }, components);
        if (spawned) spawned[i] = entity;
      }
    }
  }

  void spawn_columns(std::span<const detail::TypeId> types, std::size_t count,
                     detail::FunctionRef<void(detail::Call&)> fill);
  Entity spawn_packed(std::span<const detail::TypeId> types, const std::byte* values);
  void add_bytes(Entity entity, detail::TypeId type, const void* value);
  void remove_type(Entity entity, detail::TypeId type);
  const void* find_bytes(Entity entity, detail::TypeId type) const;
  void* edit_bytes(Entity entity, detail::TypeId type);
  void for_chunks(std::span<const detail::Term> terms, detail::FunctionRef<void(detail::Call&)> body);
  void* insert_resource(detail::Resource resource);
  void* resource_of(detail::TypeId type);

  detail::AccessGuard guard_;
  detail::Directory directory_;
  std::unique_ptr<detail::Store> store_;
};

}  // namespace tw
