#pragma once

#include "course/manifest.hpp"
#include "course/scope.hpp"
#include "engine/grader.hpp"

namespace assay {

/// One student's record in the making.
class Marking {
public:
    /// Reads every attempt, and finds what each changed.
    Marking(const Grader& grader, const Scope& scope, Student student,
            std::optional<Record> stored);

    /// The answers that could count and have no marks yet.
    std::vector<Grader::Task> tasks(const Manifest& manifest, StudentHistory history);
    /// Takes the marks for those tasks.
    Record finish(std::vector<ProblemResult> marks) &&;

    const std::optional<Record>& stored() const { return stored_; }

private:
    void findVersions(const std::vector<SubmittedSource>& kept);
    std::vector<SubmittedSource> sourcesLeftOut() const;
    const Version* storedMarks(const std::string& problem,
                               const std::optional<std::string>& hash) const;
    bool keepStoredMarks(Version& version);

    const Grader& grader_;
    const Scope& scope_;
    Record record_;
    std::optional<Record> stored_;
    std::vector<Grader::Task> answers_;  ///< for each version
    std::vector<std::size_t> graded_;    ///< the version of each task
};

}  // namespace assay
