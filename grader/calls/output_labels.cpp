#include "calls/output_labels.hpp"

#include <algorithm>
#include <map>

#include "calls/output_match.hpp"

namespace assay {
namespace {

constexpr std::size_t longestLabel = 120;
constexpr std::size_t mostPromptKinds = 64;

bool looksLikePrompt(std::string_view text) {
    if (text.size() > longestLabel) return false;
    const std::string lower = lowerCase(trim(text));
    if (lower.ends_with(':') || lower.ends_with('?') || lower.ends_with('>'))
        return lower.find_first_not_of("0123456789 :") != std::string::npos;
    return std::ranges::any_of(Strings{"enter", "input", "please", "type ", "give "},
                               [&](const std::string& word) { return contains(lower, word); });
}

/// Takes from an output the prompts that the expected one does not have.
class PromptRemover {
public:
    explicit PromptRemover(std::string_view expected) : expected_(expected) {}

    std::string without(std::string_view actual) {
        std::string rest;
        for (const std::string& whole : linesOf(actual)) {
            std::string_view line = whole;
            // The user's Enter is not echoed, so several prompts and an answer share a line.
            while (!line.empty()) {
                const std::size_t mark = line.find_first_of(":?>");
                const std::string_view head = line.substr(0, mark == line.npos ? mark : mark + 1);
                if (!isUnasked(head)) break;
                if (first.empty()) first = trim(head);
                line.remove_prefix(head.size());
            }
            rest.append(line).push_back('\n');
        }
        return rest;
    }

    std::string first;

private:
    bool isUnasked(std::string_view text) {
        if (!looksLikePrompt(text)) return false;
        // Prompts may be numbered, and the expected output is searched once for each wording.
        std::string wording(text);
        std::erase_if(wording, isDigit);
        if (!unasked_.contains(wording) && unasked_.size() < mostPromptKinds)
            unasked_[wording] = !contains(expected_, trim(text));
        return unasked_.contains(wording) && unasked_[wording];
    }

    std::string_view expected_;
    std::map<std::string, bool> unasked_;
};

}  // namespace

std::string unaskedLabel(std::string_view actual, std::string_view expected,
                         const OutputRules& rules) {
    PromptRemover remover(expected);
    const std::string rest = remover.without(actual);
    if (!remover.first.empty() && !findMismatchBeyondLayout(rest, expected, rules))
        return remover.first;
    const std::string got = trim(actual), wanted = trim(expected);
    if (!got.ends_with(wanted)) return "";
    const std::string lead = got.substr(0, got.size() - wanted.size());
    return looksLikePrompt(lead) && !isDigit(lead.back()) ? trim(lead) : "";
}

}  // namespace assay
