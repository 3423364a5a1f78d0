#include "intake/find_answer.hpp"

#include <algorithm>

#include "intake/candidates.hpp"
#include "intake/find_tree.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

namespace {

constexpr std::size_t mostRivals = 3, mostFoldersSearched = 20;

Answer findLikeliest(const Submission& submission, const Problem& problem, const GivenFor& given) {
    std::vector<Candidate> candidates;
    for (const Deliverable& deliverable : problem.deliverables)
        append(candidates, candidatesInTree(submission, deliverable, given(deliverable)));
    if (candidates.empty()) return {problem.deliverables.at(0).language};
    // The best file of all tells the language.
    std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    const Candidate best = candidates[0];
    const Deliverable& deliverable = *problem.deliverableIn(best.language);
    Answer answer = findTree(submission, deliverable, given(deliverable));
    std::erase_if(candidates, [&](const Candidate& other) {
        return other.language == best.language || other.depth() > best.depth();
    });
    noteRivals(best, candidates, answer);
    return answer;
}

std::int64_t uploadOf(const Submission& submission, const std::string& path) {
    std::int64_t latest = 0;
    for (const SubmittedSource& source : submission.sources) {
        if (source.path == path) latest = std::max(latest, source.upload);
    }
    return latest;
}

// The outermost folder around the file that has nothing of the answer; empty if there is none.
std::string folderApart(const std::string& path, const Answer& answer) {
    std::string apart;
    for (std::string folder = folderOf(path); !folder.empty(); folder = folderOf(folder)) {
        const auto isInside = [&](const SourceFile& file) {
            return file.path.starts_with(folder + "/");
        };
        if (std::ranges::any_of(answer.files, isInside)) break;
        apart = folder;
    }
    return apart;
}

// Another folder may hold a whole version of the work, under any names.
void addRivalFolders(const Submission& submission, const Problem& problem, const GivenFor& given,
                     Answer& answer) {
    Strings searched;
    for (const SubmittedSource& source : submission.sources) {
        const auto hasIt = [&](const Answer& one) {
            return findBy(one.files, &SourceFile::path, source.path) != nullptr;
        };
        const auto outdoesIt = [&](const SourceFile& file) {
            return file.attempt > source.attempt ||
                   uploadOf(submission, file.path) > source.upload || file.text == source.text;
        };
        const std::string folder = folderApart(source.path, answer);
        if (answer.files.empty() || answer.rivals.size() >= mostRivals ||
            searched.size() >= mostFoldersSearched)
            return;
        if (folder.empty() || has(searched, folder) || languageOfFile(source.path) == nullptr ||
            isInBuildFolder(source.path) || std::ranges::any_of(answer.files, outdoesIt) ||
            std::ranges::any_of(answer.rivals, hasIt))
            continue;
        searched.push_back(folder);
        Submission part = submission;
        std::erase_if(part.sources, [&](const SubmittedSource& one) {
            return !one.path.starts_with(folder + "/");
        });
        Answer rival = findLikeliest(part, problem, given);
        const auto isWork = [&](const SourceFile& file) {
            const TemplateFiles::Texts& stubs = given(*problem.deliverableIn(rival.language)).stubs;
            return file.path.ends_with("/" + file.name) &&
                   findBy(answer.files, &SourceFile::text, file.text) == nullptr &&
                   (!stubs.contains(file.name) || stubs.at(file.name) != file.text);
        };
        if (std::ranges::any_of(rival.files, isWork)) answer.rivals.push_back(std::move(rival));
    }
}

}  // namespace

Answer findAnswer(const Submission& submission, const Problem& problem, const GivenFor& given) {
    Answer answer = findLikeliest(submission, problem, given);
    Strings passedOver;
    while (answer.rivals.size() < mostRivals) {
        const Answer& last = answer.rivals.empty() ? answer : answer.rivals.back();
        const std::size_t before = passedOver.size();
        for (const Doubt& flag : last.flags) {
            if (flag.kind == DoubtKind::RivalFiles) addOnce(passedOver, flag.subject[0]);
        }
        if (passedOver.size() == before) break;
        Submission rest = submission;
        std::erase_if(rest.sources,
                      [&](const SubmittedSource& one) { return has(passedOver, one.path); });
        Answer rival = findLikeliest(rest, problem, given);
        const auto fresh = std::ranges::find_if(rival.files, [&](const SourceFile& file) {
            return findBy(last.files, &SourceFile::path, file.path) == nullptr;
        });
        // What a student has replaced is no longer their answer.
        if (fresh == rival.files.end() ||
            uploadOf(submission, fresh->path) < uploadOf(submission, passedOver[0]))
            break;
        answer.rivals.push_back(std::move(rival));
    }
    addRivalFolders(submission, problem, given, answer);
    if (passedOver.empty() && !answer.rivals.empty()) passedOver = {answer.files[0].path};
    for (Answer& rival : answer.rivals) {
        Strings taken, left;
        for (const SourceFile& file : rival.files) {
            if (findBy(answer.files, &SourceFile::path, file.path) == nullptr)
                taken.push_back(file.path);
        }
        for (const std::string& path : passedOver) {
            if (!has(taken, path)) left.push_back(path);
        }
        std::erase_if(rival.flags,
                      [](const Doubt& flag) { return flag.kind == DoubtKind::RivalFiles; });
        rival.flags.push_back({DoubtKind::RivalFiles, {join(taken, " with "), join(left, " or ")}});
        rival.notes.push_back(format("Used {}, as it gets more points than {}.",
                                     join(taken, " with "), join(left, " or ")));
    }
    return answer;
}

}  // namespace assay
