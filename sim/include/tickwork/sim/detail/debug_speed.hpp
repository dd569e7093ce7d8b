// Keeps the engine's share of a tick small in an app that is built without optimisation. The app's own code is left as
// it is, so its breakpoints and variables all work, and a debugger steps straight into it.
#pragma once

// GLUE marks a function of a line or two that is called for each entity. LEAF marks a longer one that calls only those.
#ifdef __OPTIMIZE__
#define TICKWORK_GLUE
#define TICKWORK_LEAF
#elif defined(__clang__)
#define TICKWORK_GLUE [[gnu::always_inline]]
#define TICKWORK_LEAF
#else
#define TICKWORK_GLUE [[gnu::always_inline]]
#define TICKWORK_LEAF [[gnu::optimize("O2", "fp-contract=off", "no-tree-vectorize")]]
#endif
