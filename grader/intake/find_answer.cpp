#include "intake/find_answer.hpp"

#include <algorithm>

#include "intake/file_names.hpp"
#include "intake/helpers.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct Candidate {
    const SubmittedSource* source;
    Language language;
    NameFit fit;
    bool isStub;

    std::ptrdiff_t depth() const { return std::ranges::count(source->path, '/'); }
    /// Candidates of a worse class are not rivals at all.
    auto rivalClass() const {
        return std::tuple(isStub, -static_cast<std::int64_t>(source->attempt),
                          fit == NameFit::Mentioned, isInBuildFolder(source->path));
    }
    auto rank() const { return std::tuple(rivalClass(), -source->upload, depth(), fit, language); }
};

std::vector<Candidate> candidatesFor(const Submission& submission, const Problem& problem,
                                     const TemplateFiles& given) {
    std::vector<Candidate> candidates;
    for (const SubmittedSource& source : submission.sources) {
        const std::string name = baseName(source.path);
        for (const Language language : {Language::Cpp, Language::Java}) {
            const std::string& wanted = problem.fileIn(language);
            const NameFit fit = wanted.empty() ? NameFit::None : fitOf(name, wanted);
            const bool isAnotherFile =
                name != wanted && (given.provided.contains(name) || given.stubs.contains(name));
            if (fit == NameFit::None || isAnotherFile) continue;
            const auto stub = given.stubs.find(wanted);
            const bool isStub = trim(source.text).empty() ||
                                (stub != given.stubs.end() && stub->second == source.text);
            candidates.push_back({&source, language, fit, isStub});
        }
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    return candidates;
}

void reportRivals(const std::vector<Candidate>& candidates, Answer& answer) {
    const Candidate& chosen = candidates[0];
    Strings rivals;
    for (const Candidate& other : candidates) {
        if (other.source->text == chosen.source->text || chosen.isStub || other.isStub) continue;
        const bool deeperTranslation =
            other.language != chosen.language && other.depth() > chosen.depth();
        if (other.rivalClass() == chosen.rivalClass() && !deeperTranslation && rivals.size() < 5) {
            rivals.push_back(other.source->path);
        }
    }
    if (rivals.empty()) return;
    answer.flags.push_back(format("{} was graded, but {} could be the answer too",
                                  chosen.source->path, join(rivals, " or ")));
}

}  // namespace

Answer findAnswer(const Submission& submission, const Problem& problem,
                  const TemplateFiles& given) {
    Answer answer;
    const std::vector<Candidate> candidates = candidatesFor(submission, problem, given);
    if (candidates.empty()) return answer;
    const Candidate& chosen = candidates[0];
    const std::string& wanted = problem.fileIn(chosen.language);
    answer.language = chosen.language;
    answer.files.push_back(
        {wanted, chosen.source->path, chosen.source->text, true, chosen.source->attempt});
    if (chosen.fit != NameFit::Exact)
        answer.notes.push_back(format("Took {} for {}.", chosen.source->path, wanted));
    if (!chosen.source->encoding.empty()) {
        answer.notes.push_back(
            format("Read {} as {}.", chosen.source->path, chosen.source->encoding));
    }
    reportRivals(candidates, answer);
    addHelpers(answer, submission, given);
    return answer;
}

}  // namespace assay
