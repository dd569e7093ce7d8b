#include "files/program.hpp"

#include <fmt/format.h>

#include "files/file_header.hpp"

namespace tw::detail {
namespace {

/// A system or a resource.
struct ProgramPart {
  std::string name;
  std::string effects;
};

std::vector<ProgramPart> parts_of(Engine& engine) {
  std::vector<ProgramPart> parts;
  for (const System* system : engine.schedule().in_order())
    parts.push_back({fmt::format("system '{}'", system->name()), system->effects()});
  for (const Resource& resource : engine.store().resources.all()) {
    if (resource.is_saved()) parts.push_back({"resource " + resource.type->name(), {}});
  }
  return parts;
}

std::optional<std::string> first_difference(std::span<const ProgramPart> recorded, std::span<const ProgramPart> own) {
  for (const ProgramPart& part : recorded) {
    if (std::ranges::count(own, part.name, &ProgramPart::name) == 0) return part.name + " is gone";
  }
  for (const ProgramPart& part : own) {
    if (std::ranges::count(recorded, part.name, &ProgramPart::name) == 0) return part.name + " is new";
  }
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (recorded[i].name != own[i].name) return fmt::format("{} came before {}", recorded[i].name, own[i].name);
    if (recorded[i].effects != own[i].effects)
      return fmt::format("there {} {}, and here it {}", own[i].name, recorded[i].effects, own[i].effects);
  }
  return std::nullopt;
}

}  // namespace

void write_program(ByteSink& out, Engine& engine) {
  const std::vector<ProgramPart> parts = parts_of(engine);
  out.put_count(parts.size());
  for (const auto& [name, effects] : parts) out.put_text(name), out.put_text(effects);
}

void expect_program(FrameReader& in, Engine& engine) {
  std::vector<ProgramPart> recorded;
  for (std::size_t left = in.get_count(1); left > 0; --left) {
    const ProgramPart& part = recorded.emplace_back(ProgramPart{in.get_text(), in.get_text()});
    in.claim(sizeof part + part.name.size() + part.effects.size());
  }
  engine.schedule().prepare();
  if (const std::optional<std::string> found = first_difference(recorded, parts_of(engine)))
    in.refuse("was recorded by another program: " + one_line(*found) + ". Use the version that recorded it");
}

}  // namespace tw::detail
