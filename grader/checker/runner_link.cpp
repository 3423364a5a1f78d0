#include "checker/runner_link.hpp"

#include <csignal>

#include "assay/wire.hpp"
#include "util/error.hpp"
#include "util/unicode.hpp"

namespace assay {

WatchLimits RunnerLink::limitsFor(const Allowance& allowance) const {
    return {allowance.cpuSeconds, allowance.idleSeconds, job_.residentMb * mebibyte, job_.scratch};
}

void RunnerLink::start() {
    runner_.emplace(job_.runner, protocol::messageLimit);
    if (runner_->listen(limitsFor({0, 30, 30})).message == "") return;
    const std::string errors = runner_->process().errors();
    runner_.reset();
    throw GraderError("the runner did not start: " + shorten(trim(errors), 600));
}

Ending RunnerLink::explainLoss(Overrun overrun) {
    switch (overrun) {
        case Overrun::Cpu:
            return Ending::OutOfTime;
        case Overrun::Idle:
            return Ending::Blocked;
        case Overrun::Memory:
            return Ending::OutOfMemory;
        case Overrun::Tasks:
            return Ending::Spawned;
        case Overrun::Disk:
            return Ending::FilledDisk;
        case Overrun::None:
            break;
    }
    if (!job_.runnerHoldsStudentCode) return Ending::RunnerFault;
    // Student code can wreck such a runner, but cannot kill it: that is the machine's doing.
    return runner_->process().stop() == 128 + SIGKILL ? Ending::RunnerFault : Ending::Garbled;
}

Reply RunnerLink::call(protocol::Isolation isolation, std::string_view function,
                       std::string_view arguments, const Allowance& allowance) {
    if (arguments.size() > protocol::valueLimit) {
        throw GraderError("a call's arguments are larger than the limit of 16 MiB");
    }
    if (!runner_) start();
    wire::Writer request;
    request.integer(static_cast<int>(isolation));
    request.text(function);
    request.text(arguments);
    request.natural(allowance.steps);
    request.natural(job_.limits.memoryMb * mebibyte);
    request.integer(job_.limits.depth);
    request.integer(job_.limits.waitSeconds * 1000);
    request.integer(allowance.listHotSpots ? 1 : 0);

    const Conversation::Answer received = runner_->ask(request.bytes, limitsFor(allowance));
    const double userSeconds = runner_->userSeconds();
    Reply reply;
    if (auto parsed = received.message ? parseReply(*received.message) : std::nullopt) {
        reply = std::move(*parsed);
    } else {
        reply.ending = received.message ? Ending::Garbled : explainLoss(received.overrun);
        if (reply.ending == Ending::RunnerFault) reply.detail = runner_->process().errors();
        runner_.reset();
    }
    reply.userSeconds = userSeconds;
    if (reply.ending == Ending::RunnerFault) {
        throw GraderError("the runner failed or was killed from outside: " +
                          shorten(printable(trim(reply.detail)), 600));
    }
    return reply;
}

}  // namespace assay
