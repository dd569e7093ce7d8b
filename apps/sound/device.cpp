#include "sound/device.hpp"

namespace sound {
namespace {

void destroy(ALCcontext* context) {
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context);
}

}  // namespace

Device::Device()
    : device_(alcOpenDevice(nullptr), alcCloseDevice),
      context_(device_ ? alcCreateContext(device_.get(), nullptr) : nullptr, destroy) {
  if (context_) alcMakeContextCurrent(context_.get());
}

}  // namespace sound
