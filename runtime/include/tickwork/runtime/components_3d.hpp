// The components that animate a model, hide its parts, and make an object transparent:
//
//   sim.spawn(tw::Position{}, knight, tw::Animation{{.clip = "Idle"}}, tw::HiddenParts{"Round_Shield"});
//   animation.play({.clip = "Attack", .start = tick.time, .loop = false}, 150ms);
//
// They are plain values for any thread, and need no model, so a server holds them too.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// The name of a clip, a node or a part of a model, in four bytes. The default is no name, and so is "".
struct NameHash {
  constexpr NameHash() = default;
  constexpr NameHash(const char* name) : NameHash(std::string_view(name)) {}
  NameHash(const std::string& name) : NameHash(std::string_view(name)) {}

  /// FNV-1a. Saves hold the result, so it never changes.
  constexpr NameHash(std::string_view name) : value(name.empty() ? 0 : 0x811C'9DC5) {
    for (const char byte : name) value = (value ^ static_cast<std::uint8_t>(byte)) * 0x0100'0193;
  }

  bool operator==(const NameHash&) const = default;
  void describe_fields(Fields& field) const;

  std::uint32_t value = 0;
};

/// One clip, set against game time.
struct Playback {
  NameHash clip{};    ///< One that the model lacks shows its rest pose.
  Duration start{};   ///< A game time, such as `Tick::time`.
  Duration offset{};  ///< How far into the clip it is at `start`. Give each of a crowd its own.
  float speed = 1;    ///< Zero holds a pose, and less plays backwards.
  bool loop = true;   ///< Otherwise it holds its first pose before the clip, and its last after.

  /// How many seconds into the clip it is at game time `now`, before any looping.
  double seconds_at(Duration now) const { return to_seconds(offset) + to_seconds(now - start) * speed; }

  /// Changes the speed at game time `now`, with no jump in the pose.
  void set_speed(float new_speed, Duration now);

  bool operator==(const Playback&) const = default;
};

/// Plays the clips of an object's `Mesh`. The pose is a function of this and of the game time that a frame shows.
struct Animation {
  Playback current{};
  Playback previous{};  ///< Shown until `current.start`.
  Duration fade{};      ///< How long `current` then takes to replace it.

  /// Cross-fades to `next`, from whichever clip has the greater weight at its start.
  void play(const Playback& next, Duration fade_time = {});

  /// The share of `current` in the pose at game time `now`, from 0 to 1. With no previous clip and no fade, it is
  /// always 1.
  float weight_at(Duration now) const;

  bool operator==(const Animation&) const = default;
};

/// Keeps some of an object's model from being drawn or picked. A name hides the parts that have it, and all that
/// hangs on the nodes that have it.
struct HiddenParts {
  static constexpr std::size_t max_names = 16;

  std::array<NameHash, max_names> names{};

  /// Throws if `max_names` others are hidden.
  void hide(NameHash name);
  void show(NameHash name);
  bool contains(NameHash name) const;

  bool operator==(const HiddenParts&) const = default;
};

/// How a surface is combined with what lies behind it.
enum class Blending : std::uint8_t {
  opaque,    ///< It covers it, whatever its alpha.
  alpha,     ///< It covers it in proportion to its alpha, as smoke or glass does.
  additive,  ///< Its colour, times its alpha, is added, as that of fire is.
};

/// How a 3D object, or one part of a model, is drawn.
struct Material {
  Blending blending = Blending::opaque;
  bool unlit = false;        ///< It shows its colour as it is, in any light.
  bool casts_shadow = true;  ///< Only what is opaque does.

  bool operator==(const Material&) const = default;
};

namespace detail {
// clang-format off
template <> inline constexpr Publish publish_as<Animation> = Publish::latest;
template <> inline constexpr Publish publish_as<HiddenParts> = Publish::latest;
template <> inline constexpr Publish publish_as<Material> = Publish::latest;
// clang-format on

extern TICKWORK_DESCRIPTION(Animation);
extern TICKWORK_DESCRIPTION(HiddenParts);
extern TICKWORK_DESCRIPTION(Material);
}  // namespace detail

}  // namespace tw
