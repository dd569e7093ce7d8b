#include "schedule/fusion.hpp"

#include <algorithm>
#include <ranges>

namespace tw::detail {
namespace {

bool is_fusable(const System& system) { return system.per_entity() && !system.serial() && !system.exclusive(); }

class Planner {
 public:
  Planner(std::span<const System* const> systems, ExplicitOrder is_ordered)
      : systems_(systems), is_ordered_(is_ordered) {}

  std::vector<PlannedTask> plan() && {
    for (std::size_t position = 0; position < systems_.size(); ++position) place(position);
    return std::move(tasks_);
  }

 private:
  /// A flag for each task.
  using TaskSet = std::vector<bool>;

  void place(std::size_t position) {
    PlannedTask own{{position}};
    TaskSet ancestors(systems_.size());
    for (std::size_t task = tasks_.size(); task-- > 0;) {
      if (ancestors[task]) continue;
      std::optional<std::string> reason = reason_to_follow(tasks_[task], position);
      if (!reason) continue;
      own.waits.push_back({task, std::move(*reason)});
      ancestors[task] = true;
      for (std::size_t i = 0; i < task; ++i) ancestors[i] = ancestors[i] || ancestors_[task][i];
    }

    for (std::size_t task = tasks_.size(); task-- > 0;) {
      TaskSet others = ancestors;
      others[task] = false;
      if (others != ancestors_[task] || !can_join(tasks_[task], position)) continue;
      tasks_[task].positions.push_back(position);
      return;
    }
    tasks_.push_back(std::move(own));
    ancestors_.push_back(std::move(ancestors));
  }

  /// Why a system must wait for a task. The reason comes from the last of the task's systems that gives one.
  std::optional<std::string> reason_to_follow(const PlannedTask& task, std::size_t position) const {
    for (const std::size_t earlier : std::views::reverse(task.positions)) {
      if (is_ordered_(earlier, position)) return "ordered by before or after";
      if (systems_[earlier]->startup()) return "start-up comes first";
      if (auto reason = conflict_between(systems_[earlier]->uses(), systems_[position]->uses())) return reason;
    }
    return std::nullopt;
  }

  bool can_join(const PlannedTask& task, std::size_t position) const {
    const System& system = *systems_[position];
    const auto allows = [&](std::size_t earlier) {
      const std::span<const Use> uses = systems_[earlier]->uses();
      // An order that no conflict explains is there for something that the parameters do not show.
      if (is_ordered_(earlier, position) && !conflict_between(uses, system.uses())) return false;
      return is_fusable(*systems_[earlier]) && !conflict_across_entities(uses, system.uses());
    };
    const auto shares = [&](std::size_t earlier) { return share_a_column(systems_[earlier]->uses(), system.uses()); };
    return is_fusable(system) && std::ranges::all_of(task.positions, allows) &&
           std::ranges::any_of(task.positions, shares);
  }

  std::span<const System* const> systems_;
  ExplicitOrder is_ordered_;
  std::vector<PlannedTask> tasks_;
  std::vector<TaskSet> ancestors_;  // By task: all that finish before it begins.
};

}  // namespace

std::vector<PlannedTask> plan_tasks(std::span<const System* const> systems, ExplicitOrder is_ordered) {
  return Planner(systems, is_ordered).plan();
}

}  // namespace tw::detail
