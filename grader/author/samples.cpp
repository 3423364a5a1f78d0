#include "author/samples.hpp"

#include "intake/file_names.hpp"
#include "report/wording.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

void readDeclarations(const std::string& text, Sample& sample) {
    static const Pattern declaration(
        R"((?:(?:#|--) *)?expect-(score|fails|call|text|verdict):\s*(.*))");
    // A script's comments are not C's.
    Strings comments = linesOf(text);
    std::erase_if(comments, [](const std::string& line) {
        return !line.starts_with('#') && !line.starts_with("--");
    });
    for (const Comment& comment : lexSource(text).comments) comments.push_back(comment.text);
    for (const std::string& comment : comments) {
        const Match match = declaration.fullMatch(trim(comment));
        if (!match) continue;
        if (match[1] == "score") sample.score = match[2];
        if (match[1] == "call") sample.call = match[2];
        if (match[1] == "text") sample.messages.push_back(match[2]);
        if (match[1] == "verdict") sample.verdict = match[2];
        if (match[1] != "fails") continue;
        sample.fails = split(replaceAll(match[2], ",", " "), " ");
        std::erase(*sample.fails, "");
    }
}

// The one file of the answer that a sample of one file can stand for.
std::string fileReplacedBy(const fs::path& path, const SourceName& name, const Problem& problem,
                           const Assignment& assignment) {
    Strings choices;
    for (const Deliverable& asked : problem.deliverables) {
        if (rowOf(asked.language).toolkit != rowOf(name.language).toolkit) continue;
        if (asked.isOneSource() && !name.isHeader) return asked.files[0];
        for (const SourceFile& file : assignment.referenceAnswer(problem, asked.language).files) {
            if (asked.lists(file.name) && languageOfFile(file.name) != nullptr &&
                isHeaderFile(file.name) == name.isHeader &&
                !Deliverable{.files = problem.useReference}.lists(file.name))
                choices.push_back(file.name);
        }
    }
    if (choices.size() == 1) return choices[0];
    if (choices.empty()) return path.filename();
    throw InputError(format("{}: it could stand for {}; make it a folder that holds one of those",
                            path.string(), join(choices, " or ")));
}

// In a language that Assay does not build, a file's ending says which one it stands for.
std::string namesakeByEnding(const fs::path& path, const Problem& problem,
                             const Assignment& assignment) {
    Strings choices = problem.deliverables[0].files;
    std::erase_if(choices, isGlob);
    for (const SourceFile& file : assignment.referenceAnswer(problem).files) {
        if (problem.deliverables[0].lists(file.name)) addOnce(choices, file.name);
    }
    std::erase_if(choices, [&](const std::string& one) {
        return fs::path(one).extension() != path.extension();
    });
    if (choices.size() <= 1) return choices.empty() ? "" : choices[0];
    throw InputError(format("{}: it could stand for {}; make it a folder that holds one of those",
                            path.string(), join(choices, " or ")));
}

Sample sampleOf(const Grader& grader, const Problem& problem, const fs::path& path,
                const Submission& own) {
    const Assignment& assignment = grader.assignment();
    const Language language = assignment.answerTo(problem, own).language;
    const auto answerTo = [&](const Problem& one) {
        const Deliverable* asked = &one == &problem ? one.deliverableIn(language) : nullptr;
        // A sample of a one-file or glob-only program is complete. Filling it up with the
        // reference's files would only bring a second main.
        const bool isWhole =
            asked != nullptr && one.program &&
            (asked->files.size() == 1 || std::ranges::all_of(asked->files, isGlob));
        Submission whole = own;
        Answer reference = assignment.referenceAnswer(one, language);
        if (isWhole || (asked != nullptr && reference.language != language))
            reference.files.clear();
        for (const SourceFile& file : reference.files) {
            const auto isIt = [&](const SubmittedSource& source) {
                return source.path == file.name || source.path == baseName(file.name);
            };
            if (std::ranges::none_of(own.sources, isIt))
                whole.sources.push_back({file.name, file.text});
        }
        return assignment.answerTo(one, whole);
    };
    Sample sample{path, grader.taskFor(problem, answerTo)};
    for (const SubmittedSource& source : own.sources) readDeclarations(source.text, sample);
    return sample;
}

std::string everythingSaid(const ProblemResult& result) {
    Strings said = result.notes;
    append(said, sentencesOf(result.flags));
    if (result.nearMiss) said.push_back(explanationOf(*result.nearMiss));
    for (const Diagnostic& advice : result.advice) said.push_back(advice.message);
    for (const CriterionResult& criterion : result.criteria)
        said.push_back(explanationOf(result, criterion));
    return join(said, "\n");
}

}  // namespace

std::vector<Sample> findSamples(const Grader& grader) {
    const Assignment& assignment = grader.assignment();
    std::vector<Sample> samples;
    for (const Problem& problem : grader.rubric().problems) {
        const fs::path home = Assignment::samplesOf(problem);
        const bool hasSeveralFiles = !problem.deliverables[0].isOneSource();
        for (const fs::path& file : filesUnder(assignment.root() / home)) {
            const auto name = parseSourceName(file.filename().string());
            const bool isOther = problem.deliverables[0].language == Language::Other;
            if ((!name && !isOther) || isClutter(file.string()) || has(file, "__pycache__"))
                continue;
            const fs::path folder = home / *file.begin();
            // With one file to hand in, any other folder only sorts the samples.
            const auto holdsIt = [&](const Deliverable& asked) {
                return fs::exists(assignment.root() / folder / asked.files[0]);
            };
            if (file.has_parent_path() &&
                (hasSeveralFiles || std::ranges::any_of(problem.deliverables, holdsIt))) {
                if (findBy(samples, &Sample::path, folder) != nullptr) continue;
                samples.push_back(sampleOf(
                    grader, problem, folder,
                    readSubmission(assignment.root() / folder, assignment.rubric().documents())));
            } else if (hasSeveralFiles || !name->isHeader) {
                const std::string replaced =
                    isOther ? namesakeByEnding(home / file, problem, assignment)
                            : fileReplacedBy(home / file, *name, problem, assignment);
                if (replaced.empty()) continue;
                const auto [text, encoding] = decodeText(readFile(assignment.root() / home / file));
                samples.push_back(
                    sampleOf(grader, problem, home / file, {{{replaced, text, encoding}}}));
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
    Rational score = result.nearMiss ? result.nearMiss->points : 0, automatic;
    Strings calls;
    for (const CriterionResult& criterion : result.criteria) {
        score += criterion.score;
        if (criterion.isRequired() && criterion.status != Status::Manual)
            automatic += criterion.maxScore;
        if (criterion.failure.counterexample.empty()) continue;
        addOnce(calls, criterion.failure.counterexample);
        addOnce(calls, criterion.failure.commonCall());
    }
    const Strings failed = failedCriteria(result);
    const std::string because = !result.obstacle.empty()
                                    ? " (" + explanationOf(result, result.criteria.at(0)) + ")"
                                : failed.empty() ? ""
                                                 : " (it fails " + join(failed, ", ") + ")";
    Strings differences;
    if (sample.score.empty()) {
        differences.push_back(format("declares no mark; add the line '{} expect-score: {}'{}",
                                     result.language == Language::Other ? "#" : "//", score.exact(),
                                     because));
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
