#include "calls/output_prompts.hpp"

#include <set>
#include <utility>

#include "calls/output_match.hpp"
#include "util/format.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestPrompt = 160;
constexpr std::size_t mostWordings = 64;
constexpr const char* blanks = " \t\r\n";

bool hasLetter(std::string_view text) {
    return std::ranges::any_of(text,
                               [](char one) { return isWordCharacter(one) && !isDigit(one); });
}

bool isRequest(std::string_view text) {
    static const Pattern request(R"((?i)^(?:enter|please|press)\b)");
    return static_cast<bool>(request.search(text));
}

bool endsAsPrompt(std::string_view text) { return contains(":?>", text.substr(text.size() - 1)); }

// Other words that stand before a read, such as "even ", may be a prompt or a result.
bool isMarkedAsPrompt(std::string_view text) {
    static const Pattern asks(R"((?i)\b(?:enter|please|input|type|give)\b)");
    return endsAsPrompt(text) || asks.search(text);
}

std::string_view textOf(const Prompt& prompt, std::string_view output) {
    return output.substr(prompt.begin, prompt.end - prompt.begin);
}

// Prompts may be numbered.
std::string wordingOf(std::string_view text) {
    std::string wording(text);
    std::erase_if(wording, isDigit);
    return wording;
}

void skipBlanks(Prompt& prompt, std::string_view output) {
    prompt.begin = std::min(output.find_first_not_of(blanks, prompt.begin), prompt.end);
}

// A result may stand before a prompt on its line, as in "7 is odd. Next:".
std::size_t startOfLastClause(std::string_view line) {
    static const Pattern request(
        R"((?:Please,? [Pp]ress|Press)\b(?: (?:the )?\W?Enter\b)?|Please\b(?:,? Enter)?|Enter\b)");
    if (const auto found = request.searchAll(line); !found.empty()) return found.back().position;
    if (isRequest(line)) return 0;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < line.size(); ++at) {
        depth += contains("([", line.substr(at, 1))   ? 1
                 : contains(")]", line.substr(at, 1)) ? -1
                                                      : 0;
        if (line[at] == '\t' ||
            (depth <= 0 && contains(".!,;:=", line.substr(at, 1)) && !isDigit(line[at + 1])))
            start = at + 1;
    }
    return start;
}

// It replaces any prompt that was found in it.
std::vector<Prompt> withClosingPrompt(std::vector<Prompt> prompts, const Dialogue& dialogue) {
    const auto closing = findClosingPrompt(dialogue);
    if (!closing) return prompts;
    std::erase_if(prompts, [&](const Prompt& one) { return one.end > closing->begin; });
    prompts.push_back(*closing);
    return prompts;
}

class PromptFinder {
public:
    PromptFinder(const Dialogue& dialogue, Strings known)
        : dialogue_(dialogue), output_(dialogue.output), known_(std::move(known)) {}

    std::vector<Prompt> run() && {
        InputWait before;
        for (const InputWait& wait : dialogue_.waits) {
            if (wait.printed < before.printed || wait.printed > output_.size() ||
                wait.read < before.read || wait.read > dialogue_.input.size())
                return {};
            consider(before, wait);
            noteTyped(dialogue_.input.substr(before.read, wait.read - before.read));
            before = wait;
        }
        // A run's later prompts may show that an earlier one began with a result.
        for (Prompt& prompt : prompts_) {
            if (prompt.read > 0) cutToKnown(prompt);
        }
        return std::move(prompts_);
    }

private:
    void noteTyped(std::string_view text) {
        static const Pattern piece(R"(\d+|[A-Za-z]+|[:?>=])");
        for (const Match& match : piece.searchAll(text)) typed_.insert(lowerCase(match[0]));
    }

    void consider(const InputWait& before, const InputWait& wait) {
        const std::string_view printed =
            output_.substr(before.printed, wait.printed - before.printed);
        const std::size_t end = printed.find_last_not_of(blanks) + 1;
        if (end == 0) return;
        const bool endsLine = printed.find('\n', end) != std::string_view::npos;
        Prompt prompt{before.printed + printed.rfind('\n', end - 1) + 1, before.printed + end,
                      before.read};
        prompt.begin = std::max(prompt.begin, prompt.end - std::min(prompt.end, 4 * longestPrompt));
        skipBlanks(prompt, output_);
        // Before any input there is nothing to compute from, unless the program needs none.
        const bool isOpening = before.read == 0 && wait.read > 0 && !dialogue_.hasOtherInput;
        if (!(isOpening ? narrowToOpening(prompt, endsLine) : narrowToPrompt(prompt, endsLine)) ||
            prompt.end - prompt.begin > longestPrompt)
            return;
        prompts_.push_back(prompt);
        if (known_.size() < mostWordings) addOnce(known_, std::string(textOf(prompt, output_)));
    }

    // A table may be computed from no input, and a loop may print a result before its first read.
    bool narrowToOpening(Prompt& prompt, bool endsLine) const {
        static const Pattern table(R"(^.*\d[ \t,]+-?[\d.]+[ \t,]+-?[\d.]+\s)");
        static const Pattern value(R"((?:^|[\s=:])-?[\d.]*\d(?:\s|$))");
        if (const Match row = table.search(textOf(prompt, output_));
            row && !isRequest(textOf(prompt, output_)))
            prompt.begin += row[0].size();
        skipBlanks(prompt, output_);
        const std::string_view text = textOf(prompt, output_);
        if (text.empty()) return false;
        if (endsLine) return hasLetter(text) && isMarkedAsPrompt(text);
        return isMarkedAsPrompt(text) || text == "$" || (hasLetter(text) && !value.search(text));
    }

    bool cutToKnown(Prompt& prompt) const {
        const std::string_view text = textOf(prompt, output_);
        std::size_t shortest = text.size() + 1;
        for (const std::string& known : known_) {
            if (text == known || (text.ends_with(known) && !isRequest(text)))
                shortest = std::min(shortest, known.size());
        }
        if (shortest > text.size()) return false;
        prompt.begin = prompt.end - shortest;
        return true;
    }

    bool narrowToPrompt(Prompt& prompt, bool endsLine) {
        const bool isKnown = cutToKnown(prompt);
        if (!isKnown) prompt.begin += startOfLastClause(textOf(prompt, output_));
        skipBlanks(prompt, output_);
        prompt.begin += endOfComputedNumbers(textOf(prompt, output_));
        skipBlanks(prompt, output_);
        const std::string_view text = textOf(prompt, output_);
        if (text.empty() || repeatsInput(text)) return false;
        if (has(known_, text)) return true;
        // A program that did not ask for its first input prints labels, such as "Case 1:".
        if (known_.empty() && prompt.read > 0 && !isRequest(text)) return false;
        return hasLetter(text) &&
               (isRequest(text) || endsAsPrompt(text) || (!endsLine && text.ends_with('=')));
    }

    // A filter echoes its input, and such an echo is a result even if it reads like a prompt.
    bool repeatsInput(std::string_view text) const {
        static const Pattern word("[A-Za-z]+");
        const bool isOpening =
            !prompts_.empty() && prompts_[0].read == 0 && textOf(prompts_[0], output_) == text;
        if (isOpening) return false;
        return isRequest(text) ? typed_.contains(lowerCase(word.search(text)[0]))
                               : typed_.contains(std::string(1, text.back()));
    }

    // A prompt may count its turns or state a range, and a request may repeat what was typed.
    std::size_t endOfComputedNumbers(std::string_view text) {
        static const Pattern number(
            R"([(\[]-?\d+ *(?:-|\.\.|to|/|or) *\d+[)\]]|\d+(?:st|nd|rd|th)?)");
        const std::int64_t turn = ++turns_[wordingOf(text)];
        std::size_t end = 0;
        for (const Match& match : number.searchAll(text)) {
            if (!isDigit(match[0][0])) continue;
            const std::string digits = match[0].substr(0, match[0].find_first_not_of("0123456789"));
            const std::int64_t value = parseInteger(digits).value_or(-1);
            const bool counts =
                (value == turn || value == turn - 1 || value == std::ssize(prompts_) + 1) &&
                hasLetter(text.substr(0, match.position));
            if (!counts && !(isRequest(text) && typed_.contains(digits)))
                end = match.position + match[0].size();
        }
        return end;
    }

    const Dialogue& dialogue_;
    std::string_view output_;
    Strings known_;
    std::set<std::string> typed_;
    std::map<std::string, std::int64_t> turns_;
    std::vector<Prompt> prompts_;
};

// In whole words.
std::string commonEnding(const std::string& one, const std::string& other) {
    const Strings ours = split(one, " "), theirs = split(other, " ");
    const auto common = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend());
    return join({common.first.base(), ours.end()}, " ");
}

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

Strings textsOf(const std::vector<Prompt>& prompts, std::string_view output) {
    Strings texts;
    for (const Prompt& prompt : prompts) texts.emplace_back(textOf(prompt, output));
    return texts;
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

}  // namespace

std::vector<Prompt> findPrompts(const Dialogue& dialogue, const Strings& known) {
    return withClosingPrompt(PromptFinder(dialogue, known).run(), dialogue);
}

std::optional<Prompt> findClosingPrompt(const Dialogue& dialogue) {
    static const Pattern pause(
        R"((?i)\b(?:please,? )?(press|hit) (?:the |any |a )?\W?(?:enter|return|key)\b[^\d\n]{0,40}$)");
    const std::size_t end = dialogue.output.find_last_not_of(blanks) + 1;
    const std::size_t from = end - std::min(end, longestPrompt);
    const Match match = pause.search(dialogue.output.substr(from, end - from));
    // A program that repeats its input may have these words as a result.
    if (!match || contains(lowerCase(dialogue.input), lowerCase(match[1]) + " "))
        return std::nullopt;
    return Prompt{from + match.position, end, dialogue.input.size()};
}

void dropVaryingPrompts(const std::vector<ReferenceRun*>& runs) {
    std::vector<std::set<std::string>> byTurn;
    for (const ReferenceRun* run : runs) {
        const Strings texts = textsOf(run->prompts, fromHex(run->outputHex));
        byTurn.resize(std::max(byTurn.size(), texts.size()));
        for (std::size_t turn = 0; turn < texts.size(); ++turn) {
            if (byTurn[turn].size() < mostWordings) byTurn[turn].insert(wordingOf(texts[turn]));
        }
    }
    std::map<std::string, std::size_t> wordsKept;
    for (const auto& wordings : byTurn) {
        for (const std::string& one : wordings) {
            for (const std::string& other : wordings) {
                const std::string ending = commonEnding(one, other);
                // What is asked for next may well depend on a count or on a choice from a menu.
                if (one == other || (ending.empty() && isRequest(one))) continue;
                const std::size_t words = ending.empty() ? 0 : split(ending, " ").size();
                std::size_t& kept = wordsKept.try_emplace(one, words).first->second;
                kept = std::min(kept, words);
            }
        }
    }
    for (ReferenceRun* run : runs) {
        const std::string output = fromHex(run->outputHex);
        for (Prompt& prompt : run->prompts) {
            const auto kept = wordsKept.find(wordingOf(textOf(prompt, output)));
            if (kept == wordsKept.end()) continue;
            const Strings words = split(textOf(prompt, output), " ");
            prompt.begin = prompt.end - join({words.end() - kept->second, words.end()}, " ").size();
        }
        std::erase_if(run->prompts, [](const Prompt& one) { return one.begin == one.end; });
    }
}

std::vector<Prompt> findRequests(std::string_view output) {
    static const Pattern request(R"((?:Enter|Please enter) [A-Za-z ,']{1,80}[:?>])");
    std::vector<Prompt> prompts;
    for (const Match& match : request.searchAll(output))
        prompts.push_back({match.position, match.position + match[0].size()});
    // Two that differ only in the middle, as with "higher" and "lower", may carry a result.
    const Strings texts = textsOf(prompts, output);
    const std::set<std::string> wordings(texts.begin(), texts.end());
    if (wordings.size() > 1 && wordings.size() < texts.size()) prompts.resize(1);
    return withClosingPrompt(std::move(prompts), {.output = output});
}

PromptComparison compareBeyondPrompts(const Dialogue& actual, std::string_view expected,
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
    // What was taken for a prompt may then be the very result that is wrong.
    if (comparison.match == PromptMatch::ResultsDiffer &&
        (trim(comparison.actualResults).empty() ||
         firstDiffersInResult(actual.output, expected, expectedPrompts, rules)))
        comparison.message.clear();
    return comparison;
}

std::string showDialogue(const Dialogue& dialogue) {
    constexpr std::size_t mostRows = 16, widestRow = 100;
    const auto& [input, output, waits, hasOtherInput] = dialogue;
    std::string screen;
    std::size_t printed = 0, typed = 0;
    bool takesTurns = false;
    for (const InputWait& wait : waits) {
        if (wait.printed < printed || wait.printed > output.size() || wait.read > input.size())
            return "";
        screen += output.substr(printed, wait.printed - printed);
        printed = wait.printed;
        // A keyboard sends a whole line when its first word is asked for.
        while (typed < wait.read) {
            const std::size_t end = std::min(input.find('\n', typed), input.size());
            takesTurns = takesTurns || printed > 0;
            screen += format("‹{}›\n", input.substr(typed, end - typed));
            typed = end + 1;
        }
    }
    Strings rows = linesOf(screen.append(output.substr(printed)));
    if (!takesTurns || rows.size() > mostRows) return "";
    for (std::string& row : rows) row = "│ " + spelledOut(shorten(row, widestRow));
    return "on the screen, with what is typed in ‹ ›:\n" + join(rows, "\n");
}

}  // namespace assay
