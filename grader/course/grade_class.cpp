#include "course/grade_class.hpp"

#include "course/overrides.hpp"
#include "course/pages/page.hpp"
#include "course/time_zone.hpp"
#include "report/progress.hpp"
#include "report/student_view.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

OutputFolder::Sources takeSources(Result& result) {
    OutputFolder::Sources sources;
    for (ProblemResult& problem : result.problems) {
        for (SourceFile& file : std::exchange(problem.sources, {})) {
            // Two problems may have different helpers of one name.
            const auto [stored, isNew] = sources.emplace(file.name, file.text);
            if (!isNew && stored->second != file.text)
                sources.emplace(problem.id + "-" + file.name, std::move(file.text));
        }
    }
    return sources;
}

// The class's pages need every student at once, so each keeps only what they show.
void slimDown(Result& result) {
    for (ProblemResult& problem : result.problems) {
        problem.provenance.clear();
        for (CriterionResult& criterion : problem.criteria) {
            criterion.referenceGrowth.reset();
            criterion.failure.output = std::string();
            if (criterion.growth) criterion.growth->rungs = std::vector<Rung>();
        }
    }
}

Manifest describeRun(const Rubric& rubric, const Download& download,
                     const std::optional<Roster>& roster, Shard shard) {
    Manifest manifest;
    manifest.title = rubric.title;
    manifest.shard = shard;
    manifest.download = download.lms;
    manifest.gradebook = roster && roster->lms != Lms::None ? roster->lms : download.lms;
    manifest.unassigned = download.unassigned;
    if (roster) {
        manifest.worksheet = roster->worksheet;
        manifest.canvasColumn = roster->canvasColumn;
    }
    for (const Handin& handin : download.handins) {
        if (shard.holds(handin.student.key)) manifest.students.push_back(handin.student.key);
    }
    return manifest;
}

// Everything that the shares of one run must agree on.
std::string hashInputs(const Grader& grader, const Download& download, const Overrides& overrides,
                       const fs::path& overridesFile) {
    Hasher hasher;
    hasher.add(grader.rubric().hash).add(overrides.empty() ? "" : readFile(overridesFile));
    for (const Problem& problem : grader.rubric().problems) hasher.add(grader.checksHash(problem));
    for (const Handin& handin : download.handins)
        hasher.add({handin.student.key, handin.student.name});
    return hasher.hex();
}

}  // namespace

ClassReport gradeClass(Grader& grader, const ClassRequest& request) {
    const Rubric& rubric = grader.rubric();
    checkTimeZone(rubric);
    if (isWithin(request.source, request.output)) {
        throw InputError(request.output.string() +
                         ": holds the submissions themselves; name another folder for the results");
    }
    const FolderSlot unpacked(grader.workshop().cache.workFolder());
    Download download = readDownload(request.source, unpacked.path(), request.output);
    std::optional<Roster> roster;
    if (!request.roster.empty())
        matchRoster(roster.emplace(readRoster(request.roster, rubric.title)), download);

    const fs::path overridesFile =
        request.overrides.empty() ? request.output / "overrides.yaml" : request.overrides;
    Overrides overrides;
    if (!request.overrides.empty() || fs::exists(overridesFile))
        overrides = readOverrides(overridesFile, rubric, download.handins);

    Manifest manifest = describeRun(rubric, download, roster, request.shard);
    manifest.inputsHash = hashInputs(grader, download, overrides, overridesFile);
    std::erase_if(download.handins,
                  [&](const Handin& handin) { return !request.shard.holds(handin.student.key); });
    const OutputFolder output(request.output, request.shard);
    for (const fs::path& secret : {request.source, request.output, request.roster, overridesFile})
        grader.workshop().sandbox.hide(secret);

    std::vector<Result> results(download.handins.size());
    std::vector<Strings> errors(results.size());
    {
        Progress progress("Graded", results.size());
        grader.gradeEach(
            results.size(),
            [&](std::size_t index) { return readSubmission(download.handins[index].files); },
            [&](std::size_t index, Result result) {
                const Handin& handin = download.handins[index];
                const std::string& key = handin.student.key;
                const Override decided = overrides.contains(key) ? overrides.at(key) : Override();
                finishResult(result, handin, download.lms, decided, rubric);
                errors[index] = result.errors();
                if (auto earlier = result.hasError() ? output.goodResult(key) : std::nullopt) {
                    result = std::move(*earlier);
                } else {
                    const std::string page = renderFeedbackPage(
                        forStudent(result, {dueTimeHasPassed(rubric, decided), rubric.published}));
                    output.writeStudent(key, toJson(result), page, takeSources(result));
                }
                slimDown(result);
                results[index] = std::move(result);
                progress.advance(key);
            });
    }
    Strings reasons;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (!errors[index].empty() && !results[index].hasError())
            manifest.stale.push_back(manifest.students[index]);
        for (const std::string& error : errors[index]) addOnce(reasons, error);
    }
    ClassReport report = output.finish(std::move(manifest), std::move(results));
    report.errors = reasons;
    return report;
}

}  // namespace assay
