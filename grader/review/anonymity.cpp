#include "review/anonymity.hpp"

#include <algorithm>

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mostPiecesInName = 10;
constexpr std::size_t shortestRunTogether = 5;

/// A run of letters or of digits. A capital starts a new one, as in `WeiLi`.
struct NamePiece {
    std::size_t begin = 0, end = 0;
    std::string folded;
};

std::vector<NamePiece> piecesOf(const std::string& text) {
    // Any character beyond ASCII is taken for a letter, except the blocks of punctuation and signs.
    static const Pattern piece(
        R"(\d+|(?:[A-Z]|\xc3[\x80-\x9e])*(?:[a-z]|\xc3[\x9f-\xbf]|[\xc4-\xdf][\x80-\xbf]|[\xe0\xe1\xe4-\xed][\x80-\xbf]{2}|\xe3[\x81-\xbf][\x80-\xbf])+|(?:[A-Z]|\xc3[\x80-\x9e])+)");
    std::vector<NamePiece> pieces;
    for (const Match& match : piece.searchAll(text)) {
        const bool isAscii =
            std::ranges::all_of(match[0], [](unsigned char byte) { return byte < 0x80; });
        pieces.push_back({match.position, match.position + match[0].size(),
                          isAscii ? lowerCase(match[0]) : foldedName(match[0])});
    }
    return pieces;
}

Strings foldedPiecesOf(const std::string& text) {
    Strings folded;
    for (const NamePiece& piece : piecesOf(text)) folded.push_back(piece.folded);
    return folded;
}

// As in `weilihw1`.
bool startsOrEndsWithWhole(const std::string& piece, const Spellings& spellings) {
    if (isDigits(piece) || piece.size() > 60) return false;
    for (std::size_t size = shortestRunTogether; size < piece.size(); ++size) {
        if (spellings.wholes.contains(piece.substr(0, size)) ||
            spellings.wholes.contains(piece.substr(piece.size() - size)))
            return true;
    }
    return false;
}

std::string withBlots(const std::string& text,
                      const std::vector<std::pair<std::size_t, std::size_t>>& spans) {
    std::string hidden;
    std::size_t done = 0;
    for (const auto& [begin, end] : spans) {
        hidden.append(text, done, begin - done).append(NameHider::blot);
        done = end;
    }
    return hidden.append(text, done);
}

}  // namespace

void Spellings::add(const Identity& who, const std::string& team) {
    for (const std::string& whole : {who.email, who.email.substr(0, who.email.find('@')), who.key,
                                     who.login, who.sisId, who.lmsId, team}) {
        const Strings pieces = foldedPiecesOf(whole);
        const std::string joined = join(pieces, "");
        // A short number is more likely a constant than an id.
        if (joined.size() < (isDigits(joined) ? 5 : 3)) continue;
        (pieces.size() == 1 && joined.size() < 6 && !isDigits(joined) ? words : wholes)
            .insert(joined);
    }
    Strings parts = foldedPiecesOf(who.name);
    for (const std::string& part : parts) {
        if (part.size() >= 2 && !isDigits(part)) words.insert(part);
    }
    if (parts.size() < 2) return;
    // Either way round, with or without the middle names.
    for (std::size_t turn = 0; turn < parts.size(); ++turn) {
        wholes.insert(
            {join(parts, ""), parts.front() + parts.back(), parts.back() + parts.front()});
        std::rotate(parts.begin(), parts.begin() + 1, parts.end());
    }
}

void ClassNames::add(const Identity& who, const std::string& team) {
    everyone.add(who, team);
    if (!team.empty()) teams[team].add(who, team);
}

NameHider::NameHider(const ClassNames& names, const Result& result) : class_(&names.everyone) {
    if (const auto team = names.teams.find(result.team); team != names.teams.end())
        own_ = team->second;
    own_.add(result.student, result.team);
}

std::vector<NameHider::Span> NameHider::namesIn(const std::string& text,
                                                const std::string& code) const {
    std::vector<Span> spans;
    if (class_ == nullptr) return spans;
    const std::vector<NamePiece> pieces = piecesOf(text);
    for (std::size_t first = 0; first < pieces.size(); ++first) {
        const NamePiece& piece = pieces[first];
        // A word such as Max or Long can be the code's own, and a classmate's can be plain English.
        const bool isProse = piece.begin >= code.size() || code[piece.begin] == ' ';
        const bool isCapitalised = text[piece.begin] < 'a' || text[piece.begin] > 'z';
        const bool isWord = isProse && (own_.words.contains(piece.folded) ||
                                        (isCapitalised && class_->words.contains(piece.folded)));
        std::size_t length = isWord || startsOrEndsWithWhole(piece.folded, own_) ? 1 : 0;
        std::string joined;
        for (std::size_t last = first; last < std::min(pieces.size(), first + mostPiecesInName);
             ++last) {
            if (last > first) {
                const std::string gap =
                    text.substr(pieces[last - 1].end, pieces[last].begin - pieces[last - 1].end);
                if (!isOneOf(gap, {"", "_", ".", "@"}) &&
                    !(isProse && isOneOf(gap, {" ", ", ", "-", "'", "’", "+"})))
                    break;
            }
            joined += pieces[last].folded;
            if (class_->wholes.contains(joined)) length = last - first + 1;
        }
        if (length == 0) continue;
        first += length - 1;
        spans.emplace_back(piece.begin, pieces[first].end);
    }
    return spans;
}

std::string NameHider::operator()(const std::string& text) const {
    return withBlots(text, namesIn(text, ""));
}

std::string NameHider::inCode(const std::string& text) const {
    return class_ == nullptr ? text : withBlots(text, namesIn(text, lexSource(text).code));
}

std::string NameHider::restore(const std::string& edited, const std::string& original) const {
    const std::vector<Span> spans = namesIn(original, "");
    const Strings parts = split(edited, blot);
    if (parts.size() != spans.size() + 1)
        throw InputError(
            "there is no telling which names these blots stand for; remove them all, or show names "
            "to edit this");
    std::string text = parts[0];
    for (std::size_t index = 0; index < spans.size(); ++index)
        text.append(original, spans[index].first, spans[index].second - spans[index].first)
            .append(parts[index + 1]);
    return text;
}

ProblemResult NameHider::operator()(ProblemResult problem) const {
    if (class_ == nullptr) return problem;
    const auto hide = [&](auto&... texts) { ((texts = (*this)(texts)), ...); };
    hide(problem.obstacle);
    for (SourceFile& file : problem.sources) {
        hide(file.path);
        file.text = parseSourceName(baseName(file.name)) ? inCode(file.text) : (*this)(file.text);
    }
    for (CriterionResult& criterion : problem.criteria) {
        Failure& failure = criterion.failure;
        hide(failure.message, failure.output, failure.difference, failure.location.file);
        for (Diagnostic& finding : failure.findings) hide(finding.message, finding.location.file);
        if (criterion.analysis) hide(criterion.analysis->description);
    }
    for (Diagnostic& diagnostic : problem.diagnostics)
        hide(diagnostic.message, diagnostic.location.file);
    for (Diagnostic& advice : problem.advice) hide(advice.location.file);
    for (Diagnostic& comment : problem.comments) hide(comment.location.file, comment.message);
    if (auto& miss = problem.nearMiss) {
        hide(miss->file, miss->diff);
        for (Location& place : miss->otherPlaces) hide(place.file);
    }
    for (std::string& note : problem.notes) hide(note);
    for (Doubt& flag : problem.flags) {
        for (std::string& part : flag.subject) hide(part);
        for (std::string& part : flag.details) hide(part);
    }
    return problem;
}

}  // namespace assay
