// The viewer: a window or an offscreen surface that draws snapshots.
#pragma once

#include <tickwork/render/viewer.hpp>
#include <tickwork/runtime.hpp>
