#include "intake/candidates.hpp"

#include <algorithm>

#include "util/format.hpp"

namespace assay {

std::ptrdiff_t Candidate::depth() const { return std::ranges::count(source->path, '/'); }

std::string Candidate::root() const {
    std::string folder = folderOf(source->path);
    for (std::size_t left = sharedEnding(source->path, wanted); left > 0; --left)
        folder = folderOf(folder);
    return folder;
}

bool isAnotherFile(const std::string& path, const std::string& wanted, const TemplateFiles& given) {
    const std::string name = baseName(path);
    const auto fitsBetter = [&](const auto& other) {
        return other.first != wanted && baseName(other.first) == name &&
               (name != baseName(wanted) ||
                sharedEnding(path, other.first) > sharedEnding(path, wanted));
    };
    return std::ranges::any_of(given.provided, fitsBetter) ||
           std::ranges::any_of(given.stubs, fitsBetter);
}

std::vector<Candidate> candidatesFor(const Submission& submission, const std::string& wanted,
                                     Language language, const TemplateFiles& given) {
    std::vector<Candidate> candidates;
    const auto stub = given.stubs.find(wanted);
    for (const SubmittedSource& source : submission.sources) {
        const NameFit fit = fitOf(baseName(source.path), baseName(wanted));
        if (fit == NameFit::None || isAnotherFile(source.path, wanted, given)) continue;
        const bool isStub =
            trim(source.text).empty() || (stub != given.stubs.end() && stub->second == source.text);
        candidates.push_back({&source, wanted, language, fit, isStub});
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    return candidates;
}

SourceFile sourceFileOf(const SubmittedSource& source, const std::string& name) {
    const Use use = source.isBinary      ? Use::Binary
                    : isSourceFile(name) ? Use::Compiled
                    : isHeaderFile(name) ? Use::Included
                                         : Use::Data;
    return {name, source.path, source.text, use, source.attempt};
}

void takeBest(const std::vector<Candidate>& candidates, Answer& answer) {
    const Candidate& chosen = candidates.at(0);
    const SubmittedSource& source = *chosen.source;
    answer.files.push_back(sourceFileOf(source, chosen.wanted));
    if (chosen.fit != NameFit::Exact)
        answer.notes.push_back(format("Took {} for {}.", source.path, chosen.wanted));
    if (!source.encoding.empty())
        answer.notes.push_back(format("Read {} as {}.", source.path, source.encoding));
    noteRivals(chosen, candidates, answer);
}

void noteRivals(const Candidate& chosen, const std::vector<Candidate>& candidates, Answer& answer) {
    const SubmittedSource& source = *chosen.source;
    Strings rivals;
    for (const Candidate& other : candidates) {
        if (other.source->text == source.text || chosen.isStub || other.isStub) continue;
        if (other.rivalClass() == chosen.rivalClass() && rivals.size() < 5)
            rivals.push_back(other.source->path);
    }
    if (rivals.empty()) return;
    answer.flags.push_back({DoubtKind::RivalFiles, {source.path, join(rivals, " or ")}});
}

}  // namespace assay
