// The components that animate a model, hide its parts, and make an object transparent:
//
//   sim.spawn(tw::Position{}, knight, tw::Animation{{.clip = "Idle"}}, tw::HiddenParts{"Round_Shield"});
//   animation.play({.clip = "Attack", .start = tick.time, .loop = false}, 150ms);
//
// They are plain values for any thread. They do not need the model to be loaded, so a server can hold them too.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// A four-byte hash of the name of a clip, a node or a part of a model. The default value means no name, as does "".
struct NameHash {
  constexpr NameHash() = default;
  constexpr NameHash(const char* name) : NameHash(std::string_view(name)) {}
  NameHash(const std::string& name) : NameHash(std::string_view(name)) {}

  /// Hashes with FNV-1a. Saves store the result, so the function must never change.
  constexpr NameHash(std::string_view name) : value(name.empty() ? 0 : 0x811C'9DC5) {
    for (const char byte : name) value = (value ^ static_cast<std::uint8_t>(byte)) * 0x0100'0193;
  }

  bool operator==(const NameHash&) const = default;
  void describe_fields(Fields& field) const;

  std::uint32_t value = 0;
};

/// One animation clip, and how its time maps to game time.
struct Playback {
  NameHash clip{};    ///< If the model has no such clip, it shows its rest pose.
  Duration start{};   ///< A game time, such as `Tick::time`.
  Duration offset{};  ///< The position in the clip at `start`. Vary it to keep a crowd out of step.
  float speed = 1;    ///< Zero holds a pose, and a negative speed plays backwards.
  bool loop = true;   ///< If false, the first pose is held before the clip and the last pose after it.

  /// The position in the clip, in seconds and before any looping, at game time `now`.
  double seconds_at(Duration now) const { return to_seconds(offset) + to_seconds(now - start) * speed; }

  /// Changes the speed at game time `now`, with no jump in the pose.
  void set_speed(float new_speed, Duration now);

  bool operator==(const Playback&) const = default;
};

/// Plays the clips of an object's `Mesh`. The pose depends only on this component and on the game time that a frame
/// shows.
struct Animation {
  Playback current{};
  Playback previous{};  ///< Shown until `current.start`.
  Duration fade{};      ///< How long the cross-fade from `previous` to `current` then takes.

  /// Cross-fades to `next`, from whichever clip has the greater weight at `next.start`.
  void play(const Playback& next, Duration fade_time = {});

  /// The weight of `current` in the pose at game time `now`, from 0 to 1. With no previous clip and no fade, it is
  /// always 1.
  float weight_at(Duration now) const;

  bool operator==(const Animation&) const = default;
};

/// Keeps parts of an object's model from being drawn or picked. A name hides the parts with that name, and everything
/// under the nodes with that name.
struct HiddenParts {
  static constexpr std::size_t max_names = 16;

  std::array<NameHash, max_names> names{};

  /// Adds a name. Throws if `max_names` other names are already hidden.
  void hide(NameHash name);
  void show(NameHash name);
  bool contains(NameHash name) const;

  bool operator==(const HiddenParts&) const = default;
};

/// How a surface is combined with what lies behind it.
enum class Blending : std::uint8_t {
  opaque,    ///< The surface covers the background, whatever its alpha.
  alpha,     ///< The surface covers the background in proportion to its alpha, as smoke or glass does.
  additive,  ///< The surface's colour, times its alpha, is added to the background, as for fire.
};

/// How a 3D object, or one part of a model, is drawn.
struct Material {
  Blending blending = Blending::opaque;
  bool unlit = false;        ///< Shows the colour as it is, regardless of lighting.
  bool casts_shadow = true;  ///< Applies only to opaque surfaces.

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
