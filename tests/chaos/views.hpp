#pragma once

#include <tickwork/render.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::chaos {

/// Opens, changes and closes the views of a stage. For whichever thread may use the stage.
class Views {
 public:
  /// Changes a view, the lighting or the overlay.
  void change(Stage& stage, Random& random);

  /// That of an inset, which may have closed, or of the main view.
  ViewId random_id(Random& random) const;

  /// Stops all that follows the world, so that a picture depends on no earlier frame.
  void stop_following(Stage& stage);

  void close_all(Stage& stage);

 private:
  static constexpr std::uint32_t inset_count = 3;

  std::array<ViewId, inset_count> insets_{};
};

/// Picks a pixel, and throws if the hit does not fit `shown`, which is the snapshot of the last picture.
void check_random_pick(Stage& stage, const Snapshot& shown, Random& random);

/// Selects a rectangle, and throws if that finds an object from outside the view's layers.
void check_random_selection(Stage& stage, ViewId id, Random& random);

}  // namespace tw::chaos
