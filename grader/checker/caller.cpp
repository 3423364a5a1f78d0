#include "checker/caller.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {

bool mayBeMachinesFault(const Reply& reply) {
    switch (reply.ending) {
        case Ending::Returned:
        case Ending::Exception:
        case Ending::UndefinedBehaviour:
        case Ending::StackOverflow:
        case Ending::OverBudget:
        case Ending::Slept:
        case Ending::Missing:
        case Ending::HugeValue:
            return false;
        case Ending::MemoryError:
            return contains(reply.detail, "out-of-memory");
        default:
            return true;
    }
}

Reply Caller::repeat() {
    runner_.restart();
    Reply reply;
    for (const Request& request : program_) reply = runner_.call(request);
    return reply;
}

Reply Caller::confirmed(Reply reply) {
    constexpr int mostRepeats = 2;
    for (int repeats = 0; mayBeMachinesFault(reply); ++repeats) {
        if (repeats == mostRepeats)
            throw GraderError("a call ended in another way each time; is the machine overloaded?");
        const Ending before = reply.ending;
        if (before == Ending::FilledDisk) runner_.tidy();
        reply = repeat();
        if (reply.ending == before) break;
    }
    if (reply.ending != Ending::RunnerFault) return reply;
    throw GraderError("the runner failed or was killed from outside: " +
                      shorten(printable(trim(reply.detail)), 600));
}

Reply Caller::call(const Request& request) {
    const bool alone = request.isolation == protocol::Isolation::Alone && !runner_.hasFiles();
    if (request.isolation != protocol::Isolation::Continue) program_.clear();
    program_.push_back(request);
    const Allowance& allowance = request.allowance;
    const auto key = [&] {
        return format("{} {} {} ", request.function, allowance.steps, allowance.reduced) +
               request.arguments;
    };
    if (alone && !failures_.empty()) {
        if (const auto known = failures_.find(key()); known != failures_.end())
            return known->second;
    }
    Reply reply = runner_.call(request);
    if (!allowance.reduced || reply.ending == Ending::RunnerFault)
        reply = confirmed(std::move(reply));
    if (alone && reply.ending != Ending::Returned && !runner_.hasFiles()) failures_[key()] = reply;
    return reply;
}

}  // namespace assay
