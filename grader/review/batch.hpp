#pragma once

#include "review/reviewed_class.hpp"
#include "util/error.hpp"

namespace assay {

/// The page that asked for a change no longer shows how things stand.
class OutdatedPage : public InputError {
public:
    using InputError::InputError;
};

/// The changes of one action, which are saved together and undone together.
class ChangeBatch {
public:
    ChangeBatch(ReviewedClass& reviewed, std::string marker);

    const std::string& id() const { return id_; }

    /// Refuses to replace what was set for this student after the first `revision` changes.
    void expect(const ClassMember& member, std::size_t revision) {
        expected_ = {&member, revision};
    }

    /// For one student. A change that would alter nothing is left out.
    void add(const ClassMember& member, Change change);
    /// For a student, and the team-mates whose work it is too.
    void addForTeam(const ClassMember& member, const Change& change);
    void define(Change change) {
        put("", reviewed_.manifest().marks.definitions, std::move(change));
    }

    void save() { reviewed_.save(changes_); }

private:
    void put(const std::string& key, const ChangeLog& log, Change change);

    ReviewedClass& reviewed_;
    std::string marker_;
    std::string id_;
    std::string now_;
    std::pair<const ClassMember*, std::size_t> expected_{};
    std::map<std::string, std::vector<Change>> changes_;
};

}  // namespace assay
