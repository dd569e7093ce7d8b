#pragma once

#include <AL/alc.h>

#include <memory>

namespace sound {

/// Opens the default sound device, and makes a context on it current for as long as it lives.
class Device {
 public:
  Device();

  /// False on a machine with no sound.
  bool is_open() const { return context_ != nullptr; }

 private:
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_;
  std::unique_ptr<ALCcontext, void (*)(ALCcontext*)> context_;
};

}  // namespace sound
