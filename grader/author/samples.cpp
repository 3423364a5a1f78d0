#include "author/samples.hpp"

#include "intake/file_names.hpp"
#include "report/wording.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

Sample readSample(const fs::path& root, const fs::path& path, const Problem& problem,
                  Language language) {
    static const Pattern declaration(R"(expect-(score|fails|call|text):\s*(.*))");
    const auto [text, encoding] = decodeText(readFile(root / path));
    Sample sample{path, &problem, {{{problem.fileIn(language), text, encoding}}, {}, {}}};
    for (const Comment& comment : lexSource(text).comments) {
        const Match match = declaration.fullMatch(comment.text);
        if (!match) continue;
        if (match[1] == "score") sample.score = match[2];
        if (match[1] == "call") sample.call = match[2];
        if (match[1] == "text") sample.messages.push_back(match[2]);
        if (match[1] != "fails") continue;
        sample.fails = split(replaceAll(match[2], ",", " "), " ");
        std::erase(*sample.fails, "");
    }
    return sample;
}

std::string everythingSaid(const ProblemResult& result) {
    Strings said = result.notes;
    append(said, result.flags);
    for (const Diagnostic& advice : result.advice) said.push_back(advice.message);
    for (const CriterionResult& criterion : result.criteria)
        said.push_back(explanationOf(result, criterion));
    return join(said, "\n");
}

}  // namespace

std::vector<Sample> findSamples(const Grader& grader) {
    const Assignment& assignment = grader.workshop().assignment;
    std::vector<Sample> samples;
    for (const Problem& problem : grader.rubric().problems) {
        const fs::path folder = Assignment::samplesOf(problem);
        for (const fs::path& file : filesUnder(assignment.root() / folder)) {
            const auto name = parseSourceName(file.filename().string());
            if (name && !name->isHeader && !isClutter(file.string())) {
                samples.push_back(
                    readSample(assignment.root(), folder / file, problem, name->language));
            }
        }
    }
    return samples;
}

Strings failedCriteria(const ProblemResult& result) {
    Strings ids;
    for (const CriterionResult& criterion : result.criteria) {
        const bool failed =
            criterion.status == Status::Failed || criterion.status == Status::Partial;
        if (failed) ids.push_back(criterion.id.substr(criterion.id.find('.') + 1));
    }
    return ids;
}

Strings compareWithDeclared(const Sample& sample, const ProblemResult& result) {
    Rational score, automatic;
    Strings calls;
    for (const CriterionResult& criterion : result.criteria) {
        score += criterion.score;
        if (criterion.isRequired() && criterion.status != Status::Manual)
            automatic += criterion.maxScore;
        if (!criterion.failure.counterexample.empty())
            addOnce(calls, criterion.failure.counterexample);
    }
    const Strings failed = failedCriteria(result);
    const std::string because = !result.obstacle.empty()
                                    ? " (" + explanationOf(result, result.criteria.at(0)) + ")"
                                : failed.empty() ? ""
                                                 : " (it fails " + join(failed, ", ") + ")";
    Strings differences;
    if (sample.score.empty()) {
        differences.push_back(format("declares no mark; add the line '// expect-score: {}'{}",
                                     score.exact(), because));
    } else if (sample.score == "full"
                   ? std::ranges::any_of(result.criteria, &CriterionResult::lostPoints)
                   : Rational::parse(sample.score) != score) {
        differences.push_back(format("declares {}, but gets {} of {}{}", sample.score,
                                     score.exact(), automatic.exact(), because));
    } else if (sample.fails && !std::ranges::is_permutation(*sample.fails, failed)) {
        differences.push_back(format("declares that it fails [{}], but it fails [{}]",
                                     join(*sample.fails, ", "), join(failed, ", ")));
    }
    if (!sample.call.empty() && !has(calls, sample.call)) {
        differences.push_back(format("declares the counterexample {}, but is shown [{}]",
                                     sample.call, shorten(join(calls, "; "), 400)));
    }
    for (const std::string& message : sample.messages) {
        if (!contains(everythingSaid(result), message))
            differences.push_back(format("is never told '{}'", message));
    }
    return differences;
}

}  // namespace assay
