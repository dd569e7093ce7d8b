// Mesa is not instrumented, so ThreadSanitizer cannot see the atomics that order llvmpipe's own threads, and takes the
// destruction of one of its fences for a race. The names are those of Mesa before and since 24.2.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer looks for this name
extern "C" const char* __tsan_default_suppressions() { return "race:swrast_dri.so\nrace:libgallium\n"; }
