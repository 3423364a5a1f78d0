#include "harness/cases/output_likeness.hpp"

#include <algorithm>
#include <vector>

#include "util/text.hpp"

namespace assay {
namespace {

// How much is the same at their start and at their end.
double shareAtEnds(const std::string& one, const std::string& other) {
    const auto [head, tail] = commonEnds(one, other);
    return static_cast<double>(head + tail) /
           static_cast<double>(std::max<std::size_t>({one.size(), other.size(), 1}));
}

// Words, numbers and single signs.
std::vector<std::string_view> firstPiecesOf(std::string_view text) {
    constexpr std::size_t mostPieces = 60;
    std::vector<std::string_view> pieces;
    for (std::size_t at = 0; at < text.size() && pieces.size() < mostPieces;) {
        const std::size_t first = at++;
        while (at < text.size() && isWordCharacter(text[first]) && isWordCharacter(text[at]) &&
               isDigit(text[first]) == isDigit(text[at]))
            ++at;
        if (!contains(" \t\r\n", text.substr(first, 1)))
            pieces.push_back(text.substr(first, at - first));
    }
    return pieces;
}

// By their longest common subsequence.
double shareOfPieces(std::string_view one, std::string_view other) {
    const auto ours = firstPiecesOf(one), theirs = firstPiecesOf(other);
    std::vector<int> common(theirs.size() + 1);
    for (const std::string_view piece : ours) {
        int diagonal = 0;
        for (std::size_t at = 0; at < theirs.size(); ++at) {
            const int above = common[at + 1];
            common[at + 1] = piece == theirs[at] ? diagonal + 1 : std::max(above, common[at]);
            diagonal = above;
        }
    }
    return common.back() /
           static_cast<double>(std::max<std::size_t>({ours.size(), theirs.size(), 1}));
}

}  // namespace

int likenessOf(std::string_view actual, std::string_view expected) {
    return 1 + static_cast<int>(333 * shareAtEnds(trim(actual), trim(expected)) +
                                665 * shareOfPieces(actual, expected));
}

}  // namespace assay
