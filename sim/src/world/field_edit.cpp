#include "world/field_edit.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>

#include "values/limits.hpp"
#include "values/value_text.hpp"
#include "world/hierarchy.hpp"
#include "world/world_field.hpp"

namespace tw::detail {
namespace {

/// An edit that has been checked against the world as it is.
class CheckedEdit {
 public:
  CheckedEdit(const FieldEdit& edit, Store& store)
      : store_(store), field_(store, {edit.entity, edit.field.str()}), text_(edit.value.view()) {
    try {
      check();
    } catch (const Error& error) {
      throw Error(fmt::format("{} cannot be set to {}: {}", to_string(field_.path()), in_quotes(text_), error.what()));
    }
  }

  void apply() const {
    const Entity entity = field_.entity();
    if (sets_parent()) {
      set_parent(store_.entities, entity, scalar_.data());
      return;
    }
    void* whole =
        entity ? store_.entities.edit(entity, field_.type()) : store_.resources.find(field_.type())->object.get();
    if (field_.type() == type_id<Text> && field_.route().name() == "bytes") {
      auto& label = *static_cast<Text*>(whole);
      label = Text(text_, label.align());
    } else if (const std::optional<FieldRoute::End> end = field_.route().locate(whole, true)) {
      write(*end);
    }
    if (entity && field_.type()->publish == Publish::blended) store_.entities.snap(entity);
  }

 private:
  bool sets_parent() const { return field_.entity() && field_.type() == type_id<Parent>; }

  void check() {
    void* whole = const_cast<void*>(field_.whole_in(store_));
    const std::optional<FieldRoute::End> end = whole ? field_.route().locate(whole, false) : std::nullopt;
    if (!end) throw Error("it is not there");
    if (!field_.entity() && store_.resources.find(field_.type())->rebuilt_each_tick)
      throw Error("it is rebuilt in each tick");
    if (holds_text(*end->type)) {
      check_text(*end);
    } else if (is_scalar(end->type->kind)) {
      check_scalar(*end);
    } else {
      throw Error("only a number, a bool, an enum, a duration, an entity or a text can be edited");
    }
  }

  void check_text(const FieldRoute::End& end) const {
    std::size_t most = end.type->kind == TypeKind::array ? end.type->count : max_list_size;
    if (end.field) most = std::min(most, end.field->max_size.value_or(most));
    if (text_.size() > most) throw Error(fmt::format("it holds at most {} bytes", most));
  }

  void check_scalar(const FieldRoute::End& end) {
    scalar_ = parse_scalar(*end.type, text_);
    if (const auto broken = find_broken_limit_of_one(*end.type, scalar_.data(), end.range))
      throw Error("that" + *broken);
    if (end.field && end.field->bit_count > 0) {
      const FieldDescription alone{.type = end.type, .bit_count = end.field->bit_count};
      if (load_bits(alone, scalar_.data()) != load_integer(*end.type, scalar_.data()))
        throw Error(fmt::format("it has {} bits", alone.bit_count));
    }
    if (end.type->kind != TypeKind::entity) return;
    const auto target = std::bit_cast<Entity>(scalar_);
    if (is_provisional(target)) throw Error("no entity has so high an index");
    if (sets_parent()) check_ancestry(store_.entities, field_.entity(), target);
  }

  void write(const FieldRoute::End& end) const {
    if (end.type->kind == TypeKind::text) {
      std::ranges::copy(text_, static_cast<char*>(end.type->traits.container->reset(end.value, text_.size())));
    } else if (end.type->kind == TypeKind::array) {
      std::fill_n(end.value, end.type->count, std::byte{});
      std::ranges::copy(text_, reinterpret_cast<char*>(end.value));
    } else if (end.field && end.field->bit_count > 0) {
      store_bits(*end.field, end.value, load_integer(*end.type, scalar_.data()));
    } else {
      std::copy_n(scalar_.begin(), end.type->size, end.value);
    }
  }

  Store& store_;
  WorldField field_;
  std::string_view text_;
  alignas(std::int64_t) ScalarBytes scalar_{};
};

}  // namespace

void check_edit(const FieldEdit& edit, Store& store) { const CheckedEdit checked(edit, store); }

bool try_to_apply(const FieldEdit& edit, Store& store) {
  std::optional<CheckedEdit> checked;
  try {
    checked.emplace(edit, store);
  } catch (const Error&) {
    return false;
  }
  checked->apply();
  return true;
}

}  // namespace tw::detail
