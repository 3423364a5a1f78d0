#include "checker/blame.hpp"

#include "assay/show.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using Positions = std::vector<std::size_t>;

constexpr std::size_t mostOthers = 3;

// RapidCheck and GoogleTest have other brackets than `show`.
std::string withBraces(std::string text) {
    for (char& letter : text) {
        if (letter == '[' || letter == '(') letter = '{';
        if (letter == ']' || letter == ')') letter = '}';
    }
    return text;
}

bool gave(const MadeCall& made, const std::string& value) {
    if (made.reply.ending != Ending::Returned) return false;
    Strings results = made.call.showResults(made.reply.value);
    if (!made.reply.output.empty()) results.push_back(show(made.reply.output));
    return std::ranges::any_of(results, [&](const std::string& result) {
        return withBraces(result) == withBraces(value);
    });
}

Positions thoseThatGave(const Case& failed, std::size_t from, const std::string& value) {
    Positions found;
    for (; from < failed.calls.size(); ++from) {
        if (gave(failed.calls[from], value)) found.push_back(from);
    }
    return found;
}

// The position of the first call in the last run of calls with no assertion between them.
std::size_t firstUnjudged(const Case& failed) {
    std::size_t first = failed.calls.size() - 1;
    while (first > 0 && !failed.calls[first].followsAssertion) --first;
    return first;
}

// The calls whose results differ from the reference's; all of `calls` if none does.
Positions likeliest(const Positions& calls, const Case& failed,
                    const CompareWithReference& compare) {
    Positions suspects = calls;
    std::erase_if(suspects,
                  [&](std::size_t at) { return compare(failed.calls[at]) != Likeness::Different; });
    return suspects.empty() ? calls : suspects;
}

Blame blameByValue(const Case& failed, std::size_t first, const CompareWithReference& compare) {
    const Comparison& comparison = *failed.comparison;
    Blame blame{failed.calls.size() - 1};
    Positions givers = thoseThatGave(failed, first, comparison.actual());
    Positions opposite = thoseThatGave(failed, first, comparison.expected());
    blame.side = Blame::Side::Actual;
    const bool onlyOppositeIsFresh =
        comparison.isOfFreshValue && has(opposite, blame.culprit) && !has(givers, blame.culprit);
    if (comparison.mayBeSwapped && !opposite.empty() && (givers.empty() || onlyOppositeIsFresh)) {
        std::swap(givers, opposite);
        blame.side = Blame::Side::Expected;
    }
    const bool isStored = !comparison.isOfFreshValue;
    if (givers.empty() && isStored && failed.assertionsSinceCall > 0)
        givers = thoseThatGave(failed, 0, comparison.actual());
    // A right result may equal the failed value by chance, as 0 often does.
    const auto differs = [&](const MadeCall& made) { return compare(made) == Likeness::Different; };
    if (std::any_of(failed.calls.begin() + first, failed.calls.end(), differs))
        std::erase_if(givers,
                      [&](std::size_t at) { return compare(failed.calls[at]) == Likeness::Same; });
    if (givers.empty()) return {blame.culprit};

    if (isStored) givers = likeliest(givers, failed, compare);
    // Results that were stored are, as a rule, judged in the order of their calls.
    const std::size_t inTurn = first + failed.assertionsSinceCall;
    blame.culprit = isStored && has(givers, inTurn) ? inTurn : givers.back();
    blame.others = opposite;
    if (isStored) append(blame.others, givers);
    const detail::Call& call = failed.calls[blame.culprit].call;
    for (const detail::ShownArgument& argument : call.showArguments(call.arguments)) {
        for (const std::size_t feeder : thoseThatGave(failed, first, argument.value)) {
            if (feeder < blame.culprit) blame.others.push_back(feeder);
        }
    }
    return blame;
}

}  // namespace

Blame blameFor(const Case& failed, const CompareWithReference& compare) {
    Blame blame{failed.calls.size() - 1};
    if (failed.state == Case::State::AssertionFailed && failed.kind == FailureKind::WrongAnswer) {
        const std::size_t first = firstUnjudged(failed);
        if (failed.comparison) blame = blameByValue(failed, first, compare);
        if (blame.side == Blame::Side::Neither) {
            for (std::size_t at = first; at < failed.calls.size(); ++at) blame.others.push_back(at);
            const Positions likely = likeliest(blame.others, failed, compare);
            blame.culprit = likely.back();
            if (blame.others.size() > mostOthers + 1) blame.others = likely;
        }
    }
    std::erase(blame.others, blame.culprit);
    std::ranges::sort(blame.others);
    blame.others.erase(std::unique(blame.others.begin(), blame.others.end()), blame.others.end());
    if (blame.others.size() > mostOthers)
        blame.others.erase(blame.others.begin(), blame.others.end() - mostOthers);

    if (failed.calls[blame.culprit].continuesProgram) blame.others.clear();
    for (std::size_t at = blame.culprit; at > 0 && failed.calls[at].continuesProgram; --at)
        blame.others.insert(blame.others.begin(), at - 1);
    return blame;
}

}  // namespace assay
