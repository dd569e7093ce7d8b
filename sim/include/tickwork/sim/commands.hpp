#pragma once

#include <type_traits>

#include <tickwork/sim/detail/command_buffer.hpp>

namespace tw {

/// Changes that a system asks for while others run. They are made at the end of the tick, or before the next system
/// that takes `World&`, in the order of systems and then of entities, so ids are the same on any thread count.
/// A command for an entity that has died by then does nothing. Using one inside a nested parallel loop throws.
class Commands {
 public:
  /// A living entity, or one that `spawn` has promised. A promise is good for further commands in the same call alone,
  /// and turns into an `Entity`.
  class Target {
   public:
    Target(Entity entity) : target_(entity ? entity : Entity{}), id_(target_) {}

    /// For a promise, a provisional id. Wherever it is stored by the time the commands are carried out, it then becomes
    /// the real one: in components, resources, events, notices and the captures of jobs.
    operator Entity() const {
      if (!asked_) return id_;
      if (!id_) detail::ProvisionalIdMaker::refuse_past_limits();
      if (!asked_->load(std::memory_order_relaxed)) asked_->store(true, std::memory_order_relaxed);
      return id_;
    }

   private:
    friend Commands;
    Target(std::uint32_t spawn, Entity id, std::atomic<bool>* asked) : target_{spawn, 0}, id_(id), asked_(asked) {}

    detail::Target target_;
    Entity id_;
    std::atomic<bool>* asked_ = nullptr;
  };

  template <class... Components>
  Target spawn(const Components&... components) const {
    const Entity id = buffer_->ids.id_of(row_, buffer_->spawns - earlier_spawns_);
    push(detail::Op::spawn, id, detail::component_ids<Components...>, buffer_->keep(components)...);
    return {++buffer_->spawns, id, buffer_->ids_asked};
  }

  /// Its children go with it.
  void despawn(Target entity) const { push(detail::Op::despawn, entity.target_, {}); }

  /// Adds a component, or sets the one that is there.
  template <class T>
  void add(Target entity, const T& component) const {
    push(detail::Op::add, entity.target_, detail::component_ids<T>, buffer_->keep(component));
  }

  /// As `World::remove`.
  template <class T>
  void remove(Target entity) const {
    push(detail::Op::remove, entity.target_, detail::component_ids<T>);
  }

  /// As `World::set_parent`.
  void set_parent(Target child, Target parent) const {
    push(detail::Op::set_parent, child.target_, detail::one_type_id<Entity>, parent.target_);
  }

  /// As `World::teleport`.
  void teleport(Target entity, const Position& position) const {
    push(detail::Op::teleport, entity.target_, detail::one_type_id<Position>, position);
  }

  /// Sends a value to the display, such as a sound to play. See `NoticeQueue`.
  template <class Notice>
  void notify(const Notice& notice) const {
    push(detail::Op::notify, {}, detail::one_type_id<Notice>, buffer_->keep(notice));
    Message::of(notice);  // For its checks at compile time.
  }

  /// Ends the run, or the `step`, after this tick.
  void stop() const { push(detail::Op::stop, {}, {}); }

  /// Runs `job` on a low-priority thread, for as many ticks as it needs. It may take a `std::stop_token`, and must
  /// capture copies of what it uses. The value that it returns is posted, and so arrives as `Events<Result>`.
  ///
  /// If a rollback runs this tick again and it asks for the same job, the first one stands. Jobs are compared by what
  /// they capture, so one that captures a list, or anything else that is not plain, is taken to differ, and is started
  /// afresh.
  template <class Job>
  void start(Job job) const {
    const detail::JobKey key = detail::job_key(job);
    request(key, std::move(job), {});
  }

  /// The same, for a job that is compared by `key` alone: a value that says what it is asked.
  template <class Key, class Job>
  void start(const Key& key, Job job) const {
    request(key_of(key), std::move(job), {});
  }

  /// As `start`, but the result arrives in exactly the tick numbered `due`, which waits for it if it must. It must be a
  /// later one than this. The job must compute the same from the same captures, and is then as repeatable as a system.
  template <class Job>
  void start_due(std::int64_t due, Job job) const {
    const detail::JobKey key = detail::job_key(job);
    request(key, std::move(job), due);
  }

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
  std::uint32_t earlier_spawns_;  // Those of the calls before this one.
};

}  // namespace tw
