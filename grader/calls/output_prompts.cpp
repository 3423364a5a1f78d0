#include "calls/output_prompts.hpp"

#include <set>
#include <utility>

#include "calls/output_match.hpp"
#include "calls/prompt_text.hpp"
#include "util/format.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using namespace prompt_text;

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

// Adds a closing prompt such as "Press Enter to exit", in place of any prompts that overlap it.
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
    // Requests that repeat with several wordings, such as "higher" and "lower", may carry a result.
    // Only the first is then taken for a prompt.
    const Strings texts = textsOf(prompts, output);
    const std::set<std::string> wordings(texts.begin(), texts.end());
    if (wordings.size() > 1 && wordings.size() < texts.size()) prompts.resize(1);
    return withClosingPrompt(std::move(prompts), {.output = output});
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
