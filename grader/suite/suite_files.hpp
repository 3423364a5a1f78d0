#pragma once

#include "assignment/assignment.hpp"
#include "suite/frameworks.hpp"
#include "util/parallel.hpp"

namespace assay {

/// Whether it is part of a course's own copy of a framework.
bool isOfFramework(const std::string& path);

/// The files that a problem's `suite` names, with the headers of testcases/ that they include, but
/// not the framework's own. A name that matches no file is an InputError.
std::vector<ProjectFile> suiteFilesOf(const Assignment& assignment, const Problem& problem);

/// An assignment's frameworks, each loaded once. Its members may be called from any thread.
class Frameworks {
public:
    explicit Frameworks(const Assignment& assignment) : assignment_(assignment) {}

    /// The one to build these files with; empty if they include none.
    std::optional<FrameworkKind> kindOf(const std::vector<ProjectFile>& files) const;
    std::shared_ptr<const Framework> of(FrameworkKind kind, const Strings& settings);
    /// Writes what a prepared assignment under `target` needs to load it.
    void pack(FrameworkKind kind, const fs::path& target);

private:
    FrameworkSources sources(const Strings& settings) const;

    const Assignment& assignment_;
    OnceMap<std::shared_ptr<const Framework>> loaded_;
};

}  // namespace assay
