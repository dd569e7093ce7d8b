// The inspector's tables of systems and of archetypes.
#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>

namespace tw::detail {

/// `stepped` is the name of the system to mark.
void show_systems(const InspectorReport& report, std::string_view stepped);

/// Lists the archetypes, largest first. If one was clicked, returns a search that finds its entities.
std::optional<std::string> show_archetypes(std::span<const ArchetypeStatus> archetypes);

}  // namespace tw::detail
