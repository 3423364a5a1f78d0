#pragma once

#include "toolchain/compiler.hpp"

namespace assay {

/// The assignment's own code as the checker is built with it: what is provided, and the reference.
class ReferenceCode {
public:
    ReferenceCode(const Assignment& assignment, const Machine& machine, const Compiler& compiler);

    struct Source {
        fs::path path;
        Strings flags;
    };
    const std::vector<Source>& provided() const { return provided_; }
    const std::vector<Source>& solutions() const { return solutions_; }
    /// What a file of checks needs to see the reference's headers, and never a stub's.
    Strings flagsFor(const fs::path& check) const;
    const Strings& libraries() const { return libraries_; }
    /// Of the files that no depfile shows as the assignment's.
    const std::string& hash() const { return hash_; }

    bool hasSolvedHeaders() const { return !solvedHeaders_.empty(); }
    /// A line of the reference's headers whose code is in this object of checks, as `file:line`.
    std::optional<std::string> inlinedInto(const fs::path& object) const;

private:
    void addProject(const Problem& problem);
    /// The sources beside the solutions that only the checks call.
    void addOracles();
    static Strings definitionsOf(const Problem& problem);

    const Assignment& assignment_;
    const Machine& machine_;
    const Compiler& compiler_;
    std::vector<Source> provided_, solutions_;
    std::map<std::string, Strings> flagsByProblem_;
    std::map<std::string, std::string> solvedHeaders_;  ///< the text of each, by its name
    Strings inProjects_;
    std::set<std::string> linkedNames_;
    Strings libraries_;
    std::string hash_;
};

}  // namespace assay
