#pragma once

#include <tickwork/runtime/presenter.hpp>

namespace app {

/// Takes frames and draws nothing, so that the loops can be studied with no GL.
class BlindPresenter final : public tw::Presenter {
 public:
  bool draw(const tw::Frame& /*frame*/) override { return true; }
};

}  // namespace app
