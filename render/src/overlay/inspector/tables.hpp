// The inspector's tables of systems and of archetypes.
#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>

namespace tw::detail {

/// `stepped` is the name of the system to mark.
void show_systems(const InspectorReport& report, std::string_view stepped);

/// The largest first. Returns a search for the entities of the one that was clicked, if any.
std::optional<std::string> show_archetypes(std::span<const ArchetypeStatus> archetypes);

}  // namespace tw::detail
