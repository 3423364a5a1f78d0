#pragma once

#include "intake/find_answer.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// An assignment's folder, read by convention. Paths that it returns are relative to `root`.
class Assignment {
public:
    static constexpr const char* templateFolder = "student_template";
    static constexpr const char* referenceFolder = "reference";
    static constexpr const char* checksFolder = "testcases";
    /// In a kit or an autograder, this holds the checker and calibrations in place of their
    /// sources.
    static constexpr const char* preparedFolder = "prepared";
    static constexpr const char* equivalentMutants = "testcases/equivalent_mutants.yaml";

    explicit Assignment(const Rubric& rubric);

    const fs::path& root() const { return root_; }
    bool isPrepared() const { return fs::exists(root_ / preparedFolder); }
    int javaRelease() const { return javaRelease_; }
    const TemplateFiles& given() const { return given_; }

    std::vector<fs::path> providedHeaders() const { return provided(Part::Headers); }
    std::vector<fs::path> providedSources() const { return provided(Part::Sources); }
    /// Every file of the template, the reference and the checks, except samples and hidden files.
    const std::vector<fs::path>& files() const { return files_; }
    /// Every .cpp file under testcases/ that is not a sample.
    const std::vector<fs::path>& checkSources() const { return checkSources_; }
    std::vector<fs::path> referenceSources() const;

    /// testcases/<problem>/binding.hpp, or Adapter.java. Its absence is an InputError.
    fs::path bindingOf(const Problem& problem, Language language) const;
    static fs::path samplesOf(const Problem& problem);
    /// Where the reference or the template keeps a language's files.
    static fs::path folderFor(const char* folder, Language language);
    /// The reference's or the template's answer; it has no files if there is none in that language.
    Answer ownAnswer(const char* folder, const Problem& problem, Language language) const;

private:
    enum class Part { Headers, Sources };
    std::vector<fs::path> provided(Part part) const;
    std::vector<fs::path> topLevel(const char* folder, Part part) const;

    fs::path root_;
    TemplateFiles given_;
    std::vector<fs::path> checkSources_;
    std::vector<fs::path> files_;
    int javaRelease_;
};

}  // namespace assay
