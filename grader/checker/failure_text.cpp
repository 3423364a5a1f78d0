#include "checker/failure_text.hpp"

#include <utility>

#include "calls/judge_run.hpp"
#include "checker/difference.hpp"
#include "checker/spelling.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestCall = 1500;
constexpr std::size_t longestResult = 60;
constexpr std::size_t largestPictureSide = 45;

// Standard error, without what the library or the sanitizer wrote as the call ended.
std::string ownErrors(const Reply& reply) {
    if (reply.ending == Ending::Aborted) return "";
    const std::string rule = std::string(65, '=') + "\n";
    const bool ruled = reply.ending == Ending::MemoryError && reply.errors.ends_with(rule);
    return reply.errors.substr(0, reply.errors.size() - (ruled ? rule.size() : 0));
}

bool fitsInReport(const Picture& picture) {
    return !picture.rows.empty() && picture.rows.size() <= largestPictureSide &&
           picture.rows[0].size() <= largestPictureSide;
}

void describeComparison(const Comparison& comparison, Blame::Side side, Failure& failure) {
    std::string actual = comparison.actual();
    std::string expected = comparison.expected();
    if (side == Blame::Side::Expected) std::swap(actual, expected);
    const Difference difference = differenceOf(actual, expected, comparison.tolerance);
    failure.difference = printable(difference.place);
    if (side == Blame::Side::Neither && comparison.mayBeSwapped) {
        if (failure.message.size() >
            longestResult + difference.actual.size() + difference.expected.size())
            failure.message =
                printable(format("{} is not equal to {}", difference.actual, difference.expected));
        return;
    }
    failure.expected = printable(difference.expected);
    failure.actual = printable(difference.actual);
    failure.message = format("expected {}, got {}", failure.expected, failure.actual);
    if (comparison.argument > 0)
        failure.message += format(", in argument {} after the call", comparison.argument);
}

std::string spellingForDebugger(const detail::Call& call) {
    if (call.function.starts_with("assayUse")) return call.spelling;
    return (call.callee.empty() ? call.function : call.callee) + "({})";
}

void showAsProgram(const Case& failed, std::size_t culprit, const CheckerJob& job,
                   Failure& failure) {
    failure.earlierCalls.clear();
    const std::string program =
        spellProgram(failed.calls, culprit, [](const detail::Call& call) { return call.spelling; });
    if (failed.shownAs.empty()) failure.counterexample = shorten(program, longestCall);
    if (job.recordCalls)
        failure.replay = {{"", spellProgram(failed.calls, culprit, spellingForDebugger), ""}};
}

// Shows a call with its result, for one that matters only through what it returned.
std::string withResult(const MadeCall& made, const Speller& spellForStudent) {
    std::string call = shorten(spellForStudent(made.call), longestCall);
    if (made.reply.ending != Ending::Returned) return call;
    const std::string results = join(made.call.showResults(made.reply.value), " and ");
    if (results.empty()) return call;
    return format("{} /* gave {} */", call,
                  replaceAll(shorten(results, longestResult), "*/", "* /"));
}

// The clause about a file that was not found. An earlier call than the culprit may have looked for
// the file, such as a call that loads what the culprit then uses.
std::string absentFileOf(const Case& failed, const Blame& blame) {
    std::string clause = describeAbsentFile(failed.calls[blame.culprit].reply);
    for (const std::size_t position : blame.others) {
        if (clause.empty() && position < blame.culprit)
            clause = describeAbsentFile(failed.calls[position].reply);
    }
    return clause;
}

}  // namespace

Failure failureOf(const Case& failed, const Blame& blame, const CheckerJob& job,
                  const Speller& spellForStudent) {
    const MadeCall& culprit = failed.calls[blame.culprit];
    const Reply& reply = culprit.reply;
    Failure failure = failed.outputMismatch;
    if (failed.state == Case::State::CallFailed) {
        const bool isProgram = culprit.call.function == protocol::programFunction;
        failure =
            failureOfEnding(reply, job.limits, isProgram ? Called::Program : Called::Function);
        if (const auto& object = culprit.call.destroyed)
            failure.message += format(", as {} was destroyed", detail::nameOf(*object));
    } else {
        failure.kind = failed.kind;
        failure.message = shorten(printable(failed.message), longestCall);
        if (failed.comparison) describeComparison(*failed.comparison, blame.side, failure);
    }
    if (failed.illustration) {
        if (Picture picture = failed.illustration(); fitsInReport(picture))
            failure.pictures.push_back(picture);
    }
    const auto record = [&](const detail::Call& call) {
        if (!job.recordCalls) return;
        failure.replay.push_back(
            {call.function, spell(call, spellingForDebugger(call)), toHex(call.arguments)});
    };
    if (failed.shownAs.empty()) failure.earlierCalls = culprit.inputFiles;
    for (const std::size_t position :
         culprit.hasObjects ? std::vector<std::size_t>() : blame.others) {
        const MadeCall& other = failed.calls[position];
        if (culprit.continuesProgram) {
            failure.earlierCalls.push_back(shorten(spellForStudent(other.call), longestCall));
            record(other.call);
        } else if (failed.shownAs.empty() && position > blame.culprit) {
            failure.difference += (failure.difference.empty() ? "later: " : "\nlater: ") +
                                  withResult(other, spellForStudent);
        } else if (failed.shownAs.empty()) {
            failure.earlierCalls.push_back(withResult(other, spellForStudent));
        }
    }
    record(culprit.call);
    failure.counterexample = shorten(
        failed.shownAs.empty() ? spell(culprit.call, culprit.call.spelling) : failed.shownAs,
        longestCall);
    if (job.runnerSpellsCalls && failed.shownAs.empty()) {
        const std::string own = shorten(spellForStudent(culprit.call), longestCall);
        if (own != failure.counterexample)
            failure.callInChecks = std::exchange(failure.counterexample, own);
    }

    if (culprit.hasObjects) showAsProgram(failed, blame.culprit, job, failure);

    if (const std::string absent = absentFileOf(failed, blame);
        !absent.empty() && failure.kind != FailureKind::Interface)
        failure.message += "; " + absent;
    // The differing lines show the output already.
    failure.output =
        echoOf((failed.outputMismatch.difference.empty() ? reply.output : "") + ownErrors(reply));
    return failure;
}

}  // namespace assay
