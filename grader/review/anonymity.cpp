#include "review/anonymity.hpp"

#include <algorithm>
#include <cctype>

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::string_view blot = "▒▒▒";

// `searched` is the text, or the text in lower case. An underscore parts words, as in file names.
std::string blotOut(const std::string& text, const std::string& searched, const std::string& word) {
    const auto isLetterAt = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    std::string hidden;
    std::size_t done = 0;
    for (std::size_t at = searched.find(word); at != std::string::npos;
         at = searched.find(word, at + word.size())) {
        if (isLetterAt(at - 1) || isLetterAt(at + word.size())) continue;
        hidden.append(text, done, at - done).append(blot);
        done = at + word.size();
    }
    return hidden.append(text, done);
}

}  // namespace

NameHider::NameHider(const Result& result) {
    const Identity& who = result.student;
    for (const std::string& whole : {who.email, who.name, foldedName(who.name), who.key, who.login,
                                     who.sisId, who.lmsId, result.team}) {
        // A short number is more likely a constant than an id.
        if (whole.size() >= (isDigits(whole) ? 5 : 3)) addOnce(wholes_, lowerCase(whole));
    }
    std::ranges::sort(wholes_, std::greater(), [](const std::string& one) { return one.size(); });
    static const Pattern part(R"([^\s,._\d-]{2,})");
    for (const Match& match : part.searchAll(who.name + " " + foldedName(who.name)))
        addOnce(parts_, lowerCase(match[0]));
}

std::string NameHider::operator()(std::string text) const {
    for (const Strings* words : {&wholes_, &parts_}) {
        for (const std::string& word : *words) text = blotOut(text, lowerCase(text), word);
    }
    return text;
}

// A part of a name, such as Max or Long, can be a word of the code, so only the rest is searched.
std::string NameHider::inCode(std::string text) const {
    for (const std::string& whole : wholes_) text = blotOut(text, lowerCase(text), whole);
    for (const std::string& part : parts_) {
        std::string prose = lowerCase(text);
        if (!contains(prose, part)) continue;
        const std::string code = lexSource(text).code;
        for (std::size_t at = 0; at < code.size(); ++at) {
            if (code[at] != ' ') prose[at] = ' ';
        }
        text = blotOut(text, prose, part);
    }
    return text;
}

ProblemResult NameHider::operator()(ProblemResult problem) const {
    if (wholes_.empty() && parts_.empty()) return problem;
    const auto hide = [&](auto&... texts) { ((texts = (*this)(texts)), ...); };
    hide(problem.obstacle);
    for (SourceFile& file : problem.sources) {
        hide(file.path);
        file.text = parseSourceName(baseName(file.name)) ? inCode(file.text) : (*this)(file.text);
    }
    for (CriterionResult& criterion : problem.criteria) {
        Failure& failure = criterion.failure;
        hide(failure.message, failure.output, failure.difference, failure.location.file);
        if (criterion.analysis) hide(criterion.analysis->description);
    }
    for (Diagnostic& diagnostic : problem.diagnostics)
        hide(diagnostic.message, diagnostic.location.file);
    for (Diagnostic& advice : problem.advice) hide(advice.location.file);
    for (Diagnostic& comment : problem.comments) hide(comment.location.file);
    if (problem.nearMiss) hide(problem.nearMiss->file, problem.nearMiss->diff);
    for (std::string& note : problem.notes) hide(note);
    for (Doubt& flag : problem.flags) {
        for (std::string& part : flag.subject) hide(part);
    }
    return problem;
}

}  // namespace assay
