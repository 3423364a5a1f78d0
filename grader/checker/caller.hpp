#pragma once

#include <map>

#include "checker/runner.hpp"

namespace assay {

/// Whether a busy machine, or someone's signal, can end a right answer's call in this way.
bool mayBeMachinesFault(const Reply& reply);

/// Makes calls whose endings can be relied on. Unless the allowance is reduced, one that may be the
/// machine's fault stands only if a fresh runner ends the same way.
class Caller {
public:
    explicit Caller(Runner& runner) : runner_(runner) {}

    /// Throws GraderError if the runner keeps failing, or no two runs agree.
    Reply call(const Request& request);
    /// Makes the last call again in a fresh runner, after those before it in its program.
    Reply repeat();

private:
    Reply confirmed(Reply reply);

    Runner& runner_;
    std::vector<Request> program_;
    /// Checks meet the same small inputs, and a call that fails may be slow. The key holds the
    /// allowance too, and no call that could meet a file is kept, so a reply from here is the one
    /// that the runner would give.
    std::map<std::string, Reply> failures_;
};

}  // namespace assay
