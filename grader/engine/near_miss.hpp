#pragma once

#include "engine/examiner.hpp"
#include "source/edit.hpp"

namespace assay {

/// A wrong answer, and what is known of it.
struct WrongAnswer {
    Answer answer;
    Evidence evidence;
    /// Those to screen with: the failing ones first, and the cheapest of them first.
    Strings checks;
    /// For each of the answer's files; empty for one that is not to be edited.
    std::vector<std::optional<edits::Context>> contexts;
};

/// What the search asks of the grader. Tests have a fake one.
class EditJudge {
public:
    virtual ~EditJudge() = default;

    /// All of the compiler's errors.
    virtual std::vector<Diagnostic> findErrors(const Answer& answer) = 0;
    /// Whether `screen` can trace which sites a check reaches.
    virtual bool traces() = 0;
    /// Builds the answer, and runs those checks on its variants.
    virtual Evidence screen(const Answer& answer, const Strings& checks,
                            const Screening& screening) = 0;
    /// Grades the answer in the usual way. Only this can accept an edit.
    virtual bool isRight(const Answer& answer) = 0;
    /// Grades the answer for a second search. Nothing if no edit could mend its failures.
    virtual std::optional<WrongAnswer> examine(const Answer& answer) = 0;
};

/// The first edit that makes the answer right, or else two, or none. The search is bounded by
/// counts alone, so it always ends in the same place. Throws GraderError if the machine fails.
std::vector<edits::Edit> searchForEdits(const WrongAnswer& wrong, EditJudge& judge);

/// The edits must not overlap.
Answer withEdits(Answer answer, const std::vector<edits::Edit>& edits);

}  // namespace assay
