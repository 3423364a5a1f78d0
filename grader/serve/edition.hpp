#pragma once

#include "engine/grader.hpp"
#include "serve/serve_options.hpp"

namespace assay {

/// The assignment as it stood at one time, made ready for students. All of it that they can reach
/// comes from a kit, so it holds nothing that a kit would not.
class Edition {
public:
    struct Download {
        std::string name;
        std::string label;
    };
    struct Handout {
        std::string name;
        std::string html;
    };

    /// Throws as `assay handout` would.
    explicit Edition(const ServeOptions& options);

    /// Only the part that is served.
    const Rubric& rubric() const { return rubric_; }
    const Rubric& wholeRubric() const { return assignment_.rubric(); }
    const Assignment& assignment() const { return assignment_; }
    /// Changes with anything that could change a report.
    const std::string& id() const { return id_; }
    /// The rubric of the visible checks, in every language that is accepted.
    fs::path practiceRubric() const { return folder_.path() / "practice/rubric.yaml"; }

    const std::vector<Handout>& handouts() const { return handouts_; }
    const std::vector<Download>& downloads() const { return downloads_; }
    /// Where a download, or a starter file that a handout may show, is; empty for any other name.
    fs::path fileNamed(const std::string& name) const;

private:
    void addKit(Grader& grader, Language language, const std::string& suffix);

    FolderSlot folder_;
    Assignment assignment_;
    Rubric rubric_;
    std::string id_;
    std::vector<Handout> handouts_;
    std::vector<Download> downloads_;
    std::map<std::string, fs::path> files_;
};

/// Changes whenever a file of the assignment does.
std::string stampOfAssignment(const fs::path& rubric);

}  // namespace assay
