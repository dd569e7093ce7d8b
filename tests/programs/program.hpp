// A generated program, as plain data that can be shrunk and printed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tw::test {

/// What a system does, and so which parameters it takes. systems.hpp has the bodies.
// clang-format off
enum class Shape {
  mutate, assign, optional, peek, churn, send, trail, poses, pairwise, gather, scatter, fan_out, react, world, ask,
  neighbours, stop, flood, watch, breed,
};
inline constexpr std::array<std::string_view, 20> shape_names{
  "mutate", "assign", "optional", "peek", "churn", "send", "trail", "poses", "pairwise", "gather", "scatter", "fan_out",
  "react", "world", "ask", "neighbours", "stop", "flood", "watch", "breed",
};

/// What the app does next. driver.cpp carries these out.
enum class ActionKind {
  step, publish, post, press, edit, write_resource, seek, step_back, correct, roll_back, save, load, record,
  stop_recording, replay, set_threads, set_rate, toggle_gate, fail, inspect, edit_field, undo_edit,
};
inline constexpr std::array<std::string_view, 22> action_names{
  "step", "publish", "post", "press", "edit", "write_resource", "seek", "step_back", "correct", "roll_back", "save",
  "load", "record", "stop_recording", "replay", "set_threads", "set_rate", "toggle_gate", "fail", "inspect",
  "edit_field", "undo_edit",
};
// clang-format on

/// A system writes one of these, and reads the next.
inline constexpr std::array<std::string_view, 9> subject_names{"Position", "Hp",     "Color", "Spin", "Sphere",
                                                               "Wide",     "Padded", "Big",   "Bag"};

enum class When { always, odd_ticks, total_is_even, key_is_up, crowded };
enum class Place { as_added, before_an_earlier, after_an_earlier, at_start_up, first };

struct SystemPlan {
  Shape shape{};
  std::uint32_t subject = 0;
  std::uint32_t salt = 0;
  int every = 1;
  When when{};
  Place place{};
  bool serial = false;
};

/// Entities of one archetype. Each bit of `components` stands for a subject, and the next two for the tags.
struct Crowd {
  std::uint32_t size = 0;
  std::uint32_t components = 0;
};

struct Action {
  ActionKind kind{};
  std::uint32_t a = 0;  ///< Each kind of action reads these two in its own way.
  std::uint32_t b = 0;
};

enum class Past { none, kept, tight_budget };

struct Program {
  int threads = 1;
  int simd = 0;
  Past past{};
  bool checked = false;
  std::vector<Crowd> crowds;
  std::vector<SystemPlan> systems;
  std::vector<Action> actions;
};

}  // namespace tw::test
