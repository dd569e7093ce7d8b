#include "chaos/views.hpp"

#include "chaos/choices.hpp"
#include "chaos/game.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

Entity random_object(Stage& stage, Random& random) {
  Entity chosen;
  std::uint32_t seen = 0;
  stage.each<Position>([&](Entity object, const Position&) {
    if (random.below(++seen) == 0) chosen = object;
  });
  return chosen;
}

Eye random_eye(Stage& stage, Random& random) {
  const glm::vec3 position{random.between(-80, 80), random.between(-80, 80), random.between(20, 200)};
  const Entity object = random_object(stage, random);
  return one_of<Eye>(random, {Overview{}, Camera{position}, Camera{.position = position, .lens = {0.8F, 100}},
                              Chase{object}, Through{object}, Camera2D{.zoom = random.between(0.3F, 4)}});
}

View random_view(Stage& stage, Random& random) {
  const int layer = random_int(random, 0, layer_count - 1);
  return {.eye = random_eye(stage, random),
          .background = random.color().with_alpha(one_of<std::uint8_t>(random, {0, 128, 255})),
          .border = random.color(),
          .layers = one_of(random, {LayerMask(), LayerMask::only({{0, layer}}), LayerMask::except({layer})}),
          .shadows = random.chance(0.7F)};
}

void reopen_view(Stage& stage, ViewId& id, Random& random) {
  stage.close_view(id);
  View view = random_view(stage, random);
  const glm::vec2 size = random_point(random, {0, 0}, {120, 120});
  view.viewport = Viewport::inset(size, random_point(random, {0, 0}, {1, 1}));
  id = stage.open_view(view);
}

void change_lighting(Lighting& lighting, Random& random) {
  lighting.direction = random.direction();
  lighting.shadows = random.chance(0.5F);
  lighting.shadow_map_size = one_of(random, {64, 100, 256});
}

}  // namespace

void Views::change(Stage& stage, Random& random) {
  ViewId& inset = insets_[random.below(inset_count)];
  do_one_of(random, {
                        [&] { stage.main_view() = random_view(stage, random); },
                        [&] { reopen_view(stage, inset, random); },
                        [&] { stage.close_view(inset); },
                        [&] { change_lighting(stage.lighting(), random); },
                        [&] { stage.mark(random_object(stage, random)); },
                        [&] { stage.show_overlay(random.chance(0.3F)); },
                    });
}

ViewId Views::random_id(Random& random) const { return insets_[random.below(inset_count)]; }

void Views::stop_following(Stage& stage) {
  stage.mark({});
  for (const ViewId id : {ViewId::main, insets_[0], insets_[1], insets_[2]}) {
    View* view = stage.view(id);
    if (!view || std::holds_alternative<Camera>(view->eye) || std::holds_alternative<Camera2D>(view->eye)) continue;
    view->eye = Camera{{0, 30, 90}};
  }
}

void Views::close_all(Stage& stage) {
  for (ViewId& id : insets_) stage.close_view(std::exchange(id, ViewId::main));
}

void check_random_pick(Stage& stage, const Snapshot& shown, Random& random) {
  const std::optional<Hit> hit = stage.pick(random_point(random, {-5, -5}, glm::vec2(stage.size()) + 5.0F));
  if (!hit) return;
  require(hit->position.has_value() == static_cast<bool>(hit->entity), "a pick has a place or an object, and not both");
  require(!hit->entity || Locator().find(shown, hit->entity), "a pick finds an object that tick {} lacks",
          shown.tick());
}

void check_random_selection(Stage& stage, ViewId id, Random& random) {
  const glm::vec2 corner = random_point(random, {0, 0}, stage.size());
  for (const Entity object : stage.entities_in(corner, random_point(random, {0, 0}, stage.size()), id)) {
    const auto* layer = stage.get<Layer>(object);
    require(stage.view(id)->layers.contains(layer ? layer->order : 0), "a view selects an object that it leaves out");
  }
}

}  // namespace tw::chaos
