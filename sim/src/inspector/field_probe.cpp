#include <fmt/format.h>
#include <cmath>
#include <ranges>

#include <tickwork/runtime/error.hpp>

#include "inspector/probe.hpp"
#include "values/encoding.hpp"
#include "world/world_field.hpp"

namespace tw::detail {
namespace {

bool crosses(const std::optional<FieldValue>& before, const std::optional<FieldValue>& after, double level) {
  if (!before || !before->number || !after || !after->number) return false;
  return (*before->number < level && *after->number >= level) || (*before->number > level && *after->number <= level);
}

/// Follows one field of one entity or resource.
class FieldProbe final : public Probe {
 public:
  FieldProbe(Store& store, const FieldWatch& watch) : store_(store), field_(store, watch.field) {
    if (watch.trigger != WatchTrigger::crosses) return;
    field_.require_number("cross a level");
    if (std::isnan(watch.level)) throw Error("no number crosses NaN: use WatchTrigger::becomes_nan");
    // Round the level as the field would, so that 0.1F reaches 0.1.
    level_ = field_.route().ends_in_a_float() ? static_cast<float>(watch.level) : watch.level;
  }

  void start() override {
    changes_.clear();
    read(latest_);
    latest_.value = field_.value_in(store_);
    first_ = latest_;
  }

  bool may_find_between(const State& earlier, const State& later) const override {
    const Entity entity = field_.entity();
    if (!entity) return true;
    const std::optional<ImageRow> then = find_row(earlier.entities.tables, entity);
    const std::optional<ImageRow> now = find_row(later.entities.tables, entity);
    if (!then || !now) return stage_of(entity, earlier.entities) != stage_of(entity, later.entities);
    // Any write would have copied a block that the earlier state holds.
    return then->row != now->row || then->block_of(field_.type()) != now->block_of(field_.type());
  }

 private:
  struct Reading {
    const TypeDescription* type = nullptr;  // Null if the field is not there.
    Bytes bytes{};
    std::optional<FieldValue> value{};

    bool same_as(const Reading& other) const { return type == other.type && bytes == other.bytes; }
  };

  /// Fills in everything but `Reading::value`.
  void read(Reading& reading) {
    const std::optional<ValueView> view = field_.view_in(store_);
    reading.type = view ? &view->type() : nullptr;
    reading.bytes.clear();
    if (!view) return;
    const Resource* resource = field_.entity() ? nullptr : store_.resources.find(field_.type());
    if (resource && resource->save && view->type().traits.has_opaque && !view->type().traits.plain) {
      reading.bytes = resource->save(resource->object.get());  // The object's own bytes are pointers.
    } else {
      const std::span bytes = encoded(view->type(), address_of(*view), 1, scratch_);
      reading.bytes.assign(bytes.begin(), bytes.end());
    }
  }

  void look_after(const StepDone& step) override {
    read(next_);
    if (next_.same_as(latest_)) return;
    next_.value = field_.value_in(store_);
    if (step.replaced_ids() && !changes_.empty()) {
      changes_.back().after = next_.value;  // The real id is credited to the step that wrote the provisional one.
    } else {
      changes_.push_back({0, to_tick_step(step), field_.path(), latest_.value, next_.value});
    }
    std::swap(latest_, next_);
  }

  std::vector<FieldChange> conclude(std::vector<FieldChange> changes) override {
    if (changes.empty()) return {};
    const Reading first = std::exchange(first_, latest_);
    if (first.same_as(latest_)) return {};
    if (!level_) return changes;
    if (!crosses(first.value, latest_.value, *level_)) return {};
    const auto crossing = std::ranges::find_if(std::views::reverse(changes), [this](const FieldChange& change) {
      return crosses(change.before, change.after, *level_);
    });
    if (crossing.base() != changes.begin()) changes.erase(crossing.base(), changes.end());
    return changes;
  }

  Store& store_;
  WorldField field_;
  std::optional<double> level_;
  Reading first_;  // The field when the tick began.
  Reading latest_;
  Reading next_;
  Bytes scratch_;
};

}  // namespace

std::unique_ptr<Probe> make_field_probe(Store& store, const FieldWatch& watch) {
  return std::make_unique<FieldProbe>(store, watch);
}

}  // namespace tw::detail
