#pragma once

namespace assay {

/// While this exists, Ctrl-C and the system's requests to end only let `wait` return.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    /// After this, a second one ends the program at once.
    static void wait();
};

}  // namespace assay
