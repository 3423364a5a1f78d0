#include "calls/caller.hpp"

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
        case Ending::TooManyThreads:
        case Ending::Missing:
        case Ending::Mismatched:
        case Ending::HugeValue:
            return false;
        case Ending::MemoryError:
            return contains(reply.detail, "out-of-memory");
        default:
            return true;
    }
}

Reply Caller::replay(const History& history) {
    lookahead_ = Lookahead();
    runner_.restart();
    runner_.restoreFiles();
    Reply reply;
    for (const auto& step : history) {
        if (const auto* request = std::get_if<Request>(&step)) {
            reply = runner_.call(*request);
        } else {
            runner_.putFile(std::get<InputFile>(step));
        }
    }
    return reply;
}

void Caller::putFile(InputFile file, protocol::Isolation next) {
    if (next != protocol::Isolation::Continue && !runner_.hasChangedFiles()) history_.clear();
    runner_.putFile(file);
    history_.emplace_back(std::move(file));
}

const History& Caller::historyBefore(protocol::Isolation isolation) {
    static const History none;
    const bool afresh = isolation != protocol::Isolation::Continue && !runner_.hasChangedFiles();
    return afresh ? none : history_;
}

void Caller::restoreFiles() {
    runner_.restoreFiles();
    history_.clear();
}

Reply Caller::firstReplyTo(const Request& request) {
    if (auto ready = lookahead_.replyTo(request, runner_)) return std::move(*ready);
    if (lookahead_.isAhead()) {
        if (request.isolation == protocol::Isolation::Continue || runner_.hasChangedFiles())
            return repeat();
        lookahead_ = Lookahead();
        runner_.tidy();
    }
    return runner_.call(request);
}

Reply Caller::confirmed(Reply reply) {
    constexpr int mostRepeats = 2;
    for (int repeats = 0; mayBeMachinesFault(reply); ++repeats) {
        if (repeats == mostRepeats)
            throw GraderError("a call ended in another way each time; is the machine overloaded?");
        const Ending before = reply.ending;
        reply = repeat();
        if (reply.ending == before) break;
    }
    if (reply.ending != Ending::RunnerFault) return reply;
    throw GraderError("the runner failed or was killed from outside: " +
                      shorten(printable(trim(reply.detail)), 600));
}

Reply Caller::call(const Request& request) {
    const bool afresh =
        request.isolation != protocol::Isolation::Continue && !runner_.hasChangedFiles();
    // Failures are remembered, but not in a near-miss search, where each call may run another edit.
    const bool alone =
        afresh && request.isolation == protocol::Isolation::Alone && !runner_.isScreening();
    if (afresh) history_.clear();
    history_.emplace_back(request);
    const Allowance& allowance = request.allowance;
    const auto key = [&] {
        return format("{} {} {} ", request.function, allowance.steps, allowance.reduced) +
               request.arguments;
    };
    if (alone && !failures_.empty()) {
        if (const auto known = failures_.find(key()); known != failures_.end())
            return known->second;
    }
    Reply reply = firstReplyTo(request);
    const bool isOwnDoing = reply.ending == Ending::Aborted || reply.ending == Ending::Signal ||
                            reply.ending == Ending::Exited;
    if ((!allowance.reduced && !(isOwnDoing && runner_.isScreening())) ||
        reply.ending == Ending::RunnerFault)
        reply = confirmed(std::move(reply));
    if (alone && reply.ending != Ending::Returned && !runner_.hasChangedFiles())
        failures_[key()] = reply;
    return reply;
}

}  // namespace assay
