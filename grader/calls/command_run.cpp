#include "calls/command_run.hpp"

#include <csignal>
#include <utility>

#include "calls/program_call.hpp"
#include "calls/tool_output.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {

Request commandRequest(const std::string& line) {
    Request request;
    request.function = protocol::commandFunction;
    request.arguments = encodeRun({{line}}, protocol::programOutputLimit);
    request.isJudgedByStatus = true;
    return request;
}

Seconds CommandClock::limit() const {
    // An answer's limits derive from the reference's time. The reference's own limits only have to
    // stop an endless loop.
    if (job_.subject == Subject::Reference) return {120, 30};
    constexpr double slower = 10, longerWait = 3;
    return {static_cast<double>(job_.limits.cpuSeconds) + slower * job_.referenceSeconds.cpu,
            static_cast<double>(job_.limits.waitSeconds) + longerWait * job_.referenceSeconds.idle};
}

Allowance CommandClock::allow(const Allowance& asked) const {
    // One process may spin until another is done, so steps say nothing.
    constexpr std::uint64_t steps = std::uint64_t{1} << 46;
    if (asked.reduced) {
        constexpr double briefly = 0.25;
        return {steps, briefly + 2 * job_.referenceSeconds.cpu,
                briefly + 2 * job_.referenceSeconds.idle, true};
    }
    const double factor = timedOut_ ? 2 : 1;
    return {steps, factor * limit().cpu, factor * limit().idle};
}

void CommandClock::note(const Request& request, const Reply& reply) {
    const bool isTimeout = reply.ending == Ending::OutOfTime || reply.ending == Ending::Blocked;
    if (request.allowance.reduced) return;
    // The run after a timeout has extra time. A second timeout confirms the first, so the run after
    // that has the usual limit again.
    const bool hadExtra = std::exchange(timedOut_, isTimeout && !timedOut_);
    if (isTimeout || !hadExtra || job_.subject == Subject::Reference) return;
    const bool isBusy = reply.seconds.cpu > limit().cpu;
    if (!isBusy && reply.seconds.idle <= limit().idle) return;
    throw GraderError(format(
        "a run {} for {:.1f} s, a little over its limit of {:.1f} s, which is too close to call; "
        "make the code faster, or raise limits.{}",
        isBusy ? "computed" : "waited", isBusy ? reply.seconds.cpu : reply.seconds.idle,
        isBusy ? limit().cpu : limit().idle, isBusy ? "cpu_seconds" : "wait_seconds"));
}

void unpackDetail(Reply& reply) {
    const Strings lines = split(reply.detail, "\n");
    if (lines.size() < 3 || !isDigits(lines[0])) return;
    reply.seconds.raiseTo({1e-6 * static_cast<double>(parseInteger(lines[0]).value_or(0))});
    reply.detail = lines[1];
    reply.folder = lines[2];
    reply.programs.assign(lines.begin() + 3, lines.end());
    if (reply.ending == Ending::RunnerFault) reply.detail = "a command's process was killed";
}

std::vector<int> sitesListedIn(std::string_view bytes) {
    std::vector<int> sites;
    for (; bytes.size() >= 2; bytes.remove_prefix(2))
        sites.push_back(static_cast<unsigned char>(bytes[0]) | static_cast<unsigned char>(bytes[1])
                                                                   << 8);
    return sites;
}

void recogniseCrash(Reply& reply, const Strings& ownFiles) {
    const auto output = decodeRunOutput(reply.value);
    if (reply.ending != Ending::Returned) {
        reply.location = placeOfCrash(reply.errors, ownFiles);
        return;
    }
    if (!output) return;
    const auto crash = findCrash(reply.errors, output->status);
    if (crash) {
        reply.ending = crash->ending;
        reply.detail = crash->detail;
        if (crash->ranOutOfInput) reply.events |= protocol::ReachedEndOfInput;
    } else if (!reply.detail.empty()) {
        reply.ending = parseInteger(reply.detail) == SIGABRT ? Ending::Aborted : Ending::Signal;
    }
    if (reply.ending != Ending::Returned) reply.location = placeOfCrash(reply.errors, ownFiles);
}

}  // namespace assay
