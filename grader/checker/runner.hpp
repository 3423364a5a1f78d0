#pragma once

#include "checker/reply.hpp"

namespace assay {

struct Allowance {
    std::uint64_t steps = 0;
    double cpuSeconds = 0;
    double idleSeconds = 0;
    bool reduced = false;  ///< less than the input is owed, so running out proves nothing
};

struct Request {
    protocol::Isolation isolation = protocol::Isolation::Alone;
    std::string function;
    std::string arguments;
    Allowance allowance;
    bool measured = false;  ///< a verdict will rest on its counts
};

/// Whatever makes calls of the student's code. Tests have a fake one.
class Runner {
public:
    virtual ~Runner() = default;

    virtual Reply call(const Request& request) = 0;
    /// Removes what earlier calls left in files or in the library's state.
    virtual void tidy() = 0;
    /// Likewise, and the next call gets processes that have run nothing yet.
    virtual void restart() = 0;
};

}  // namespace assay
