#pragma once

#include "course/stored_class.hpp"

/// Joining a download to the work that an output folder already holds.
namespace assay {

enum class Batch { Whole, Added };

/// Whether anyone is in both. If not, these hand-ins are another batch, not the same one corrected.
bool overlaps(const std::vector<Handin>& handins, const std::vector<Student>& stored);

/// Puts the stored attempts that still count among the download's: for an added batch all of them;
/// otherwise those that were added, those that matched nobody, and the dated ones that
/// their sender lacks now. With `keepsEveryone`, also all those of a sender who is not in the
/// download.
void joinStoredAttempts(Download& download, const std::vector<Student>& stored, Batch batch,
                        bool keepsEveryone = false);

/// Undated work that comes again after other work replaced it is most likely from an older
/// download. The later work then goes on counting, in doubt. Any undated work of the same added
/// batch that replaces other work is in doubt too.
void doubtOlderDownload(std::vector<Student>& students, const std::vector<Student>& stored,
                        Batch batch, const Manifest& manifest);

/// For a run after the due time: marks the attempts that the folder did not hold before it.
void noteLateArrivals(const std::vector<Attempt*>& arriving, const std::vector<Student>& stored,
                      Batch batch);

/// What these hand-ins or students sent, so without the instructor's corrections.
std::vector<Attempt*> attemptsSentBy(auto& senders) {
    std::vector<Attempt*> attempts;
    for (auto& sender : senders) {
        for (Attempt& attempt : sender.attempts) {
            if (attempt.origin != Origin::Instructor) attempts.push_back(&attempt);
        }
    }
    return attempts;
}

/// Gives their stored work back to students on the roster whom this download leaves out.
void keepEarlierWork(std::vector<Student>& students, const std::vector<Student>& stored);

/// Notes the keys that students had among the `stored`, who are known by their ids. `ids` is the
/// LMS that their `lmsId` is from.
void noteFormerKeys(std::vector<Student>& students, const std::vector<Student>& stored, Lms ids);

/// The stored attempts that a run in that folder would have kept among those of `student`.
std::vector<Attempt> attemptsLeftOut(const Student& student, const Student& stored);

/// The roster that the stored students were graded with; empty if there was none.
std::optional<Roster> storedRoster(const Manifest& manifest, const std::vector<Student>& stored);

/// Gives a new roster that has no teams those of an earlier one.
void keepTeams(const Roster& earlier, Roster& roster);

}  // namespace assay
