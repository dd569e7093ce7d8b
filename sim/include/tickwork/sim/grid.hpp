// Finding neighbours. A grid is a resource, rebuilt in each tick by a system that comes before its readers:
//
//   sim.add_resource(tw::Grid<Velocity>(20));
//   sim.add_system<tw::Grid<Velocity>::rebuild>("index");
//   sim.add_system("count", [](tw::Res<const tw::Grid<Velocity>> grid, const tw::Position& position, Crowd& crowd) {
//     grid->within(position, 20, [&](const auto& other) { ++crowd.size; });
//   });
#pragma once

#include <span>
#include <vector>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/grid_index.hpp>
#include <tickwork/sim/query.hpp>

namespace tw {

/// A spatial hash of every entity that has a Position and a T, each with a copy of its T. Coordinates are unbounded,
/// and an entity at a NaN position is never found. Distances are compared by their squares, which a float holds
/// from about 1e-18 to 1e18. The order of results is deterministic.
/// Any number of threads may call the const functions at once.
template <class T>
class Grid {
 public:
  struct Item {
    glm::vec3 position;
    Entity entity;
    TICKWORK_NO_UNIQUE_ADDRESS T data;
  };

  static constexpr bool rebuilt_each_tick = true;

  /// Cells of one to two times the usual query radius are the fastest. Any size gives the same answers.
  explicit Grid(float cell_size) : index_(cell_size) {}

  /// The system that fills the grid, on all threads. Positions are taken as they are, without any parent's.
  static void rebuild(Res<Grid> grid, Query<const Position, Entity, const T> entities) { grid->fill(entities); }

  /// All items, in an order that keeps neighbours close together.
  std::span<const Item> items() const { return items_; }

  /// Calls `visit(item)` for each item at most `radius` from `centre`, even one right on it.
  template <class Visit>
  void within(const glm::vec3& centre, float radius, Visit&& visit) const {
    const Item* items = items_.data();
    index_.for_near(points_of(items, items_.size()), centre, radius,
                    [&](const std::uint32_t* places, std::size_t count) {
                      for (std::size_t i = 0; i < count; ++i) visit(items[places[i]]);
                    });
  }

  /// The nearest item at most `radius` from `centre` for which `accept(item)` is true, or null. A tie goes to the
  /// lowest id. The search widens in steps and stops at the first step that finds an item, so the radius may be large
  /// or infinite. `accept` may be called for an item more than once.
  template <class Accept>
  const Item* nearest(const glm::vec3& centre, float radius, const Accept& accept) const {
    const Item* best = nullptr;
    float best_square = 0;
    for (float reach = index_.cell_size();; reach = index_.widen(reach)) {
      within(centre, std::min(radius, reach), [&](const Item& item) {
        const glm::vec3 offset = item.position - centre;
        const float square = glm::dot(offset, offset);
        if (best && (square > best_square || (square == best_square && best->entity < item.entity))) return;
        if (!accept(item)) return;
        best = &item;
        best_square = square;
      });
      if (best || !(reach < radius)) return best;
    }
  }

  /// The nearest of all items. It may be the entity that asks.
  const Item* nearest(const glm::vec3& centre, float radius) const {
    return nearest(centre, radius, [](const Item&) { return true; });
  }

  /// Calls `update(item, component)` for each item that `components` finds, on all threads. It may change nothing but
  /// that component. This goes through space in order, so in a large world it is several times faster than calling
  /// `within` from a system that runs for each entity.
  template <class R, class... Filters, class Update>
  void update_each(Lookup<R, Filters...> components, const Update& update) const {
    static_assert(!std::is_const_v<R>, "update_each writes the component: take tw::Lookup<T>, without const.");
    components.parallel_each(items_, update);
  }

  /// Finds, on all threads, each pair of items at most `distance` apart. Then calls `visit(a, b)` once for each, on
  /// the calling thread.
  template <class Visit>
  void pairs(Jobs& jobs, float distance, Visit&& visit) {
    if (pairs_.size() < slice_count()) pairs_.resize(slice_count());
    for_slices(jobs, [&](std::size_t slice, std::size_t begin, std::size_t end) {
      pairs_[slice].clear();
      for (const Item& a : items().subspan(begin, end - begin)) {
        within(a.position, distance, [&](const Item& b) {
          if (&a < &b) pairs_[slice].emplace_back(&a, &b);
        });
      }
    });
    for (const auto& found : std::span(pairs_).first(slice_count())) {
      for (const auto& [a, b] : found) visit(*a, *b);
    }
  }

 private:
  static constexpr std::size_t slice_size = 256;

  /// An item starts with its position.
  TICKWORK_GLUE static detail::GridIndex::Points points_of(const Item* items, std::size_t count) {
    return {reinterpret_cast<const std::byte*>(items), sizeof(Item), count};
  }

  std::size_t slice_count() const { return (items_.size() + slice_size - 1) / slice_size; }

  template <class Body>
  void for_slices(Jobs& jobs, const Body& body) const {
    jobs.parallel_for(slice_count(), [&](std::size_t slice) {
      body(slice, slice * slice_size, std::min(items_.size(), (slice + 1) * slice_size));
    });
  }

  void fill(const Query<const Position, Entity, const T>& entities) {
    unsorted_.resize(entities.size());
    items_.resize(entities.size());
    entities.parallel_enumerate(
        [unsorted = unsorted_.data()](std::size_t index, const Position& position, Entity entity, const T& data) {
          unsorted[index] = {position, entity, data};
        });
    index_.rebuild(points_of(unsorted_.data(), items_.size()), entities.jobs(),
                   [this](std::size_t begin, std::size_t end) {
                     Item* items = items_.data();
                     const Item* unsorted = unsorted_.data();
                     const std::uint32_t* sources = index_.sources();
                     for (std::size_t place = begin; place < end; ++place) items[place] = unsorted[sources[place]];
                   });
  }

  detail::GridIndex index_;
  std::vector<Item> items_;
  std::vector<Item> unsorted_;
  std::vector<std::vector<std::pair<const Item*, const Item*>>> pairs_;  // By slice.
};

}  // namespace tw
