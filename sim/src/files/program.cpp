#include "files/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "files/excerpt.hpp"

namespace tw::detail {
namespace {

std::vector<ProgramPart> parts_of(Engine& engine) {
  std::vector<ProgramPart> parts;
  for (const System* system : engine.schedule().in_order())
    parts.push_back({fmt::format("system '{}'", system->name()), system->effects()});
  for (const Resource& resource : engine.store().resources.all()) {
    if (resource.is_saved()) parts.push_back({"resource " + resource.type->name(), {}});
  }
  return parts;
}

/// Everything about a type that affects the meaning of its values.
std::string signature_text(const TypeDescription& type) {
  if (type.kind == TypeKind::opaque) return fmt::format("is {} bytes", type.size);
  std::vector<std::string> members;
  for (const FieldDescription& field : type.fields) {
    std::string& text = members.emplace_back(field.type->name + ' ' + field.name);
    if (field.bit_count > 0) text += fmt::format(" : {}", field.bit_count);
    if (field.range) text += fmt::format(" from {} to {}", field.range->low, field.range->high);
    if (field.max_size) text += fmt::format(" of at most {}", *field.max_size);
  }
  if (type.kind == TypeKind::enumeration) members.push_back(type.element->name);
  for (const auto& [name, value] : type.enumerators) members.push_back(fmt::format("{} = {}", name, value));
  return fmt::format("is {{{}}}", fmt::join(members, ", "));
}

void add_with_its_parts(const TypeDescription& type, std::map<std::string, const TypeDescription*>& types) {
  if (!types.emplace(type.name, &type).second) return;
  for (const FieldDescription& field : type.fields) add_with_its_parts(*field.type, types);
  for (const TypeDescription* alternative : type.alternatives) add_with_its_parts(*alternative, types);
  if (type.element) add_with_its_parts(*type.element, types);
}

}  // namespace

void write_program(ByteSink& out, Engine& engine) {
  const std::vector<ProgramPart> parts = parts_of(engine);
  out.put_count(parts.size());
  for (const auto& [name, effects] : parts) out.put_text(name), out.put_text(effects);
}

std::vector<ProgramPart> read_program(FrameReader& in) {
  std::vector<ProgramPart> recorded;
  for (std::size_t left = in.get_count(1); left > 0; --left) {
    const ProgramPart& part = recorded.emplace_back(ProgramPart{in.get_text(), in.get_text()});
    in.claim(sizeof part + part.name.size() + part.detail.size());
  }
  return recorded;
}

void expect_program(FrameReader& in, Engine& engine) {
  const std::vector<ProgramPart> recorded = read_program(in);
  engine.schedule().prepare();
  if (const std::string found = program_difference(recorded, parts_of(engine)); !found.empty())
    in.refuse("was recorded by another program: " + found + ". Use the version that recorded it");
}

std::vector<ProgramPart> program_with_types(Engine& engine) {
  std::map<std::string, const TypeDescription*> types;
  for (const System& system : engine.schedule().systems()) {
    for (const Use& use : system.uses()) {
      if (use.type && use.kind != Use::Kind::resource) add_with_its_parts(use.type->description(), types);
    }
  }
  for (const Resource& resource : engine.store().resources.all()) {
    if (resource.is_saved() && !resource.save) add_with_its_parts(resource.type->description(), types);
  }

  std::vector<ProgramPart> parts = parts_of(engine);
  for (const auto& [name, type] : types) {
    // Any other kind of type is fully described by its name.
    if (type->kind == TypeKind::structure || type->kind == TypeKind::enumeration || type->kind == TypeKind::opaque)
      parts.push_back({"type " + name, signature_text(*type)});
  }
  return parts;
}

}  // namespace tw::detail

std::string tw::program_difference(std::span<const ProgramPart> there, std::span<const ProgramPart> here) {
  const auto first_missing = [](std::span<const ProgramPart> parts, std::span<const ProgramPart> from) {
    std::set<std::string_view> names;
    for (const ProgramPart& part : from) names.insert(part.name);
    return std::ranges::find_if(parts, [&](const ProgramPart& part) { return !names.contains(part.name); });
  };
  if (const auto part = first_missing(there, here); part != there.end())
    return detail::one_line(part->name) + " is missing here";
  if (const auto part = first_missing(here, there); part != here.end()) return part->name + " is new here";
  const auto [theirs, ours] = std::ranges::mismatch(there, here);
  if (theirs == there.end() || ours == here.end()) return {};
  if (theirs->name != ours->name) return fmt::format("there {} comes before {}", theirs->name, ours->name);
  return fmt::format("there {} {}, and here it {}", ours->name, detail::one_line(theirs->detail), ours->detail);
}
