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
    /// Whether calls have left files in the working folder.
    virtual bool hasFiles() const = 0;
    /// Removes those files, and what calls left in the library's state.
    virtual void tidy() = 0;
    /// The next call gets processes that have run nothing yet.
    virtual void restart() = 0;
};

}  // namespace assay
