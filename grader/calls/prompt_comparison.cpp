#include "calls/prompt_comparison.hpp"

#include <set>
#include <utility>

#include "calls/output_match.hpp"
#include "calls/prompt_text.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using namespace prompt_text;

struct Results {
    std::string text;
    std::vector<std::size_t> cuts;
};

// A space keeps the results on both sides of a prompt apart.
Results resultsOf(std::string_view output, const std::vector<Prompt>& prompts) {
    Results results;
    std::size_t from = 0;
    for (const Prompt& prompt : prompts) {
        results.text += output.substr(from, prompt.begin - from);
        results.cuts.push_back(results.text.size());
        results.text += ' ';
        from = prompt.end;
    }
    results.text += output.substr(from);
    return results;
}

std::string withoutPrompts(std::string_view output, const std::vector<Prompt>& prompts) {
    std::string text;
    std::size_t from = 0;
    for (const Prompt& prompt : prompts) {
        text += output.substr(from, prompt.begin - from);
        if (!text.empty() && !isWhiteSpace(text.back())) text += ' ';
        from = std::min(output.find_first_not_of(blanks, prompt.end), output.size());
    }
    return text.append(output.substr(from));
}

std::string describeDifference(const Strings& got, const Strings& wanted) {
    const auto [ours, theirs] = std::mismatch(got.begin(), got.end(), wanted.begin(), wanted.end());
    const auto shown = [](const std::string& text) { return spelledOut(shorten(text, 70)); };
    if (ours == got.end() && theirs == wanted.end()) return "";
    if (theirs == wanted.end() || (got.size() > wanted.size() && has(got, *theirs)))
        return format("printed \"{}\", a prompt that the task did not ask for", shown(*ours));
    if (ours == got.end() || (got.size() < wanted.size() && has(wanted, *ours)))
        return format("the prompt \"{}\" is missing", shown(*theirs));
    return format("expected the prompt \"{}\", got \"{}\"", shown(*theirs), shown(*ours));
}

// Showing one of the reference's prompts where another is due is a wrong result.
bool hasPromptOfAnotherTurn(const std::vector<Prompt>& got, const Strings& gotTexts,
                            const std::vector<Prompt>& wanted, const Strings& wantedTexts) {
    const std::set<std::string> wordings(wantedTexts.begin(), wantedTexts.end());
    for (std::size_t at = 0; at < got.size(); ++at) {
        const Prompt* due = findBy(wanted, &Prompt::read, got[at].read);
        if (got[at].read > 0 && due != nullptr && wordings.contains(gotTexts[at]) &&
            wordingOf(wantedTexts[due - wanted.data()]) != wordingOf(gotTexts[at]))
            return true;
    }
    return false;
}

// A number in the reference's prompt that does not count its turns came from the input.
bool hasWrongNumber(const std::vector<Prompt>& got, const Strings& gotTexts,
                    const std::vector<Prompt>& wanted, const Strings& wantedTexts) {
    static const Pattern number(R"(\d+)");
    const auto numbersIn = [](const std::string& text) {
        Strings numbers;
        for (const Match& match : number.searchAll(text)) numbers.push_back(match[0]);
        return numbers;
    };
    std::map<std::string, int> turns;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const int turn = ++turns[wordingOf(wantedTexts[at])];
        const Prompt* own = findBy(got, &Prompt::read, wanted[at].read);
        if (own == nullptr || own->read == 0) continue;
        const std::string& text = gotTexts[own - got.data()];
        if (wordingOf(text) != wordingOf(wantedTexts[at])) continue;
        const Strings ours = numbersIn(text);
        for (const std::string& due : numbersIn(wantedTexts[at])) {
            const std::int64_t value = parseInteger(due).value_or(-1);
            const bool counts = value == turn || value == turn - 1 || std::cmp_equal(value, at + 1);
            if (!counts && !has(ours, due)) return true;
        }
    }
    return false;
}

// The lines before a program's first prompt, with that prompt. Nothing if one reads like a result.
std::optional<Prompt> greetingOf(std::string_view output, const std::vector<Prompt>& prompts,
                                 std::string_view results) {
    constexpr std::size_t mostLines = 24;
    if (prompts.empty() || prompts[0].read > 0) return std::nullopt;
    const Strings lines = linesOf(std::string(output.substr(0, prompts[0].begin)));
    const std::string wordings = wordingOf(results);
    const auto mayBeResult = [&](const std::string& line) {
        const std::string wording = trim(wordingOf(line));
        return hasLetter(wording) ? contains(wordings, wording) : wording != trim(line);
    };
    if (lines.size() > mostLines || std::ranges::any_of(lines, mayBeResult)) return std::nullopt;
    return Prompt{0, prompts[0].end};
}

// The last line before a read, with the one above if it is only a sign such as ">".
Prompt lastLineOf(std::string_view output, const InputWait& before, const InputWait& wait) {
    const std::string_view printed = output.substr(before.printed, wait.printed - before.printed);
    const std::size_t end = printed.find_last_not_of(blanks) + 1;
    std::size_t begin = end == 0 ? 0 : printed.rfind('\n', end - 1) + 1;
    if (begin > 1 && !std::ranges::any_of(printed.substr(begin, end - begin), isWordCharacter))
        begin = printed.rfind('\n', begin - 2) + 1;
    Prompt line{before.printed + begin, before.printed + end, before.read};
    skipBlanks(line, output);
    return line;
}

// Where the reference asks, a line of any wording is a prompt if it is the same at each such turn.
std::vector<Prompt> withLinesWhereDue(std::vector<Prompt> found, const Dialogue& actual,
                                      const std::vector<Prompt>& wanted,
                                      const Strings& wantedTexts) {
    static const Pattern twoSentences(R"([.!]\s+\w)");
    std::map<std::string, std::string_view> wordings;
    InputWait next;
    for (const InputWait& wait : actual.waits) {
        const InputWait before = std::exchange(next, wait);
        if (wait.printed < before.printed || wait.printed > actual.output.size()) return {};
        const Prompt* due = findBy(wanted, &Prompt::read, before.read);
        const Prompt line = lastLineOf(actual.output, before, wait);
        if (due == nullptr || line.begin == line.end) continue;
        const std::string& asked = wantedTexts[due - wanted.data()];
        const std::string_view text = textOf(line, actual.output);
        if (wordings.try_emplace(asked, text).first->second != text) return {};
        const bool endsLine =
            contains(actual.output.substr(line.end, wait.printed - line.end), "\n");
        if (text.size() > longestPrompt || text.ends_with(asked) || twoSentences.search(text) ||
            (endsLine && !isMarkedAsPrompt(text)))
            continue;
        std::erase_if(
            found, [&](const Prompt& one) { return one.begin < line.end && line.begin < one.end; });
        found.push_back(line);
    }
    std::ranges::sort(found, {}, &Prompt::begin);
    return found;
}

// Whether the outputs first differ where the reference does not prompt, although elsewhere it does.
bool firstDiffersInResult(std::string_view actual, std::string_view expected,
                          const std::vector<Prompt>& prompts, const OutputRules& rules) {
    const auto mismatch = findMismatchBeyondLayout(actual, expected, rules);
    return mismatch && !prompts.empty() && std::ranges::none_of(prompts, [&](const Prompt& one) {
               return one.begin <= mismatch->expected && mismatch->expected <= one.end;
           });
}

// Widens the closing prompt to take in a farewell just before it; nothing if there is none. "Done"
// counts only on the prompt's line, as on a line of its own it may be a result.
std::optional<std::vector<Prompt>> withFarewell(std::vector<Prompt> prompts,
                                                std::string_view output) {
    static const Pattern farewell(
        R"((?i)(?:^|\n)((?:[ \t]*(?:(?:(?:good-? ?)?bye|thank(?:s| you) for using [a-z ]+))"
        R"([.!,]*\s*|(?:all )?done[.!,]*[ \t]*))+)$)");
    const auto closing = findClosingPrompt({.output = output});
    if (!closing || prompts.empty() || prompts.back().end != closing->end) return std::nullopt;
    const std::size_t from = prompts.size() > 1 ? prompts[prompts.size() - 2].end : 0;
    const Match match =
        farewell.search(output.substr(from, closing->begin - std::min(from, closing->begin)));
    if (!match) return std::nullopt;
    prompts.back().begin = closing->begin - match[1].size();
    return prompts;
}

PromptComparison compareReadings(const Dialogue& actual, std::string_view expected,
                                 const std::vector<Prompt>& expectedPrompts,
                                 const OutputRules& rules) {
    const Results wanted = resultsOf(expected, expectedPrompts);
    const Strings wantedTexts = textsOf(expectedPrompts, expected);
    Strings known;
    for (const std::string& text : wantedTexts) {
        if (known.size() < mostWordings) addOnce(known, text);
    }
    std::vector<std::vector<Prompt>> readings = {findPrompts(actual, known)};
    // What the expected output has as a result, the program is right to print.
    readings.push_back(readings[0]);
    std::map<std::string_view, bool> isResult;
    std::erase_if(readings[1], [&](const Prompt& prompt) {
        const std::string_view text = textOf(prompt, actual.output);
        if (!isResult.contains(text) && isResult.size() < mostWordings)
            isResult[text] = contains(wanted.text, text);
        return isResult.contains(text) && isResult[text];
    });
    std::erase_if(readings[0], [&](const Prompt& prompt) {
        return !has(readings[1], prompt) && !isMarkedAsPrompt(textOf(prompt, actual.output)) &&
               !has(known, textOf(prompt, actual.output));
    });
    if (const auto greeting = greetingOf(actual.output, readings[1], wanted.text);
        greeting && !actual.hasOtherInput) {
        readings.push_back(readings[1]);
        readings.back()[0] = *greeting;
    }
    readings.push_back(withLinesWhereDue(readings[1], actual, expectedPrompts, wantedTexts));
    for (std::size_t at = 1, count = readings.size(); at < count; ++at) {
        if (auto longer = withFarewell(readings[at], actual.output))
            readings.push_back(std::move(*longer));
    }

    PromptComparison comparison{.expectedResults = withoutPrompts(expected, expectedPrompts)};
    for (const std::vector<Prompt>& prompts : readings) {
        const Results got = resultsOf(actual.output, prompts);
        const Strings gotTexts = textsOf(prompts, actual.output);
        if (&prompts == &readings[1] && comparison.match == PromptMatch::ResultsDiffer) {
            comparison.message = describeDifference(gotTexts, wantedTexts);
            comparison.actualResults = withoutPrompts(actual.output, prompts);
        }
        if ((prompts.empty() && expectedPrompts.empty()) ||
            findMismatchBeyondLayout(got.text, wanted.text, rules) ||
            hasPromptOfAnotherTurn(prompts, gotTexts, expectedPrompts, wantedTexts) ||
            hasWrongNumber(prompts, gotTexts, expectedPrompts, wantedTexts))
            continue;
        comparison.message = describeDifference(gotTexts, wantedTexts);
        comparison.match = findMismatch(got.text, wanted.text, rules, {got.cuts, wanted.cuts})
                               ? PromptMatch::PromptsAndLayout
                               : PromptMatch::OnlyPrompts;
        if (comparison.match == PromptMatch::OnlyPrompts) break;
    }
    // Say nothing about prompts here: the text taken for one may be the very result that is wrong.
    if (comparison.match == PromptMatch::ResultsDiffer &&
        (trim(comparison.actualResults).empty() ||
         firstDiffersInResult(actual.output, expected, expectedPrompts, rules)))
        comparison.message.clear();
    return comparison;
}

}  // namespace

PromptComparison compareBeyondPrompts(const Dialogue& actual, std::string_view expected,
                                      const std::vector<Prompt>& expectedPrompts,
                                      const OutputRules& rules) {
    PromptComparison comparison = compareReadings(actual, expected, expectedPrompts, rules);
    if (comparison.match != PromptMatch::ResultsDiffer) return comparison;
    const auto longer = withFarewell(expectedPrompts, expected);
    if (!longer) return comparison;
    PromptComparison other = compareReadings(actual, expected, *longer, rules);
    return other.match == PromptMatch::ResultsDiffer ? comparison : other;
}

std::string describePromptFault(const PromptComparison& compared) {
    return (compared.message.empty() ? "a prompt comes at another point" : compared.message) +
           (compared.match == PromptMatch::PromptsAndLayout
                ? "; the results are right, but white space differs too"
                : "; the results are right");
}

}  // namespace assay
