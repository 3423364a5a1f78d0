#include "calls/runner_link.hpp"

#include <algorithm>
#include <utility>

#include "assay/wire.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

WatchLimits RunnerLink::limitsFor(const Allowance& allowance) const {
    // Each thread has the call's budget of steps, and so needs the time for it.
    const std::int64_t threads = job_.limits.allowsThreads() ? job_.limits.threads : 0;
    // A build makes many files, and a JVM many threads.
    constexpr long entriesOfTools = 10'000, tasksOfTools = 256;
    return {allowance.cpuSeconds * static_cast<double>(job_.isLimitedByTime() ? 1 : 1 + threads),
            allowance.idleSeconds,
            job_.residentMb * mebibyte,
            job_.scratch,
            folder_.givenEntries() + (job_.runsCommands ? entriesOfTools : 0),
            folder_.givenBytes(),
            threads + job_.limits.processes - 1 + (job_.runsCommands ? tasksOfTools : 0)};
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
            return job_.limits.allowsThreads() && !job_.isLimitedByTime() ? Ending::TooManyThreads
                                                                          : Ending::Spawned;
        case Overrun::Disk:
            return Ending::FilledDisk;
        case Overrun::None:
            break;
    }
    if (!job_.runnerHoldsStudentCode) return Ending::RunnerFault;
    // Student code can wreck the runner that it is loaded in, but cannot kill it. A kill is the
    // machine's doing.
    return answer.childEnded && wasKilledFromOutside(runner_->process().stop())
               ? Ending::RunnerFault
               : Ending::Garbled;
}

void RunnerLink::tidy() {
    wantsNewWorker_ = true;
    folder_.restore();
}

bool RunnerLink::allowsWriting() const {
    return (fs::status(job_.scratch).permissions() & fs::perms::owner_write) != fs::perms::none;
}

// Asks the runner about the call that timed out. The call's counts are left out, as they depend on
// when it was stopped.
void RunnerLink::askAboutTimeout(Reply& reply) {
    if (job_.runnerHoldsStudentCode) return;
    const double patience = job_.runsCommands ? 100 : 1;  // That runner keeps its own time.
    const auto message = runner_->ask("", limitsFor({0, patience, patience})).message;
    const auto known = message ? parseReply(*message) : std::nullopt;
    if (!known) return;
    if (job_.runsCommands) {
        const Ending ending = reply.ending;
        reply = *known;
        reply.ending = ending;
    }
    reply.absentFile = known->absentFile;
    reply.events = known->events & protocol::everyRefusal;
    if (reply.ending == Ending::Blocked) reply.frames = known->frames;
}

void RunnerLink::lookForAbsentFile(Reply& reply) const {
    if (reply.absentFile.empty()) return;
    reply.folderListing = folder_.listing();
    // A file that the call looked for and then created is not missing.
    if (has(reply.folderListing, fs::path(reply.absentFile).lexically_normal().string()))
        reply.absentFile.clear();
}

std::string RunnerLink::encode(const Request& request) {
    wire::Writer message;
    // Every command runs alone. Watching for absent files is slow, and matters only in the
    // reference.
    message.integer(job_.runsCommands ? static_cast<int>(job_.subject == Subject::Reference)
                                      : static_cast<int>(request.isolation));
    message.text(request.function);
    message.text(request.arguments);
    message.natural(request.allowance.steps);
    message.natural(job_.limits.memoryMb * mebibyte);
    message.integer(job_.limits.depth);
    message.integer(job_.limits.waitSeconds * 1000);
    message.integer(request.measured ? 1 : 0);
    message.integer(job_.limits.threads);
    message.integer(
        std::exchange(wantsNewWorker_, false) || request.measured || request.tracesLeaks ? 1 : 0);
    message.natural(request.signatureHash);
    message.integer(request.tracesLeaks ? 1 : 0);
    message.integer(trial_.variant);
    message.integer(request.trap.place);
    message.natural(request.trap.count);
    return std::move(message.bytes);
}

// Adds a call's cost to the variant's trial. Costs are fixed numbers and not measured times, so
// that a search ends in the same place on any machine.
void RunnerLink::tally(const Request& request, const Reply& reply) {
    constexpr std::uint64_t perCall = 60'000, perByte = 8, perProcess = 400'000;
    constexpr std::uint64_t perTimeout = 150'000'000;
    const bool needsProcess =
        reply.ending != Ending::Returned || request.function == protocol::programFunction;
    const bool timedOut = reply.ending >= Ending::Blocked || reply.ending == Ending::OutOfMemory;
    trial_.work += perCall + reply.cost.steps() + reply.loadSteps +
                   perByte * (request.arguments.size() + reply.value.size()) +
                   (needsProcess ? perProcess : 0) + (timedOut ? perTimeout : 0);
    if (reply.ending == Ending::Returned)
        trial_.longestCall = std::max({trial_.longestCall, reply.cost.steps(), reply.loadSteps});
    trial_.ranOut = trial_.ranOut || reply.ending == Ending::OverBudget;
    for (const int site : reply.reachedSites) addOnce(trial_.reached, site);
}

Reply RunnerLink::sendTimed(const Request& request) {
    Request timed = request;
    timed.allowance = clock_.allow(request.allowance);
    Reply reply = send(timed);
    if (job_.runsCommands) unpackDetail(reply);
    if (job_.runsCommands && job_.screening) {
        reply.reachedSites = sitesListedIn(
            folder_.read(fs::path(protocol::temporaryFolder) / sitesFile).value_or(""));
    }
    clock_.note(timed, reply);
    if (job_.runsCommands && !request.isJudgedByStatus) recogniseCrash(reply, job_.ownFiles);
    return reply;
}

Reply RunnerLink::call(const Request& request) {
    if (job_.isLimitedByTime()) {
        Reply reply = sendTimed(request);
        if (job_.screening) tally(request, reply);
        return reply;
    }
    if (!job_.screening) return send(request);
    // A right variant may be far slower than the reference, but then its calls grow by degrees.
    constexpr std::uint64_t mostGrowth = 8, mostSteps = 50'000'000;
    Request raised = request;
    raised.allowance.steps =
        std::max(request.allowance.steps, std::min(mostGrowth * trial_.longestCall, mostSteps));
    Reply reply = send(raised);
    tally(request, reply);
    return reply;
}

BatchReplies RunnerLink::callAll(std::span<const Request> requests) {
    // Less time than any one call is allowed, or may take before its counts are doubted.
    constexpr Allowance allowance{20'000'000, 0.2, 0.2};
    Request batch = requests.front();
    batch.function = protocol::batchFunction;
    batch.allowance = allowance;
    const bool wantsNewWorker = wantsNewWorker_;
    wire::Writer all;
    all.natural(requests.size());
    for (const Request& request : requests) all.text(encode(request));
    batch.arguments = std::move(all.bytes);
    wantsNewWorker_ = wantsNewWorker;
    folder_.backdate();
    const Reply reply = send(batch);
    if (!folder_.isStillEmpty() || !reply.output.empty() || !reply.errors.empty() ||
        (reply.events & protocol::ReadInput) != 0)
        return {};
    BatchReplies batched{parseReplies(reply.value), reply.ending != Ending::Returned};
    if (batched.replies.size() > requests.size()) return {};
    for (Reply& each : batched.replies) lookForAbsentFile(each);
    return batched;
}

Reply RunnerLink::send(const Request& request) {
    if (request.arguments.size() > protocol::valueLimit) {
        throw GraderError("a call's arguments are larger than the limit of 16 MiB");
    }
    if (request.isolation != protocol::Isolation::Continue && std::exchange(wornOut_, false))
        runner_.reset();
    if (!runner_) start();
    folder_.noteCall();
    const Conversation::Answer received =
        runner_->ask(encode(request), limitsFor(request.allowance));
    const ProcessWatch watch = runner_->watch();
    Reply reply;
    if (auto parsed = received.message ? parseReply(*received.message) : std::nullopt) {
        reply = std::move(*parsed);
    } else {
        reply.ending = received.message ? Ending::Garbled : explainLoss(received);
        if (reply.ending == Ending::RunnerFault) reply.detail = runner_->process().errors();
        if (reply.ending == Ending::Blocked || reply.ending == Ending::OutOfTime)
            askAboutTimeout(reply);
        runner_.reset();
    }
    wornOut_ = wornOut_ || (reply.events & protocol::WoreOutRunner) != 0;
    lookForAbsentFile(reply);
    reply.userSeconds = watch.userSeconds();
    if (job_.isLimitedByTime()) reply.seconds = {watch.cpuSeconds(), watch.idleSeconds()};
    reply.isOfProgram = request.function == protocol::programFunction;
    return reply;
}

}  // namespace assay
