#include "source/stated_bound.hpp"

#include "source/bound_expression.hpp"
#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t longestLine = 1000;

enum class Weight { Bare, AboutTime, Labelled };

const Pattern& timeLabel() {
    static const Pattern label(
        R"((?i)^\W*(?:(?:the|total|overall|worst.case|running|run)\s*)*(?:time|complexity|big.o)\b)"
        R"((?:\s+(?:complexity|bound|analysis|and space))*\s*(?:[:=-]|is\b|$)\s*)");
    return label;
}

std::size_t closingBracket(const std::string& line, std::size_t afterOpening) {
    int depth = 1;
    for (std::size_t at = afterOpening; at < line.size(); ++at) {
        depth += line[at] == '(' ? 1 : line[at] == ')' ? -1 : 0;
        if (depth == 0) return at;
    }
    return std::string::npos;
}

bool isAboutSomethingElse(const std::string& before, const std::string& after) {
    static const Pattern timeFollows(R"((?i)^\s*(?:space and )?time\b(?:[^:]|$))");
    static const Pattern spaceFollows(
        R"((?i)^\s*(?:(?:of|in|for|extra|auxiliary|additional|stack)\s+)*(?:space|memory)\s*(?:[,.;)]|and\b|$))");
    static const Pattern space("(?i)space|memory");
    static const Pattern time("(?i)time");
    static const Pattern rejectedBefore(
        R"((?i)(?:\b(?:instead of|than|not|vs\.?|versus|from|unlike|avoid\w*)(?:\s+(?:the|an?))?\s*$)|)"
        R"(\b(?:na.{1,2}ve\w*|brute|without|would|otherwise)\b[^.;:]*$)");
    static const Pattern rejectedAfter(
        R"((?i)^\s*(?:without|for (?:the )?(?:brute|na.{1,2}ve))\b)");
    if (rejectedBefore.search(before) || rejectedAfter.search(after)) return true;
    if (timeFollows.search(after)) return false;
    return spaceFollows.search(after) || (space.search(before) && !time.search(before));
}

std::vector<StatedBound> boundsOn(const std::string& line, int number) {
    static const Pattern opening(
        R"((?:\b[Oo0]|Θ|θ|Ο|𝑂|𝒪|ϴ|\\?[Tt]heta|\\mathcal\{O\}|[Bb]ig-?[Oo]h?)\s*\()");
    std::vector<StatedBound> bounds;
    std::size_t previousEnd = 0;
    for (const Match& match : opening.searchAll(line)) {
        const std::size_t inside = match.position + match[0].size();
        const std::size_t close = closingBracket(line, inside);
        if (match.position < previousEnd || close == std::string::npos) continue;
        const std::string before = line.substr(previousEnd, match.position - previousEnd);
        previousEnd = close + 1;
        const auto degree = degreeOfExpression(line.substr(inside, close - inside));
        if (degree && !isAboutSomethingElse(before, line.substr(previousEnd))) {
            bounds.push_back(
                {line.substr(match.position, previousEnd - match.position), *degree, number});
        }
    }
    // "Time: n^2" and "Time: quadratic" say it too.
    if (const Match label = timeLabel().search(line); label && previousEnd == 0) {
        const std::string rest = trim(line.substr(label[0].size()));
        const std::string claim = trim(rest.substr(0, rest.find_first_of(",;.")));
        const auto degree = degreeOfExpression(claim);
        if (degree > 0) bounds.push_back({claim, *degree, number});
    }
    return bounds;
}

}  // namespace

std::optional<StatedBound> findStatedBound(std::string_view source) {
    static const Pattern aboutTime(R"((?i)time|total|overall|\bruns?\b|complexity)");
    const std::vector<Comment> comments = lexSource(source).comments;
    std::optional<StatedBound> best;
    std::pair<Weight, double> bestRank;
    bool underLabel = false;
    for (const Comment& comment : comments) {
        const std::string line = comment.text.substr(0, longestLine);
        const bool labelled = timeLabel().search(line) || (underLabel && !contains(line, ":"));
        const std::vector<StatedBound> bounds = boundsOn(line, comment.line);
        for (const StatedBound& bound : bounds) {
            // The O(1) of a helper or of one cell never outranks a bound on the whole.
            const Weight weight = bound.degree == 0        ? Weight::Bare
                                  : labelled               ? Weight::Labelled
                                  : aboutTime.search(line) ? Weight::AboutTime
                                                           : Weight::Bare;
            if (!best || std::pair(weight, bound.degree) > bestRank) {
                best = bound;
                bestRank = {weight, bound.degree};
            }
        }
        // A label's sentence may run on to the next line.
        underLabel = labelled && !line.empty() && !line.ends_with('.') &&
                     (bounds.empty() || bounds.back().degree == 0);
    }
    return best;
}

}  // namespace assay
