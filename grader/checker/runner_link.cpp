#include "checker/runner_link.hpp"

#include <utility>

#include "assay/wire.hpp"
#include "util/error.hpp"
#include "util/lock.hpp"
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

Ending RunnerLink::explainLoss(const Conversation::Answer& answer) {
    switch (answer.overrun) {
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
    return answer.childEnded && wasKilledFromOutside(runner_->process().stop())
               ? Ending::RunnerFault
               : Ending::Garbled;
}

void RunnerLink::tidy() {
    wantsNewWorker_ = true;
    for (const auto& entry : fs::directory_iterator(job_.scratch)) removeTree(entry.path());
}

Reply RunnerLink::call(const Request& request) {
    if (request.arguments.size() > protocol::valueLimit) {
        throw GraderError("a call's arguments are larger than the limit of 16 MiB");
    }
    if (!runner_) start();
    wire::Writer message;
    message.integer(static_cast<int>(request.isolation));
    message.text(request.function);
    message.text(request.arguments);
    message.natural(request.allowance.steps);
    message.natural(job_.limits.memoryMb * mebibyte);
    message.integer(job_.limits.depth);
    message.integer(job_.limits.waitSeconds * 1000);
    message.integer(request.measured ? 1 : 0);
    message.integer(std::exchange(wantsNewWorker_, false) || request.measured ? 1 : 0);

    const Conversation::Answer received = runner_->ask(message.bytes, limitsFor(request.allowance));
    const double userSeconds = runner_->userSeconds();
    Reply reply;
    if (auto parsed = received.message ? parseReply(*received.message) : std::nullopt) {
        reply = std::move(*parsed);
    } else {
        reply.ending = received.message ? Ending::Garbled : explainLoss(received);
        if (reply.ending == Ending::RunnerFault) reply.detail = runner_->process().errors();
        runner_.reset();
    }
    reply.userSeconds = userSeconds;
    return reply;
}

}  // namespace assay
