#include "author/coverage.hpp"

#include <set>

#include "assay/protocol.hpp"
#include "author/python_places.hpp"
#include "author/shell_probes.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

/// The statements of the reference that a student would write for one problem.
struct WatchedAnswer {
    const Problem* problem;
    Answer answer;
    std::vector<std::vector<edits::Probe>> probes;  ///< by file
    std::vector<std::size_t> openings;              ///< by file; see PythonPlaces
    bool wasTraced = true;
};

/// By file and position, as problems may share a file.
using PlacesRun = std::set<std::pair<std::string, std::size_t>>;

WatchedAnswer watchedAnswerOf(const Grader& grader, const Problem& problem) {
    const Assignment& assignment = grader.assignment();
    WatchedAnswer watched{&problem, assignment.referenceAnswer(problem)};
    const auto& stubs = assignment.given(problem.deliverables[0]).stubs;
    for (const SourceFile& file : watched.answer.files) {
        std::vector<edits::Probe>& probes = watched.probes.emplace_back();
        std::size_t& opening = watched.openings.emplace_back();
        const std::string stub = stubs.contains(file.name) ? stubs.at(file.name) : "";
        if (isPythonFile(file.name)) {
            const PythonPlaces places = placesInPython(grader.machine(), file.text, stub);
            probes = places.probes;
            opening = places.opening;
        } else if (languageOfFile(file.name) != nullptr) {
            probes = edits::probesOf(file.text, stub);
        }
        // Beside the functions that are asked for, a main that only shows them off is no work.
        if (!problem.program)
            std::erase_if(probes, [](const edits::Probe& probe) { return probe.isInDemo; });
    }
    return watched;
}

// A runner tells only so many sites apart, so a long reference takes several builds.
bool traceInto(PlacesRun& run, Grader& grader, const WatchedAnswer& watched) {
    std::vector<std::pair<std::size_t, edits::Probe>> all;
    for (std::size_t file = 0; file < watched.probes.size(); ++file) {
        for (const edits::Probe& probe : watched.probes[file]) all.emplace_back(file, probe);
    }
    constexpr std::size_t sitesInBuild = protocol::siteLimit;
    const Dialect& dialect = rowOf(watched.answer.language).dialect;
    for (std::size_t first = 0; first < all.size(); first += sitesInBuild) {
        std::map<std::size_t, std::map<int, edits::Probe>> sitesByFile;
        for (std::size_t at = first; at < std::min(all.size(), first + sitesInBuild); ++at)
            sitesByFile[all[at].first][static_cast<int>(at - first)] = all[at].second;
        Answer forRunner = watched.answer, forShell = watched.answer;
        for (const auto& [file, sites] : sitesByFile) {
            const SourceFile& source = watched.answer.files[file];
            if (isPythonFile(source.name)) {
                forShell.files[file].text =
                    withPythonProbes(source.text, sites, watched.openings[file]);
                continue;
            }
            forRunner.files[file].text = edits::withProbes(source.text, sites, dialect, file);
            forShell.files[file].text = edits::withProbes(
                source.text, sites, dialectForShell(languageOfFile(source.name)->language), file);
        }
        const auto reached = grader.examiner().trace(*watched.problem, forRunner, forShell);
        if (!reached) return false;
        for (const int site : *reached) {
            if (first + site >= all.size()) continue;
            const auto& [file, probe] = all[first + site];
            run.emplace(watched.answer.files[file].name, probe.position);
        }
    }
    return !all.empty() || !dialect.chooser.empty();
}

// Such as "4, 9-12": neighbouring statements make one range.
std::string linesNotRun(const std::string& file, const std::vector<edits::Probe>& probes,
                        const PlacesRun& run) {
    std::vector<std::pair<int, int>> ranges;
    bool isOpen = false;
    for (const edits::Probe& probe : probes) {
        const bool isMissed = !run.contains({file, probe.position});
        if (isMissed && !isOpen && (ranges.empty() || ranges.back().second != probe.line))
            ranges.emplace_back(probe.line, probe.line);
        if (isMissed) ranges.back().second = probe.line;
        isOpen = isMissed;
    }
    Strings words;
    for (const auto& [first, last] : ranges)
        words.push_back(first == last ? std::to_string(first) : format("{}-{}", first, last));
    return join(words, ", ");
}

void addToCoverage(const Assignment& assignment, const WatchedAnswer& watched, const PlacesRun& run,
                   Coverage& coverage) {
    const Problem& problem = *watched.problem;
    const fs::path home = assignment.homeOf(Assignment::referenceFolder, watched.answer.language);
    std::size_t all = 0, reached = 0;
    for (std::size_t file = 0; file < watched.probes.size(); ++file) {
        const std::string& name = watched.answer.files[file].name;
        for (const edits::Probe& probe : watched.probes[file]) {
            ++all;
            reached += run.count({name, probe.position});
        }
        const std::string lines = linesNotRun(name, watched.probes[file], run);
        if (lines.empty()) continue;
        addOnce(coverage.gaps, format("{}: no check runs the code on {} {}", (home / name).string(),
                                      isDigits(lines) ? "line" : "lines", lines));
    }
    coverage.statements += all;
    coverage.statementsRun += reached;
    if (2 * reached >= all) return;
    coverage.faults.push_back(
        format("{}: the checks run only {} of the {} that students write; add checks, or give the "
               "rest to students in {}/",
               problem.id, reached, countOf(all, "statement"), Assignment::templateFolder));
}

}  // namespace

Coverage measureCoverage(Grader& grader) {
    std::vector<WatchedAnswer> answers;
    for (const Problem& problem : grader.rubric().problems) {
        // Where students write the tests, each is run as a matter of course.
        if (!problem.isAllManual() && problem.testsOf.empty() &&
            problem.checks() != Strings{warningsCheck})
            answers.push_back(watchedAnswerOf(grader, problem));
    }
    std::vector<PlacesRun> byProblem(answers.size());
    forEachInParallel(answers.size(), grader.machine().jobs(), [&](std::size_t index) {
        answers[index].wasTraced = traceInto(byProblem[index], grader, answers[index]);
    });
    PlacesRun run;
    for (PlacesRun& one : byProblem) run.merge(one);
    Coverage coverage;
    for (const WatchedAnswer& watched : answers) {
        if (watched.wasTraced) {
            addToCoverage(grader.assignment(), watched, run, coverage);
        } else {
            coverage.gaps.push_back(watched.problem->id +
                                    ": which lines its checks run could not be seen");
        }
    }
    return coverage;
}

}  // namespace assay
