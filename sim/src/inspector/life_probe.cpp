#include "inspector/probe.hpp"
#include "values/value_text.hpp"

namespace tw::detail {
namespace {

class LifeProbe final : public Probe {
 public:
  LifeProbe(Store& store, Entity entity, LifeStage stage) : entities_(store.entities), entity_(entity), stage_(stage) {}

  void start() override {
    changes_.clear();
    reached_ = stage_of(entity_, entities_) >= stage_;
  }

  bool may_find_between(const State& earlier, const State& later) const override {
    return stage_of(entity_, earlier.entities) < stage_ && stage_of(entity_, later.entities) >= stage_;
  }

 private:
  void look_after(const StepDone& step) override {
    if (reached_ || stage_of(entity_, entities_) < stage_) return;
    reached_ = true;
    FieldChange& change = changes_.emplace_back(FieldChange{.by = to_tick_step(step), .field = {entity_}});
    (stage_ == LifeStage::alive ? change.after : change.before) = to_field_value(view_of(entity_), {}, {});
  }

  Entities& entities_;
  Entity entity_;
  LifeStage stage_;
  bool reached_ = false;
};

}  // namespace

std::unique_ptr<Probe> make_life_probe(Store& store, Entity entity, LifeStage stage) {
  return std::make_unique<LifeProbe>(store, entity, stage);
}

}  // namespace tw::detail
