#pragma once

/// Stands for Catch's session in a suite's own main, so that it runs the one test that is wanted.

extern "C" int assayRunCatch();

namespace Catch {

struct AssaySession {
    template <class... Arguments>
    int applyCommandLine(const Arguments&... /*arguments*/) {
        return 0;
    }
    template <class... Arguments>
    int run(const Arguments&... /*arguments*/) {
        return assayRunCatch();
    }
};

}  // namespace Catch
