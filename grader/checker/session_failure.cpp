// What a session finds out about a check once it has failed, which may take further calls.

#include <algorithm>

#include "checker/failure_text.hpp"
#include "checker/session.hpp"
#include "checker/spelling.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {

Likeness Session::compareWithReference(const MadeCall& made) const {
    if (check_.reference == nullptr) return Likeness::Unknown;
    const auto& [inputs, steps, results] = *check_.reference;
    const auto input = std::ranges::find(inputs, made.inputHash);
    if (input == inputs.end()) return Likeness::Unknown;
    return results.at(input - inputs.begin()) == resultHash(made.reply) ? Likeness::Same
                                                                        : Likeness::Different;
}

std::vector<std::uint64_t> Session::traceLeak() {
    constexpr double tracingSeconds = 10;
    History calls = std::move(thisCase().leakingCalls);
    while (!calls.empty() && !std::holds_alternative<Request>(calls.back())) calls.pop_back();
    if (calls.empty()) return {};
    // With objects, any of the calls may have allocated the leaked block, so all are traced.
    for (auto step = thisCase().calls.back().hasObjects ? calls.begin() : calls.end() - 1;
         step != calls.end(); ++step) {
        if (auto* request = std::get_if<Request>(&*step)) {
            request->tracesLeaks = true;
            request->allowance.cpuSeconds += tracingSeconds;
        }
    }
    const Reply reply = caller_.replay(calls);
    // The frames of any other ending would show where it ended.
    return reply.ending == Ending::Returned ? reply.frames : std::vector<std::uint64_t>();
}

void Session::noteSteepestLine(History calls, Trap trap) {
    auto* last = calls.empty() ? nullptr : std::get_if<Request>(&calls.back());
    if (last == nullptr) return;
    last->trap = trap;
    guarded([&] {
        const Reply reply = caller_.replay(calls);
        caller_.restoreFiles();
        if (reply.ending != Ending::OverBudget) return;
        check_.outcome.failure.frames = reply.frames;
        check_.outcome.failure.location = reply.location;
    });
}

std::optional<std::string> Session::spellInRunner(const std::string& function,
                                                  const std::string& usual,
                                                  const std::string& arguments) {
    if (!job_.runnerSpellsCalls || job_.screening) return std::nullopt;
    constexpr double seconds = 30;
    const Reply reply =
        runner_.call({protocol::Isolation::Alone,
                      format("{}{}\n{}", protocol::spellingFunction, function, usual),
                      arguments,
                      {static_cast<std::uint64_t>(job_.limits.stepFloor), seconds, seconds}});
    if (reply.ending != Ending::Returned) return std::nullopt;
    return printableLine(reply.value);
}

std::string Session::spellForStudent(const detail::Call& call) {
    const auto own = call.function == protocol::programFunction
                         ? std::nullopt
                         : spellInRunner(call.function, call.spelling, call.arguments);
    return own ? *own : spell(call, call.spelling);
}

std::string Session::spellException(const std::string& type) {
    std::optional<std::string> own;
    guarded([&] { own = spellInRunner("", type, ""); });
    return own.value_or(type);
}

Failure Session::describeFailure() {
    const Blame blame =
        blameFor(thisCase(), [this](const MadeCall& made) { return compareWithReference(made); });
    Failure failure = failureOf(thisCase(), blame, job_,
                                [this](const detail::Call& call) { return spellForStudent(call); });
    if (failure.kind == FailureKind::Leak) failure.frames = traceLeak();
    const MadeCall& culprit = thisCase().calls[blame.culprit];
    // With changed files, a call made alone may differ for other reasons than a variable.
    if (culprit.continuesProgram && !culprit.metChangedFiles && !culprit.hasObjects &&
        culprit.call.function != protocol::programFunction &&
        failure.kind != FailureKind::Interface) {
        caller_.restoreFiles();
        isolation_ = protocol::Isolation::Alone;
        const Reply alone = send(culprit.call, culprit.inputHash);
        if (alone.ending != culprit.reply.ending || alone.value != culprit.reply.value) {
            failure.kind = FailureKind::LeftoverState;
            failure.message +=
                "; it goes wrong only after an earlier call, which left something "
                "behind in a global or static variable";
        }
    }
    return failure;
}

}  // namespace assay
