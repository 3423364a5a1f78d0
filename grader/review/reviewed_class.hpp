#pragma once

#include <set>

#include "course/attempt_choice.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/stored_class.hpp"
#include "review/anonymity.hpp"

namespace assay {

/// What lists, groups and the way to the next student need to know of one.
struct ClassMember {
    std::string id;  ///< for URLs: it does not show who it is, and outlasts a regrade
    Result result;   ///< slimmed down
    std::map<std::string, std::string> answers;  ///< the hash that marks carry, for each problem
    std::map<std::string, std::string> codes;    ///< `hashOfCode`, for each problem
    Strings unmarked;                            ///< criteria
    Doubts reasons;                              ///< to look
    Doubts doubts;              ///< those of the reasons that release a mark when they are accepted
    bool isToBeMarked = false;  ///< has a manual criterion, marked or not

    const std::string& key() const { return result.student.key; }
};

/// One student in full, as the folder and the marks have them now.
struct StudentWork {
    Record record;
    Result result;
    std::vector<std::optional<std::size_t>> versions;  ///< in the record, for each problem
    Doubts doubts;
    Decisions decided;
    std::size_t attemptForDays = 0;  ///< the one that a count of days late is for

    /// Null if that problem was not handed in.
    const Version* answer(std::size_t problem) const {
        return versions[problem] ? &record.versions[*versions[problem]] : nullptr;
    }
};

/// A change to a deduction, made on a student's page after so many of their own changes.
struct DeductionEdit {
    std::string id;
    std::size_t revision = 0;
};

/// An output folder that is being marked. Only marks/ is written here, and the folder's lock is
/// never taken, so a regrade can run meanwhile. Not for use by two threads at once.
class ReviewedClass {
public:
    /// A folder without a finished run, or with faulty marks or overrides, is an InputError.
    explicit ReviewedClass(const fs::path& folder);

    /// Follows a regrade, and edits to the overrides.
    void followRun();
    /// Follows marks that were copied in, edited, or made in another review.
    void followMarks();

    const fs::path& folder() const { return folder_; }
    const Manifest& manifest() const { return manifest_; }
    const StoredClass& stored() const { return *stored_; }
    const std::vector<ClassMember>& members() const { return members_; }
    const ClassNames& names() const { return names_; }
    /// An unknown id is an InputError.
    const ClassMember& member(const std::string& id) const;
    const Student& studentOf(const ClassMember& member) const {
        return students_[byKey_.at(member.key())];
    }
    StudentWork workOf(const std::string& key) const;

    /// Saves one action: changes for students by key, and under "" to the deductions.
    void save(const std::map<std::string, std::vector<Change>>& changes);

    /// Those made on each student's page since the review started, by key, so that they can be
    /// undone there.
    std::map<std::string, std::vector<DeductionEdit>> deductionEdits;

    /// Whether the folder's gradebooks and pages lag behind.
    bool isUnpublished() const { return unpublished_; }
    /// The keys of those whose results may have changed since the last call, which is made when
    /// publishing starts.
    std::set<std::string> takeChanged();
    /// Publishing has ended, and wrote this manifest; with null, it failed.
    void notePublished(const Manifest* written);

private:
    void load();
    void summarise(const std::set<std::string>& keys);
    void summariseAfter(const ChangeLog& definitions, bool hadLooseWork,
                        std::set<std::string> keys);
    std::set<std::string> everyone() const;

    fs::path folder_;
    MarksFolder marksFolder_;
    std::string runStamp_;
    std::optional<StoredClass> stored_;
    Manifest manifest_;
    std::vector<Student> students_;  ///< in step with `members_`
    std::vector<ClassMember> members_;
    ClassNames names_;
    std::map<std::string, std::size_t> byKey_, byId_;
    std::map<std::string, StudentHistory> histories_;
    std::set<std::string> changed_;
    bool unpublished_ = false;
    bool isPublishing_ = false;
};

}  // namespace assay
