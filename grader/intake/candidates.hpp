#pragma once

#include <tuple>

#include "intake/file_names.hpp"
#include "intake/submission.hpp"
#include "intake/template_files.hpp"

namespace assay {

/// A handed-in file that could be one that the rubric lists.
struct Candidate {
    const SubmittedSource* source;
    std::string wanted;
    Language language;
    NameFit fit;
    bool isStub;

    std::ptrdiff_t depth() const;
    /// Its path without the folders that it shares with the wanted one.
    std::string root() const;
    /// A rank, the least being best. Only candidates of the same rank are rivals.
    auto rivalClass() const {
        return std::tuple(isStub, -static_cast<std::int64_t>(source->attempt),
                          fit == NameFit::Mentioned, isInBuildFolder(source->path),
                          -static_cast<std::int64_t>(sharedEnding(source->path, wanted)));
    }
    auto rank() const { return std::tuple(rivalClass(), -source->upload, depth(), fit, language); }
};

/// Whether the path stands for another file of the assignment's rather than for `wanted`.
bool isAnotherFile(const std::string& path, const std::string& wanted, const TemplateFiles& given);

/// The best first.
std::vector<Candidate> candidatesFor(const Submission& submission, const std::string& wanted,
                                     Language language, const TemplateFiles& given);

/// Adds the first candidate to the answer, with what was assumed and any rivals.
void takeBest(const std::vector<Candidate>& candidates, Answer& answer);

/// Flags those of the candidates that could be the answer as well as the chosen one.
void noteRivals(const Candidate& chosen, const std::vector<Candidate>& candidates, Answer& answer);

/// A handed-in file under its path in the project.
SourceFile sourceFileOf(const SubmittedSource& source, const std::string& name);

}  // namespace assay
