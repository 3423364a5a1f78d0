#include "checker/failure_text.hpp"

#include "checker/explain.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestCall = 1500;
constexpr std::size_t longestValue = 300;
constexpr std::size_t longestOutput = 600;
constexpr std::size_t largestPictureSide = 45;

std::string spell(const detail::Call& call, const std::string& spelling) {
    std::string declarations;
    Strings arguments;
    for (const auto& [value, variableType] : call.showArguments(call.arguments)) {
        if (variableType.empty()) {
            arguments.push_back(value);
        } else {
            arguments.push_back(format("argument{}", arguments.size() + 1));
            declarations += format("{} {} = {}; ", variableType, arguments.back(), value);
        }
    }
    return declarations + replaceAll(spelling, "{}", join(arguments, ", "));
}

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

}  // namespace

Failure failureOf(const Case& failed, const CheckerJob& job) {
    Failure failure;
    failure.kind = failed.kind;
    failure.message = shorten(printable(failed.message), longestCall);
    if (failed.expected) {
        failure.expected = shorten(printable(failed.expected()), longestValue);
        failure.actual = shorten(printable(failed.actual()), longestValue);
        failure.message = format("expected {}, got {}", failure.expected, failure.actual);
    }
    if (failed.illustration) {
        if (Picture picture = failed.illustration(); fitsInReport(picture))
            failure.pictures.push_back(picture);
    }
    if (failed.calls.empty()) return failure;

    for (const auto& [call, reply] : failed.calls) {
        failure.earlierCalls.push_back(shorten(spell(call, call.spelling), longestCall));
        if (job.recordCalls) {
            failure.replay.push_back(
                {call.function, spell(call, call.function + "({})"), toHex(call.arguments)});
        }
    }
    failure.counterexample =
        failed.shownAs.empty() ? failure.earlierCalls.back() : shorten(failed.shownAs, longestCall);
    failure.earlierCalls.pop_back();

    const Reply& reply = failed.calls.back().reply;
    if (reply.ending != Ending::Returned && failure.message.empty()) {
        const Explanation explanation = explainEnding(reply, job.limits);
        failure.kind = explanation.kind;
        failure.message = explanation.message;
        failure.frames = reply.frames;
        failure.location = reply.location;
    }
    const std::string output = reply.output + ownErrors(reply);
    failure.output = shorten(printable(output.substr(0, 2 * longestOutput)), longestOutput);
    return failure;
}

}  // namespace assay
