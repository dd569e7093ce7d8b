// Linked into every program under AddressSanitizer. Mesa's driver keeps its settings for good, and if it were unloaded
// they would be taken for leaks.

extern "C" int dlclose(void* /*library*/) { return 0; }
