#pragma once

#include <type_traits>

#include <tickwork/sim/detail/command_buffer.hpp>

namespace tw {

/// A command buffer: structural changes that a system requests while other systems run. They are applied at the end of
/// the tick, or before the next system that takes `World&`. The order is that of the systems and then of the entities,
/// so ids are the same on any thread count. A command for an entity that has died by then does nothing. Using
/// `Commands` inside a nested parallel loop throws.
class Commands {
 public:
  /// The target of a command: a living entity, or a pending one that `spawn` returned. A pending target is valid for
  /// further commands only within the same call of the system. It converts to an `Entity`.
  class Target {
   public:
    Target(Entity entity) : target_(entity ? entity : Entity{}), id_(target_) {}

    /// For a pending target, returns a provisional id. When the commands are applied, the real id replaces it wherever
    /// it has been stored: in components, resources, events, notices and the captures of jobs.
    operator Entity() const {
      if (!id_requested_) return id_;
      if (!id_) detail::ProvisionalIdMaker::refuse_past_limits();
      if (!id_requested_->load(std::memory_order_relaxed)) id_requested_->store(true, std::memory_order_relaxed);
      return id_;
    }

   private:
    friend Commands;
    Target(std::uint32_t spawn, Entity id, std::atomic<bool>* id_requested)
        : target_{spawn, 0}, id_(id), id_requested_(id_requested) {}

    detail::Target target_;
    Entity id_;
    std::atomic<bool>* id_requested_ = nullptr;
  };

  /// Spawns an entity with these components. Further commands may refer to the result.
  template <class... Components>
  Target spawn(const Components&... components) const {
    const Entity id = buffer_->ids.id_of(row_, buffer_->spawns - earlier_spawns_);
    push(detail::Op::spawn, id, detail::component_ids<Components...>, buffer_->keep(components)...);
    return {++buffer_->spawns, id, buffer_->ids_requested};
  }

  /// Despawns an entity and its children.
  void despawn(Target entity) const { push(detail::Op::despawn, entity.target_, {}); }

  /// Adds a component, or overwrites it if the entity already has one.
  template <class T>
  void add(Target entity, const T& component) const {
    push(detail::Op::add, entity.target_, detail::component_ids<T>, buffer_->keep(component));
  }

  /// The deferred form of `World::remove`.
  template <class T>
  void remove(Target entity) const {
    push(detail::Op::remove, entity.target_, detail::component_ids<T>);
  }

  /// The deferred form of `World::set_parent`.
  void set_parent(Target child, Target parent) const {
    push(detail::Op::set_parent, child.target_, detail::one_type_id<Entity>, parent.target_);
  }

  /// The deferred form of `World::teleport`.
  void teleport(Target entity, const Position& position) const {
    push(detail::Op::teleport, entity.target_, detail::one_type_id<Position>, position);
  }

  /// Sends a value to the display, such as a sound to play. See `NoticeQueue`.
  template <class Notice>
  void notify(const Notice& notice) const {
    push(detail::Op::notify, {}, detail::one_type_id<Notice>, buffer_->keep(notice));
    Message::of(notice);  // Called only for its compile-time checks.
  }

  /// Ends the run, or the `step`, after this tick.
  void stop() const { push(detail::Op::stop, {}, {}); }

  /// Runs `job` on a low-priority thread, for as many ticks as it needs. It may take a `std::stop_token`, and must
  /// capture copies of what it uses. The value that it returns is posted, and so arrives as `Events<Result>`.
  ///
  /// If a rollback runs this tick again and the tick requests the same job, the first job is kept. Jobs are compared by
  /// their captures. A job that captures a list, or anything else that is not plain data, always counts as different
  /// and is started again.
  template <class Job>
  void start(Job job) const {
    const detail::JobKey key = detail::job_key(job);
    request(key, std::move(job), {});
  }

  /// Starts a job that is compared by `key` instead of by its captures. The key is a value that identifies the request.
  template <class Key, class Job>
  void start(const Key& key, Job job) const {
    request(key_of(key), std::move(job), {});
  }

  /// Like `start`, but the result arrives in exactly the tick numbered `due`, which waits for it if necessary. `due`
  /// must be later than the current tick. The job must compute the same result from the same captures, and is then as
  /// deterministic as a system.
  template <class Job>
  void start_due(std::int64_t due, Job job) const {
    const detail::JobKey key = detail::job_key(job);
    request(key, std::move(job), due);
  }

  /// Like `start_due`, for a job that is compared by `key`.
  template <class Key, class Job>
  void start_due(std::int64_t due, const Key& key, Job job) const {
    request(key_of(key), std::move(job), due);
  }

 private:
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::commands};
  TICKWORK_GLUE Commands(void* out, std::size_t row)
      : buffer_(static_cast<detail::CommandBuffer*>(out)), row_(row), earlier_spawns_(buffer_->spawns) {}

  template <class... Values>
  void push(detail::Op op, detail::Target target, std::span<const detail::TypeId> types,
            const Values&... values) const {
    const detail::Command command{op, static_cast<std::uint16_t>(types.size()), detail::packed_size<Values...>, target,
                                  types.data()};
    detail::pack(buffer_->append(detail::packed_size<detail::Command, Values...>), command, values...);
  }

  template <class Key>
  static detail::JobKey key_of(const Key& key) {
    static_assert(detail::Storable<Key>, "A job's key must be made of " TICKWORK_STORABLE);
    return detail::job_key(key);
  }

  template <class Job>
  void request(detail::JobKey key, Job job, std::optional<std::int64_t> due) const {
    buffer_->require_own_loop();
    buffer_->jobs.push_back(detail::make_job_request(std::move(job), key, due));
  }

  detail::CommandBuffer* buffer_;
  std::size_t row_;
  std::uint32_t earlier_spawns_;  // The number of spawns that earlier calls put in the buffer.
};

}  // namespace tw
