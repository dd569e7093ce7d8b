#pragma once

#include <fmt/format.h>

#include <list>
#include <mutex>
#include <optional>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

/// Assigns the ids of one kind of asset, and passes each change to the drawing thread, in order.
template <class Asset>
class AssetQueue {
 public:
  /// How many ids an app may choose from. Ids that are assigned automatically may go past this range.
  static constexpr std::uint32_t choice = 65'536;

  struct Change {
    std::uint32_t id;
    std::optional<Asset> asset;  ///< Empty to remove the asset.
  };

  AssetQueue(const char* kind, std::uint32_t first_id) : kind_(kind), first_id_(first_id), next_id_(first_id) {}

  /// Queues `asset` under `id`, or under the next free id, and returns the id. Throws if an app may not use `id`. Any
  /// thread.
  std::uint32_t set(std::optional<std::uint32_t> id, Asset asset) {
    std::list<Change> change;
    change.push_back({0, std::move(asset)});
    const std::scoped_lock lock(mutex_);
    if (id) require_own(*id);
    change.front().id = id.value_or(next_id_);
    next_id_ = std::max(next_id_, change.front().id + 1);
    posted_.splice(posted_.end(), change);
    return posted_.back().id;
  }

  /// Does nothing for an id that has never been set. Any thread.
  void remove(std::uint32_t id) {
    const std::scoped_lock lock(mutex_);
    require_own(id);
    if (id < next_id_) posted_.push_back({id, std::nullopt});
  }

  /// Returns the oldest change, or null. `front` and `pop` are for the drawing thread.
  Change* front() {
    const std::scoped_lock lock(mutex_);
    taken_.splice(taken_.end(), posted_);
    return taken_.empty() ? nullptr : &taken_.front();
  }
  void pop() { taken_.pop_front(); }

 private:
  void require_own(std::uint32_t id) const {
    if (id >= first_id_ && id < std::max(first_id_ + choice, next_id_)) return;
    throw Error(fmt::format("{} {} is not the app's to set or remove: use an id from {} to {}", kind_, id, first_id_,
                            first_id_ + choice - 1));
  }

  const char* kind_;
  std::uint32_t first_id_;
  std::list<Change> taken_;

  std::mutex mutex_;  // Guards the two below, and is held only to link or unlink changes.
  std::list<Change> posted_;
  std::uint32_t next_id_;
};

}  // namespace tw::detail
