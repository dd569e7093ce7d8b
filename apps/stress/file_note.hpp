// What the demo keeps in the note of a save or a recording, so that it can build the same scene again.
#pragma once

#include "stress/options.hpp"

namespace stress {

inline constexpr std::string_view app_name = "tickwork-stress";

std::string make_note(const Options& options);

/// Takes the scene, the object count, the seed and the model from the file that is to be loaded or replayed, if any.
/// Warns of a recording that was cut short.
void take_options_from_file(Options& options);

}  // namespace stress
