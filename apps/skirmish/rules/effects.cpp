// What is only there to be seen. It is state all the same, so it pauses, rewinds and is saved with the battle.
#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"
#include "sound/play.hpp"

namespace skirmish {
namespace {

struct Body {};

struct Puff {
  glm::vec3 drift;
  float fade;  ///< Alpha a second.
};

void animate(const tw::Tick& tick, const Soldier& soldier, const Motion& motion, const Weapon& weapon,
             tw::Animation& animation) {
  constexpr tw::NameHash attack = "Attack";
  constexpr tw::NameHash run = "Run";
  constexpr tw::NameHash stand = "Stand";
  // The speed at which he starts to run is above that at which he stops, so that he does not flicker between the two.
  const bool runs = glm::length(motion.velocity) > (animation.current.clip == run ? 0.8F : 1.6F);
  const tw::NameHash gait = runs ? run : stand;
  const tw::NameHash clip = tick.time - weapon.used < attack_clip_length ? attack : gait;
  if (clip == animation.current.clip) return;
  animation.play({.clip = clip, .start = tick.time, .offset = clip == attack ? 0ms : soldier.slot * 137ms}, 120ms);
}

void leave_body(const tw::Tick& tick, tw::Entity self, const Soldier& soldier, const Health& health,
                const tw::Position& position, const tw::Rotation& rotation, tw::Commands commands) {
  if (health.share > 0) return;
  commands.spawn(Body{}, position, rotation, meshes::soldier(soldier.side, soldier.kind), tw::Color{150, 150, 150},
                 tw::Animation{{.clip = "Fall", .start = tick.time, .loop = false}},
                 tw::Material{.casts_shadow = false}, tw::Lifetime::after(tick, 5s));
  if (soldier.slot % 4 == 0) commands.notify(sound::Play{self, index(Sample::fall), position});
}

void sink(const tw::Tick& tick, tw::Position& position, tw::With<Body>) { position.y -= 0.1F * tick.dt; }

void emit(const tw::Tick& tick, tw::Entity source, glm::vec3 position, tw::Color color, tw::Duration life,
          tw::Commands commands) {
  const glm::vec3 drift = glm::vec3(0.8F, 2.2F, 0) + 0.5F * tick.random(source).direction();
  commands.spawn(Puff{drift, static_cast<float>(color.a) / static_cast<float>(tw::to_seconds(life))},
                 tw::Position(position), tw::Scale(0.7F), meshes::puff, color, tw::Material{tw::Blending::alpha, true},
                 tw::Lifetime::after(tick, life));
}

void smoke(const tw::Tick& tick, tw::Entity self, const Beacon& beacon, const tw::Position& position,
           tw::Commands commands) {
  emit(tick, self, position + glm::vec3(0, 5, 0), color_of(beacon.holder).with_alpha(150), 5s, commands);
}

void raise_dust(const tw::Tick& tick, tw::Entity self, const Company& company, const tw::Position& position,
                tw::Commands commands) {
  if (company.kind != Kind::rider || !company.marching || position.y < 0) return;
  const glm::vec2 behind = -5.0F * company.facing + glm::vec2(tick.random(self).direction_2d()) * 4.0F;
  emit(tick, self, position + glm::vec3(behind.x, 0.5F, behind.y), {200, 180, 140, 80}, 1500ms, commands);
}

void drift(const tw::Tick& tick, const Puff& puff, const tw::Lifetime& lifetime, tw::Position& position,
           tw::Scale& scale, tw::Color& color) {
  position += puff.drift * tick.dt;
  scale += 0.45F * tick.dt;
  const float alpha = puff.fade * static_cast<float>(tw::to_seconds(lifetime.end() - tick.time));
  color.a = static_cast<std::uint8_t>(std::clamp(alpha, 0.0F, 255.0F));
}

}  // namespace

void add_effect_systems(tw::Simulation& sim) {
  sim.add_system<animate>("animate");
  sim.add_system<leave_body>("leave bodies", {.first = true});
  sim.add_system<sink>("sink");
  sim.add_system<smoke>("smoke", {.every = 10});
  sim.add_system<raise_dust>("raise dust", {.every = 10});
  sim.add_system<drift>("drift");
}

}  // namespace skirmish
