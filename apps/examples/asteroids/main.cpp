// A whole game: one ship against thousands of rocks that keep gathering speed. All of its state is in components and
// resources, so turning time back takes one line. With no display it plays itself, and checks the rewind.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <vector>

#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

#include "screens.hpp"

namespace asteroids {
namespace {

using namespace std::chrono_literals;

constexpr glm::vec2 view_size{1024, 768};
constexpr float fence = 3000;  // From the middle of the field to each side.
constexpr int rock_count = 3300;
constexpr float ship_radius = 9;  // Less than it looks, so that a near miss feels fair.
constexpr float shot_radius = 5;

// The simulation names the atlas even where there is no viewer to load it.
constexpr tw::Atlas art{1};
constexpr int frame_side = 64;
constexpr float painted_radius = 26;
constexpr std::uint32_t ship_frame = 0, glow_frame = 1, first_rock_frame = 2, frame_count = 10;

struct RockKind {
  float radius;
  int points;
  tw::Color color;
};
// Each kind breaks into the one before it.
constexpr std::array<RockKind, 3> rock_kinds{
    {{12, 30, {255, 125, 150}}, {20, 20, {200, 140, 255}}, {32, 10, {115, 150, 255}}}};

struct Velocity {
  glm::vec3 value{};
};
struct Heading {
  float angle = 0, spin = 0;
};
struct Rock {
  std::uint32_t kind;
};
struct Shot {};
// The ship has one for as long as it flies.
struct Pilot {
  tw::Duration next_shot{};
};

struct Scored {
  int points;
};

using Controls = tw::Res<const tw::Actions>;
using Shots = tw::Grid<Shot>;

glm::vec3 any_way(tw::Random& random, float shortest, float longest) {
  const glm::vec3 way = random.direction_2d();
  return way * random.between(shortest, longest);
}

void spawn_rock(tw::Commands commands, tw::Random& random, Rock rock, tw::Position position, Velocity velocity) {
  const RockKind& kind = rock_kinds[rock.kind];
  const tw::Sprite sprite{art, first_rock_frame + random.below(frame_count - first_rock_frame)};
  const Heading heading{random.between(-tw::pi, tw::pi), random.between(-1.5F, 1.5F)};
  commands.spawn(rock, position, velocity, heading, tw::Rotation{}, sprite, kind.color,
                 tw::Scale(kind.radius / painted_radius));
}

void spawn_spark(tw::Commands commands, const tw::Tick& tick, tw::Position position, Velocity velocity, tw::Color color,
                 tw::Duration life) {
  const tw::Tween<tw::Color> fade{color, color.with_alpha(0), tick.time, tick.time + life};
  commands.spawn(position, velocity, tw::Sprite{art, glow_frame}, tw::Scale(0.22F), color, fade,
                 tw::Lifetime::until(fade.end));
}

void scatter_rocks(const tw::Tick& tick, tw::Commands commands) {
  tw::Random random = tick.random();
  for (int placed = 0; placed < rock_count;) {
    const glm::vec3 place{random.between(-fence, fence), random.between(-fence, fence), 0};
    if (glm::length(place) < 260) continue;  // Room for the ship to start in.
    const Rock rock{random.below(rock_kinds.size())};
    spawn_rock(commands, random, rock, place, {any_way(random, 10, 45)});
    ++placed;
  }
}

void launch(const tw::Tick& tick, Controls controls, tw::Res<Game> game, tw::Query<tw::Entity, tw::With<Rock>> rocks,
            tw::Commands commands) {
  if (game->phase == Phase::flying || !controls->pressed(start)) return;
  game->phase = Phase::flying;
  game->score = 0;
  rocks.each([&](tw::Entity rock) { commands.despawn(rock); });
  scatter_rocks(tick, commands);
  commands.teleport(game->ship, {});
  commands.add(game->ship, Pilot{});
  commands.remove<tw::Hidden>(game->ship);
}

void steer(const tw::Tick& tick, Controls controls, Heading& heading, Velocity& velocity, tw::With<Pilot>) {
  heading.spin = 4.2F * (std::max(controls->value(right), 0.0F) - std::max(controls->value(left), 0.0F));
  const float push = 480 * std::max(controls->value(thrust), 0.0F);
  velocity.value += (push * tw::direction_2d(heading.angle) - 1.3F * velocity.value) * tick.dt;
}

void exhaust(const tw::Tick& tick, Controls controls, const tw::Position& position, const Heading& heading,
             const Velocity& velocity, tw::With<Pilot>, tw::Commands commands) {
  if (!controls->held(thrust)) return;
  tw::Random random = tick.random();
  const glm::vec3 back = -tw::direction_2d(heading.angle);
  const Velocity jet{velocity.value + 240.0F * back + any_way(random, 0, 45)};
  spawn_spark(commands, tick, position + 12.0F * back, jet, flame, 350ms);
}

void fire(const tw::Tick& tick, Controls controls, const tw::Position& position, const Heading& heading,
          const Velocity& velocity, Pilot& pilot, tw::Commands commands) {
  // A quick tap may begin and end within one tick, and is then never held.
  if (tick.time < pilot.next_shot || !(controls->held(shoot) || controls->pressed(shoot))) return;
  pilot.next_shot = tick.time + 80ms;
  const glm::vec3 ahead = tw::direction_2d(heading.angle);
  commands.spawn(Shot{}, tw::Position(position + 24.0F * ahead), Velocity{velocity.value + 720.0F * ahead},
                 tw::rotation_2d(heading.angle), tw::Sprite{art, glow_frame}, tw::Scale(0.6F, 0.18F), ice,
                 tw::Lifetime::after(tick, 700ms));
}

void hurry(const tw::Tick& tick, tw::Res<const Game> game, Velocity& velocity, tw::With<Rock>) {
  if (game->phase == Phase::flying) velocity.value *= 1 + 0.025F * tick.dt;
}

void drift(const tw::Tick& tick, Velocity& velocity, tw::Position& position) {
  position += velocity.value * tick.dt;
  for (const int axis : {0, 1}) {
    const bool leaving = std::abs(position[axis]) > fence && position[axis] * velocity.value[axis] > 0;
    if (leaving) velocity.value[axis] *= -1;
  }
}

void turn(const tw::Tick& tick, Heading& heading, tw::Out<tw::Rotation> rotation) {
  heading.angle = tw::wrap_angle(heading.angle + heading.spin * tick.dt);
  rotation = tw::rotation_2d(heading.angle);
}

// Rocks look for shots, and not shots for rocks, so that two hits in one tick break a rock only once.
void shatter(const tw::Tick& tick, tw::Entity entity, const Rock& rock, const tw::Position& position,
             const Velocity& velocity, tw::Res<const Shots> shots, tw::Send<Scored> scored, tw::Commands commands) {
  const RockKind& kind = rock_kinds[rock.kind];
  tw::Entity hit_by;
  shots->within(position, kind.radius + shot_radius, [&](const Shots::Item& shot) { hit_by = shot.entity; });
  if (!hit_by) return;

  commands.despawn(hit_by);
  commands.despawn(entity);
  scored.send({kind.points});
  tw::Random random = tick.random(entity);
  for (int i = 0; i < 12; ++i) spawn_spark(commands, tick, position, {any_way(random, 30, 190)}, kind.color, 550ms);
  if (rock.kind == 0) return;
  const glm::vec3 kick = any_way(random, 30, 70);
  spawn_rock(commands, random, {rock.kind - 1}, position, {velocity.value + kick});
  spawn_rock(commands, random, {rock.kind - 1}, position, {velocity.value - kick});
}

void crash(const tw::Tick& tick, tw::Entity ship, const tw::Position& position, tw::With<Pilot>,
           tw::Query<const Rock, const tw::Position> rocks, tw::Res<Game> game, tw::Commands commands) {
  bool struck = false;
  rocks.each([&](const Rock& rock, const tw::Position& place) {
    if (glm::distance(place, position) < rock_kinds[rock.kind].radius + ship_radius) struck = true;
  });
  if (!struck) return;

  game->phase = Phase::over;
  commands.remove<Pilot>(ship);
  commands.add(ship, tw::Hidden{});
  commands.add(ship, Velocity{});
  tw::Random random = tick.random();
  for (int i = 0; i < 160; ++i) {
    spawn_spark(commands, tick, position, {any_way(random, 10, 300)}, i % 3 == 0 ? ice : flame, 1400ms);
  }
}

void tally(tw::Events<Scored> events, tw::Res<Game> game) {
  for (const Scored& scored : events) game->score += scored.points;
  game->best = std::max(game->best, game->score);
}

void add_scenery(tw::World& world) {
  tw::Random random;
  for (int i = 0; i < 1500; ++i) {
    const float nearness = random.between(0.1F, 0.4F);
    const glm::vec2 reach = fence * nearness + view_size;
    world.spawn(tw::Position{random.between(-reach.x, reach.x), random.between(-reach.y, reach.y)},
                tw::Rectangle{{2, 2}}, tw::Color{200, 215, 255, static_cast<std::uint8_t>(450 * nearness)},
                tw::Layer{.order = -1, .parallax = nearness});
  }
  for (const float side : {-fence, fence}) {
    world.spawn(tw::Position{side, 0}, tw::Rectangle{{3, 2 * fence}}, flame);
    world.spawn(tw::Position{0, side}, tw::Rectangle{{2 * fence, 3}}, flame);
  }
}

void add_game(tw::Simulation& sim, const tw::Bindings& bindings) {
  add_scenery(sim);
  const tw::Entity ship = sim.spawn(tw::Position{}, Velocity{}, Heading{-tw::pi / 2}, tw::Rotation{}, tw::Scale(0.75F),
                                    tw::Sprite{art, ship_frame}, ice, tw::Layer{.order = 1}, tw::Hidden{});
  sim.add_resource(Game{ship});
  sim.add_to_snapshots<Game>();
  sim.add_resource(Shots(64));
  sim.add_actions(bindings);

  sim.add_startup_system<scatter_rocks>("scatter rocks");
  sim.add_system<steer>("steer");
  sim.add_system<hurry>("hurry");
  sim.add_system<drift>("drift");
  sim.add_system<turn>("turn");
  sim.add_system<exhaust>("exhaust");
  sim.add_system<fire>("fire");
  sim.add_system<tw::Tween<tw::Color>::apply>("fade");
  sim.add_system<Shots::rebuild>("index shots");
  sim.add_system<shatter>("shatter");
  sim.add_system<tally>("tally");
  sim.add_system<launch>("launch");
  sim.add_system<crash>("crash");
}

// The art is grey, so that an object's colour tints it.
tw::Color grey(float light, float alpha) {
  const auto byte = [](float share) { return static_cast<std::uint8_t>(255 * std::clamp(share, 0.0F, 1.0F)); };
  return {byte(light), byte(light), byte(light), byte(alpha)};
}

// A polygon with a dark body, a bright edge and a faint halo.
tw::Color neon(glm::vec2 point, const std::vector<glm::vec2>& corners) {
  float distance = frame_side;
  bool inside = false;
  glm::vec2 from = corners.back();
  for (const glm::vec2 to : corners) {
    const glm::vec2 edge = to - from;
    const glm::vec2 offset = point - from;
    const float share = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
    distance = std::min(distance, glm::length(offset - share * edge));
    if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y) inside = !inside;
    from = to;
  }
  const float line = 1.8F - distance;
  if (inside) return grey(std::max(line, 0.13F + 0.4F * tw::exp(-distance / 4)), 1);
  return grey(1, std::max(line, 0.3F - distance / 13));
}

tw::Image paint_art() {
  tw::Image image{.width = frame_side, .height = frame_side * frame_count};
  const auto paint_frame = [&image](const auto& color_at) {
    for (int y = 0; y < frame_side; ++y) {
      for (int x = 0; x < frame_side; ++x) image.pixels.push_back(color_at(glm::vec2(x, y) - (frame_side - 1) / 2.0F));
    }
  };
  paint_frame([](glm::vec2 point) { return neon(point, {{26, 0}, {-19, 18}, {-10, 0}, {-19, -18}}); });
  paint_frame([](glm::vec2 point) { return grey(1, 2.5F * tw::exp(-glm::length(point) / 12) - 0.2F); });
  tw::Random random;
  for (std::uint32_t frame = first_rock_frame; frame < frame_count; ++frame) {
    std::vector<glm::vec2> corners(11);
    float angle = 0;
    for (glm::vec2& corner : corners) {
      corner = tw::direction_2d(angle) * painted_radius * random.between(0.74F, 1.08F);
      angle += 2 * tw::pi / static_cast<float>(corners.size());
    }
    paint_frame([&](glm::vec2 point) { return neon(point, corners); });
  }
  return image;
}

void play(tw::Simulation& sim, const tw::Bindings& bindings) {
  tw::Viewer viewer({.title = "Asteroids",
                     .size = view_size,
                     .camera = tw::Camera2D{.fit = view_size, .follow = sim.resource<Game>().ship},
                     .steerable = false,
                     .shortcuts = {.quit = std::nullopt},
                     .rates_in_title = false});
  viewer.set_atlas(art, paint_art(), {.frame_size = {frame_side, frame_side}, .smooth = true});
  viewer.add_actions(bindings);
  viewer.on_frame([&](tw::Stage& stage) {
    const bool rewinding = stage.actions().held(rewind) && !stage.loop()->status().paused;
    stage.loop()->set_time_scale(rewinding ? -2 : 1);
    stage.main_view().background = rewinding ? tw::Color{8, 44, 52} : tw::Color{8, 9, 22};
    draw_hud(stage, bindings);
  });
  tw::on_imgui(viewer, PauseMenu(bindings));
  tw::run(sim, viewer);
}

bool play_alone(tw::Simulation& sim) {
  constexpr int ticks = 600;
  for (const tw::Key key : {tw::Key::enter, tw::Key::space, tw::Key::left}) sim.post(tw::ButtonEvent{key, true});
  sim.step(ticks / 2);
  sim.post(tw::ButtonEvent{tw::Key::left, false});
  sim.post(tw::ButtonEvent{tw::Key::up, true});
  sim.step(ticks / 2);

  const int score = sim.resource<Game>().score;
  const std::uint64_t hash = sim.state_hash();
  sim.seek(ticks / 4);
  sim.seek(ticks);
  const bool same = sim.state_hash() == hash;
  std::cout << "score " << score << " after " << ticks << " ticks, and a rewind gives "
            << (same ? "the same" : "another") << " state\n";
  return score > 0 && same;
}

}  // namespace
}  // namespace asteroids

int main() {
  tw::Simulation sim({.history = true});
  const tw::Bindings bindings = asteroids::usual_bindings();
  asteroids::add_game(sim, bindings);
  if (!tw::Viewer::can_open_window()) return asteroids::play_alone(sim) ? 0 : 1;
  asteroids::play(sim, bindings);
}
