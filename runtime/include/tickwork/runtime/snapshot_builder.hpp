// For an app that keeps a world of its own and wants Tickwork to draw it:
//
//   tw::SnapshotRef publish() override {
//     builder.add(ids, positions, spheres, colors);  // vectors, arrays or spans of one length
//     return builder.finish(moment());
//   }
#pragma once

#include <array>
#include <memory>
#include <span>

#include <tickwork/runtime/snapshot.hpp>

namespace tw {

/// Makes snapshots from plain arrays. It matches objects to the previous snapshot by their ids, and shares the chunks
/// that did not change. One thread at a time.
class SnapshotBuilder {
 public:
  SnapshotBuilder();
  ~SnapshotBuilder();

  /// Adds a batch, with one value from each of `columns` for each id. Throws if their lengths differ. Keep entity
  /// indices small, as memory grows with the largest index.
  template <class... Columns>
  void add(std::span<const Entity> entities, const Columns&... columns) {
    const std::array sources{source_of(entities), source_of(columns)...};
    add_batch(sources);
  }

  /// Adds one value for the whole world, which `Snapshot::resource` finds.
  template <detail::Plain T>
  void add_resource(const T& value) {
    add_resource(detail::type_id<T>, &value);
  }

  /// Returns a snapshot of what was added since the last call. It blends from the previous snapshot if that was of the
  /// tick before.
  SnapshotRef finish(Moment moment);

 private:
  struct Source {
    detail::TypeId type;
    const void* values;
    std::size_t count;
  };

  template <class Range>
  static Source source_of(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::data(range))>;
    static_assert(detail::Plain<T> && !std::is_empty_v<T>, "A column must hold plain structs with at least one field.");
    return {detail::type_id<T>, std::data(range), std::size(range)};
  }

  void add_batch(std::span<const Source> sources);
  void add_resource(detail::TypeId type, const void* value);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
