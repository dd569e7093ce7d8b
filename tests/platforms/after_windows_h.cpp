// It must compile: <windows.h> makes macros of ordinary words, such as `near`, `far`, `small` and `interface`.
#include <windows.h>

#include <tickwork/net.hpp>
#include <tickwork/sim.hpp>
#include <tickwork/sim/inspector.hpp>

#if __has_include(<tickwork/render.hpp>)
#include <tickwork/render.hpp>
#endif
