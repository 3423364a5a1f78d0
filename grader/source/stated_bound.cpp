#include "source/stated_bound.hpp"

#include <algorithm>
#include <utility>

#include "model/result.hpp"
#include "source/bound_expression.hpp"
#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t longestLine = 1000;
constexpr const char* boundSymbol =
    R"((?:\b[Oo0]|Θ|θ|Ο|𝑂|𝒪|ϴ|\\?[Tt]heta|\\mathcal\{O\}|[Bb]ig-?[Oo]h?))";

/// How surely a bound is the student's claim about the whole of their code.
enum class Weight { OtherMethod, Part, Bare, AboutTime, Conclusion, Labelled, LabelledConclusion };

struct Mention {
    StatedBound bound;
    Weight weight = Weight::Bare;
};

/// A sentence of a comment, which may run over several lines.
struct Sentence {
    std::string text;
    std::vector<std::pair<std::size_t, int>> lineStarts;

    int lineAt(std::size_t position) const {
        int line = 0;
        for (const auto& [start, number] : lineStarts) line = start <= position ? number : line;
        return line;
    }
};

const Pattern& timeLabel() {
    static const Pattern label(
        R"((?i)^\W*(?:(?:the|total|overall|worst.case|running|run)\s*)*(?:time|complexity|big.o)\b)"
        R"((?:\s+(?:complexity|bound|analysis|and space))*)"
        R"((?:\s+of (?:my|the|this|our)(?: whole)? (?:algorithm|solution|function|method|code|program))?)"
        R"(\s*(?:[:=-]|is\b|$)\s*)");
    return label;
}

// A line goes on from the one before, unless it starts like a sentence or an item of its own.
bool goesOn(const std::string& before, const std::string& line) {
    static const Pattern heading(R"(^(?:[-*•]|[A-Za-z][\w -]{0,24}:))");
    static const Pattern capitalised(R"(^[A-Z][a-z])");
    static const Pattern openEnd(R"((?i)(?:[:,=(+*-]|\b(?:is|in|of|so|takes|gives|and))\s*$)");
    if (line.empty() || before.size() > longestLine || heading.search(line)) return false;
    return openEnd.search(before) || !capitalised.search(line);
}

std::vector<Sentence> sentencesIn(std::string_view source) {
    static const Pattern fullStop(R"([.!?](?:\s+|$))");
    static const Pattern shortened(R"((?i)(?:\bvs|\bi\.e|\be\.g|\bapprox|\(\s*n)$)");
    std::vector<Sentence> sentences;
    int previousLine = -1;
    bool isOpen = false;
    for (const Comment& comment : lexSource(source).comments) {
        std::string rest = comment.text.substr(0, longestLine);
        isOpen = isOpen && !comment.besideCode && comment.line == previousLine + 1 &&
                 goesOn(sentences.back().text, rest);
        previousLine = comment.besideCode ? -1 : comment.line;
        while (!rest.empty()) {
            Sentence& sentence = isOpen ? sentences.back() : sentences.emplace_back();
            const Match stop = fullStop.search(rest);
            const std::size_t end = stop ? stop.position + stop[0].size() : rest.size();
            sentence.lineStarts.emplace_back(sentence.text.size(), comment.line);
            sentence.text += rest.substr(0, end) + (end == rest.size() ? " " : "");
            isOpen = !stop || shortened.search(rest.substr(0, stop.position));
            rest.erase(0, end);
        }
    }
    return sentences;
}

std::size_t closingBracket(const std::string& line, std::size_t afterOpening) {
    int depth = 1;
    for (std::size_t at = afterOpening; at < line.size(); ++at) {
        depth += line[at] == '(' ? 1 : line[at] == ')' ? -1 : 0;
        if (depth == 0) return at;
    }
    return std::string::npos;
}

enum class AboutSpace { No, Perhaps, Yes };

AboutSpace spaceIn(const std::string& before, const std::string& after) {
    static const std::string word = "(?:space|memory|storage)";
    static const Pattern timeFollows(R"((?i)^\s*(?:)" + word + R"( and )?time\b(?:[^:]|$))");
    static const Pattern spaceFollows(
        R"((?i)^\s*(?:(?:of|in|for|extra|auxiliary|additional|stack)\s+)*)" + word +
        R"(\b\s*(?:[^:\s]|$))");
    static const Pattern space("(?i)" + word);
    // A word for space that opens the sentence, as its subject or label, or is in the bound's own
    // clause.
    static const Pattern spaceLeads(R"((?i)^\W*(?:\w+\s+){0,2})" + word + "|" + word + "[^,;]*$");
    static const Pattern time(R"((?i)time|\b(?:runs?|steps|fast|work)\b)");
    if (timeFollows.search(after)) return AboutSpace::No;
    if (spaceFollows.search(after)) return AboutSpace::Yes;
    if (!space.search(before) || time.search(before)) return AboutSpace::No;
    return spaceLeads.search(before) ? AboutSpace::Yes : AboutSpace::Perhaps;
}

// `before` and `after` reach as far as the bounds on either side.
Weight weightOf(const std::string& before, const std::string& after) {
    static const Pattern rejected(
        R"((?i)(?:\b(?:instead of|than|not|vs\.?|versus|from|unlike|avoid\w*)(?:\s+(?:the|an?))?\s*$)|)"
        R"(\b(?:na.{1,2}ve\w*|brute|without|would|otherwise|plain recursion|first (?:try|attempt))\b[^;:]*$)");
    static const Pattern ownAgain(R"((?i)\b(?:but|this|mine|ours|my code|we|I)\b[^,]*$)");
    static const Pattern supposed(R"((?i)\b(?:would|was|than|not|instead|from)\b[^,]*$)");
    static const Pattern rejectedAfter(
        R"((?i)^\s*(?:time\s+)?(?:without|for (?:the )?(?:brute|na.{1,2}ve|plain))\b)");
    static const Pattern part(
        R"((?i)\b(?:each|every|per|a single|one (?:row|cell|call|step))\b[^,;:]*$)");
    static const Pattern partAfter(
        R"((?i)^\s*(?:(?:time|work|steps)\s+)?(?:per|each|for (?:each|every)|[*×+])(?:\W|$))");
    static const Pattern conclusion(
        R"((?i)=|\b(?:so|thus|hence|therefore|giv\w+|mak\w+|total\w*|overall|altogether|in all)\b)"
        R"(|\b(?:which is|that is|comes to|i\.e)\b)");
    static const Pattern conclusionAfter(
        R"((?i)^\s*(?:(?:time|work|steps)\s+)?(?:(?:in )?total|overall|altogether|in all)\b)");
    static const Pattern aboutTime(R"((?i)time|\bruns?\b|complexity)");
    const bool isOwn = ownAgain.search(before) && !supposed.search(before);
    if ((rejected.search(before) && !isOwn) || rejectedAfter.search(after))
        return Weight::OtherMethod;
    if (partAfter.search(after)) return Weight::Part;
    if (conclusion.search(before) || conclusionAfter.search(after)) return Weight::Conclusion;
    if (part.search(before)) return Weight::Part;
    return aboutTime.search(before) || aboutTime.search(after) ? Weight::AboutTime : Weight::Bare;
}

void addMentions(const Sentence& sentence, std::vector<Mention>& mentions) {
    static const Pattern opening(std::string(boundSymbol) + R"(\s*\()");
    static const Pattern inWords(R"((?i)\b(?:linear|quadratic|cubic|exponential) time\b)");
    const std::string& text = sentence.text;
    const Match label = timeLabel().search(text);
    std::optional<double> claimed;
    std::size_t previousEnd = label ? label[0].size() : 0;
    const auto add = [&](std::size_t begin, std::size_t end, std::optional<double> degree) {
        const std::string before = text.substr(previousEnd, begin - previousEnd);
        const std::string after = text.substr(end, 40);
        const bool followsLabel = label && previousEnd == label[0].size();
        previousEnd = end;
        const AboutSpace space =
            followsLabel && before.empty() ? AboutSpace::No : spaceIn(before, after);
        if (!degree || space == AboutSpace::Yes) return;
        Weight weight = weightOf(before, after);
        // What stands right after the label is the claim, whatever remark follows.
        if (followsLabel && before.empty() && weight == Weight::OtherMethod) weight = Weight::Bare;
        // The O(1) of a helper or of one cell never outranks a bound on the whole.
        if (*degree == 0 || space == AboutSpace::Perhaps) weight = std::min(weight, Weight::Part);
        const bool isAside = std::ranges::count(text.substr(0, begin), '(') >
                             std::ranges::count(text.substr(0, begin), ')');
        if (label && weight > Weight::Part && !claimed) {
            weight = Weight::Labelled;
            claimed = degree;
        } else if (label && weight == Weight::Conclusion && !isAside) {
            weight = Weight::LabelledConclusion;
        } else if (isAside && label) {
            weight = std::min(weight, Weight::Bare);
        } else if (label && weight > Weight::Part && degree > claimed) {
            weight = Weight::Labelled;  // What came first may have been only a part.
        }
        mentions.push_back(
            {{text.substr(begin, end - begin), *degree, sentence.lineAt(begin)}, weight});
    };
    // "Time: n^2" and "Time: quadratic" say it too.
    if (label && !opening.search(text.substr(previousEnd, 12))) {
        const std::string rest = text.substr(previousEnd);
        const std::string claim = trim(rest.substr(0, rest.find_first_of(",;.")));
        if (const auto degree = degreeOfExpression(claim); degree > 0)
            add(previousEnd, previousEnd + claim.size(), degree);
    }
    const std::vector<Match> openings = opening.searchAll(text);
    for (const Match& match : openings) {
        const std::size_t inside = match.position + match[0].size();
        const std::size_t close = closingBracket(text, inside);
        if (match.position >= previousEnd && close != std::string::npos)
            add(match.position, close + 1, degreeOfExpression(text.substr(inside, close - inside)));
    }
    for (const Match& match : openings.empty() ? inWords.searchAll(text) : std::vector<Match>()) {
        const std::string word = lowerCase(split(match[0], " ")[0]);
        if (match.position >= previousEnd)
            add(match.position, match.position + word.size(), degreeOfExpression(word));
    }
}

}  // namespace

std::vector<StatedBound> readStatedBounds(std::string_view source) {
    std::vector<Mention> mentions;
    for (const Sentence& sentence : sentencesIn(source)) addMentions(sentence, mentions);
    std::ranges::stable_sort(mentions, std::greater(), [](const Mention& mention) {
        return std::pair(mention.weight, mention.bound.degree);
    });
    std::vector<StatedBound> readings;
    for (const Mention& mention : mentions) {
        const Mention& first = mentions[0];
        const double degree = mention.bound.degree;
        // The whole cannot be less than a part, so a smaller bound on the way to a sum is no rival.
        const bool isRival =
            first.weight >= Weight::Labelled
                ? mention.weight >= Weight::Labelled && degree > 0 &&
                      (mention.weight == first.weight || first.bound.degree >= exponentialDegree)
            : first.weight == Weight::Conclusion
                ? mention.weight == first.weight ||
                      (mention.weight >= Weight::Bare && degree > first.bound.degree)
                : degree > 0 && (mention.weight >= Weight::Bare || first.weight < Weight::Bare);
        if ((readings.empty() || isRival) &&
            findBy(readings, &StatedBound::degree, degree) == nullptr)
            readings.push_back(mention.bound);
    }
    return readings;
}

std::optional<int> findMentionOfBound(std::string_view source) {
    static const Pattern mention(join(
        {"(?:" + std::string(boundSymbol) + R"(|Ω|\\?[Oo]mega)\s*[(\[{<][^)\]}>]*\w)",
         R"((?i:\b(?:linear|quadratic|cubic|quartic|exponential|polynomial|logarithmic|factorial)))",
         R"((?i:\b(?:squared|cubed|constant time|proportional to|order (?:of )?n|o (?:of )?n)\b))",
         R"((?i:\b[a-z2]\s*(?:\^|\*\*)\s*[\w({]|\b[nm]\s*(?:\*|×|x\s|times\s)\s*[nm]\b|\bn\s*lo?g)|²|³|ⁿ)",
         R"((?i:(?:time|complexity|big.o)\s*(?:[:=]|is\s)\s*(?:\w\w|[^\Wo])))"},
        "|"));
    for (const Comment& comment : lexSource(source).comments) {
        if (mention.search(comment.text)) return comment.line;
    }
    return std::nullopt;
}

}  // namespace assay
