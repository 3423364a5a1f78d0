#pragma once

#include "course/student.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// A student's answer to one problem, from the attempt that brought it until another changes it.
struct Version {
    std::string problem;
    std::size_t attempt = 0;  ///< from 1
    std::string hash;
    std::optional<ProblemResult> marks;  ///< only if it could count
    std::vector<SourceFile> files;       ///< with the marks
    std::string checks;                  ///< a hash of what was run for the marks
    std::string scoring;                 ///< a hash of all else in the assignment that they rest on
    bool isOutdated = false;  ///< the checks have changed since, and `--only` did not run them

    void describe(auto& field) {
        field("problem", problem);
        field("attempt", attempt);
        field("hash", hash);
        field("marks", marks);
        field.ifSet("files", files);
        field.ifSet("checks", checks);
        field.ifSet("scoring", scoring);
        field.ifSet("outdated", isOutdated);
    }
};

/// OUT/graded/<student>.json: the marks for a student's code, before overrides and lateness.
struct Record {
    Student student;
    std::vector<Version> versions;  ///< each problem's in the order of the attempts
    std::map<std::string, std::string> provenance;
    /// Answers that earlier runs graded, without their marks. A marker's comments may be on their
    /// lines.
    std::vector<Version> replaced;

    /// The answer with that hash, if its files are kept; otherwise null.
    const Version* answerWithFiles(const std::string& hash) const;
    /// Keeps the graded answers of an earlier record that this one lacks.
    void keepAnswersOf(const Record& earlier);
    bool hasError() const {
        return std::ranges::any_of(versions, [](const Version& version) {
            return version.marks && version.marks->hasError();
        });
    }

    void describe(auto& field) {
        student.describe(field);
        field("versions", versions);
        field.ifSet("replaced", replaced);
        field("provenance", provenance);
    }
};

struct CriterionRule {
    std::string id;
    Rational points;
    bool manual = false;
    std::vector<ListedDeduction> deductions;

    void describe(auto& field) {
        field("id", id);
        field("points", points);
        field.ifSet("manual", manual);
        field.ifSet("deductions", deductions);
    }
};

/// What it takes of the rubric to turn records into results, so that `merge` needs no rubric.
struct Rules {
    std::optional<LatePolicy> late;
    bool published = false;
    std::vector<CriterionRule> criteria;  ///< all of the rubric's
    std::vector<ProblemResult>
        unanswered;  ///< each problem that is graded, when it is not handed in
    std::map<std::string, std::string> provenance;
    bool latenessIsFixed = false;  ///< the policy is unknown, and its penalties are adjustments
    std::map<std::string, std::string> checks;  ///< a hash of what is run for each problem

    void describe(auto& field) {
        field("late", late);
        field.ifSet("published", published);
        field("criteria", criteria);
        field("unanswered", unanswered);
        field("provenance", provenance);
        field.ifSet("lateness_is_fixed", latenessIsFixed);
        field.ifSet("checks", checks);
    }
};

/// The handed-in files that are part of none of these answers.
struct LeftOver {
    Strings notGraded;
    Strings unrecognised;  ///< those that could be part of no answer, under their names
};
/// A null answer is one that was not handed in.
LeftOver leftOverFiles(const std::vector<Attempt>& attempts,
                       const std::vector<const Version*>& answers);

/// Twelve hex digits that change with any of an answer's files, given each one's name and SHA-256.
std::string hashOfAnswer(const std::map<std::string, std::string>& files);

}  // namespace assay
