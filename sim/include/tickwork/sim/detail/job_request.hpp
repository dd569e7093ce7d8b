#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {

/// An event that arrives after a load, in place of the result of each job that was still running at the save. A game
/// that takes `Events<Unanswered<Result>>` is expected to start those jobs again, so its saves never wait for them.
template <class Result>
struct Unanswered {};

namespace detail {

/// Does its work, and hands the result to the second argument.
using BackgroundJob = std::function<void(const std::stop_token&, FunctionRef<void(Message)>)>;

/// A hash of a job's request, which tells whether a resimulated tick requests the same job.
using JobKey = std::optional<std::uint64_t>;

std::uint64_t hash_of_value(TypeId type, const void* value);

/// Returns nothing if the value cannot be compared.
template <class T>
JobKey job_key(const T& value) {
  if constexpr (can_store<T>() && alignof(T) <= max_plain_alignment) {
    return hash_of_value(type_id<T>, &value);
  } else {
    return std::nullopt;
  }
}

struct JobRequest {
  BackgroundJob work;
  JobKey key;
  TypeId result;
  TypeId unanswered;
  std::span<std::byte> captures;    ///< The function object that `work` calls.
  std::optional<std::int64_t> due;  ///< The tick in which the result arrives, if that is fixed.
};

template <class Job>
auto run_job(Job& job, [[maybe_unused]] const std::stop_token& stop) {
  if constexpr (std::is_invocable_v<Job&, std::stop_token>) {
    return job(stop);
  } else {
    return job();
  }
}

template <class Job>
JobRequest make_job_request(Job job, JobKey key, std::optional<std::int64_t> due) {
  using Result = decltype(detail::run_job(job, {}));
  auto kept = std::make_shared<Job>(std::move(job));
  const std::span captures(reinterpret_cast<std::byte*>(kept.get()), sizeof(Job));
  auto work = [kept = std::move(kept)](const std::stop_token& stop, FunctionRef<void(Message)> post) {
    post(Message::of(detail::run_job(*kept, stop)));
  };
  return {std::move(work), key, type_id<Result>, type_id<Unanswered<Result>>, captures, due};
}

}  // namespace detail
}  // namespace tw
