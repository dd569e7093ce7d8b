#include <cmath>
#include <unordered_map>

#include "inspector/probe.hpp"
#include "values/floats.hpp"
#include "values/value_text.hpp"
#include "world/world_field.hpp"

namespace tw::detail {
namespace {

/// A resource with more floats than this is read only after the steps that are meant to write it.
constexpr std::size_t few_floats = 1024;

bool may_write_resource(const StepDone& step, TypeId type) {
  if (step.source != ChangeSource::system)
    return step.source != ChangeSource::commands && step.source != ChangeSource::input;
  return std::ranges::any_of(step.system->uses(), [type](const Use& use) {
    return use.kind == Use::Kind::world || use.kind == Use::Kind::captures || (use.writes && use.type == type);
  });
}

FieldValue value_of(FloatPart part, const FieldValue& like) {
  const auto narrow = static_cast<float>(part.number);
  const void* bytes = part.type->size == sizeof narrow ? static_cast<const void*>(&narrow) : &part.number;
  return to_field_value({*part.type, bytes}, like.name, like.path);
}

/// Finds the first NaN that a step leaves where there was none. It keeps a share in the blocks as they were before the
/// step, so it reads only the blocks that were replaced, and still has the earlier values.
class NanProbe final : public Probe {
 public:
  NanProbe(Store& store, const FieldPath& within) : store_(store), entity_(within.entity) {
    if (within.path.empty()) return;
    const WorldField field(store, within, entity_ ? WorldField::Among::components : WorldField::Among::both);
    type_ = field.type();
    path_ = field.route().path();
  }

  void start() override {
    changes_.clear();
    keep_tables();
    for (const Resource& resource : store_.resources.all()) {
      if (covers(resource)) read(resource, resources_[resource.type.address()]);
    }
  }

 private:
  using Floats = std::vector<FloatPart>;

  bool covers(TypeId type) const { return !type_ || type == type_; }

  /// A resource that is rebuilt in each tick is stale when a tick begins, so it is covered only if the path names it.
  bool covers(const Resource& resource) const {
    return !entity_ && covers(resource.type) && (!resource.rebuilt_each_tick || type_);
  }

  static void read(const Resource& resource, Floats& floats) {
    floats.clear();
    list_floats(resource.type->description(), static_cast<const std::byte*>(resource.object.get()), floats);
  }

  void keep_tables() {
    tables_.clear();
    places_.clear();
    for (const Table* table : store_.entities.tables().occupied()) {
      if (!entity_ || store_.entities.locate(entity_).table == table) tables_.push_back(table->image());
    }
  }

  void look_after(const StepDone& step) override {
    const std::vector<TableImage> before = std::move(tables_);
    keep_tables();
    auto old = before.begin();
    for (const TableImage& table : tables_) {
      // Tables keep their order, so those that were there come up one after another.
      const auto same = std::ranges::find(old, before.end(), table.archetype, &TableImage::archetype);
      if (same != before.end()) old = same;
      for (std::size_t column = 1; column < table.archetype->stored.size(); ++column)
        look_at_column(step, table, column, same == before.end() ? nullptr : &*same, before);
    }
    for (const Resource& resource : store_.resources.all()) {
      if (covers(resource)) look_at_resource(step, resource);
    }
  }

  void look_at_column(const StepDone& step, const TableImage& table, std::size_t column, const TableImage* old,
                      std::span<const TableImage> before) {
    const TypeId type = table.archetype->stored[column];
    for (std::size_t chunk = 0; covers(type) && changes_.empty() && chunk < chunks_for(table.rows); ++chunk) {
      const BlockRef& block = table.column(column)[chunk].to;
      if (old != nullptr && chunk < chunks_for(old->rows) && old->column(column)[chunk].to == block) continue;
      if (!has_nan(type->description(), block->bytes, table.chunk_size(chunk), type->size)) continue;
      for (std::size_t row = chunk * chunk_rows; row < chunk * chunk_rows + table.chunk_size(chunk); ++row) {
        const Entity entity = ImageRow{&table, row}.entity();
        if ((entity_ && entity != entity_) || !has_nan(type->description(), table.at(column, row), 1, 0)) continue;
        const bool stayed = old != nullptr && row < old->rows && ImageRow{old, row}.entity() == entity;
        look_at_component(step, entity, type, table.at(column, row),
                          stayed ? old->at(column, row) : find_moved(entity, type, before));
      }
    }
  }

  /// Finds the earlier value of an entity that has changed rows. Returns null if the entity did not have the component.
  const std::byte* find_moved(Entity entity, TypeId type, std::span<const TableImage> before) {
    if (places_.empty()) {
      for (const TableImage& table : before) {
        for (ImageRow place{&table, 0}; place.row < table.rows; ++place.row)
          places_.emplace(place.entity().index, place);
      }
    }
    const auto place = places_.find(entity.index);
    return place != places_.end() && place->second.entity() == entity ? place->second.find(type) : nullptr;
  }

  void look_at_component(const StepDone& step, Entity entity, TypeId type, const std::byte* now, const std::byte* old) {
    now_.clear();
    old_.clear();
    list_floats(type->description(), now, now_);
    if (old) list_floats(type->description(), old, old_);
    compare(step, entity, {type->description(), now}, old_);
  }

  void look_at_resource(const StepDone& step, const Resource& resource) {
    Floats& old = resources_[resource.type.address()];
    if (old.size() > few_floats && !may_write_resource(step, resource.type)) return;
    read(resource, now_);
    compare(step, {}, {resource.type->description(), resource.object.get()}, old);
    old.swap(now_);
  }

  /// `now_` has the floats of `whole`. If there are more or fewer than before, they may have shifted, and a NaN is new
  /// only if the number of NaNs has grown.
  void compare(const StepDone& step, Entity entity, ValueView whole, const Floats& old) {
    const auto is_nan = [](FloatPart part) { return std::isnan(part.number); };
    const bool lined_up = old.size() == now_.size();
    if (!lined_up && std::ranges::count_if(now_, is_nan) <= std::ranges::count_if(old, is_nan)) return;
    for (std::size_t i = 0; changes_.empty() && i < now_.size(); ++i) {
      if (!is_nan(now_[i]) || (i < old.size() && is_nan(old[i]))) continue;
      const FieldRoute route(whole.type(), steps_to_float(whole, i));
      if (!path_.empty() && !lies_within(route.path(), path_)) continue;
      FieldChange change{0, to_tick_step(step), {entity, route.path()}};
      change.after = to_field_value(route.follow(address_of(whole)).value_or(whole), route.name(), route.path());
      if (lined_up) change.before = value_of(old[i], *change.after);
      changes_.push_back(std::move(change));
    }
  }

  Store& store_;
  Entity entity_;  // These three narrow the search, if they are set.
  TypeId type_;
  std::string path_;

  std::vector<TableImage> tables_;
  std::unordered_map<const void*, Floats> resources_;  // By `TypeId::address`.
  // Each entity's row before the step, by index. Filled when it is first needed.
  std::unordered_map<std::uint32_t, ImageRow> places_;
  Floats now_;
  Floats old_;
};

}  // namespace

std::unique_ptr<Probe> make_nan_probe(Store& store, const FieldPath& within) {
  return std::make_unique<NanProbe>(store, within);
}

}  // namespace tw::detail
