#pragma once

#include "intake/find_answer.hpp"
#include "rubric/rubric.hpp"
#include "util/parallel.hpp"

namespace assay {

/// Whose version is built of the files under `use_reference`.
enum class Swap { Reference, None };

/// An assignment's folder, read by convention. Paths that it returns are relative to `root`.
class Assignment {
public:
    static constexpr const char* templateFolder = "student_template";
    static constexpr const char* referenceFolder = "reference";
    static constexpr const char* checksFolder = "testcases";
    static constexpr const char* generatedBinding = "assay-entries.hpp";
    /// In a kit or an autograder, this holds the checker and calibrations in place of their
    /// sources.
    static constexpr const char* preparedFolder = "prepared";
    static constexpr const char* equivalentMutants = "testcases/equivalent_mutants.yaml";

    /// In a problem's folder, with files for every run, and for those of a suite's hidden tests.
    static constexpr const char* visibleDataFolder = "files";
    static constexpr const char* hiddenDataFolder = "hidden_files";

    /// A file that the rubric lists and the folder lacks is an InputError.
    explicit Assignment(const Rubric& rubric);

    const fs::path& root() const { return root_; }
    /// The rubric as it was read, whatever `--only` selects.
    const Rubric& rubric() const { return rubric_; }
    bool isPrepared() const { return fs::exists(root_ / preparedFolder); }

    const TemplateFiles& given(const Deliverable& deliverable) const;
    /// The template's files of every problem, by their base names.
    const TemplateFiles& givenByName() const { return byName_; }

    /// Every file of the template, the reference and the checks, except samples and hidden files.
    const std::vector<fs::path>& files() const { return files_; }
    /// Every source under testcases/ that goes into the checker.
    const std::vector<fs::path>& checkSources() const { return checkSources_; }
    std::string textOf(const fs::path& file) const;

    /// testcases/<problem>/binding.hpp, or its like in another language.
    static fs::path bindingOf(const Problem& problem, Language language);
    static fs::path samplesOf(const Problem& problem);
    /// The language's own place in the reference or the template.
    static fs::path folderFor(const char* folder, Language language);
    /// Where a language's files are: `folderFor`, if that exists or a problem needs it, or else the
    /// top of `folder`.
    fs::path homeOf(const char* folder, Language language) const;

    /// These files of testcases/, to be compiled, and all that they include from there.
    std::vector<ProjectFile> harnessFiles(
        const std::vector<fs::path>& compiled,
        const std::function<bool(const fs::path&)>& isLeftOut = {}) const;
    /// The files that a run of tests with this visibility can read, by their paths in the project.
    std::map<std::string, fs::path> dataOf(const Problem& problem,
                                           Visibility visibility = Visibility::Visible) const;

    Answer answerTo(const Problem& problem, const Submission& submission) const;
    /// The reference's or the template's answer; it has no files if there is none in that language.
    Answer ownAnswer(const char* folder, const Problem& problem, Language language) const;
    /// In the problem's first language, unless another is asked for and the reference has it.
    Answer referenceAnswer(const Problem& problem, std::optional<Language> language = {}) const;
    /// The reference's files that stand in for the student's. A kit has none.
    std::vector<fs::path> standIns(const Problem& problem, Language language) const;
    /// The answer among the assignment's own code.
    Project projectOf(const Problem& problem, const Answer& answer, Swap swap) const;

private:
    bool isOfAnotherHarness(const fs::path& file) const;

    fs::path root_;
    Rubric rubric_;
    std::vector<fs::path> files_;
    std::vector<fs::path> checkSources_;
    std::map<std::string, TemplateFiles> given_;
    TemplateFiles byName_;
    mutable OnceMap<Answer> ownAnswers_;
};

}  // namespace assay
