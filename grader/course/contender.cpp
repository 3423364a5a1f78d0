#include "course/contender.hpp"

#include "course/given_marks.hpp"
#include "course/marks/apply_marks.hpp"
#include "score/late.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

Contender::Contender(const Record& record, const Manifest& manifest, const Decisions& decided,
                     std::size_t attempt)
    : record_(record),
      student_(record.student),
      held_(student_.lmsRecord()),
      manifest_(manifest),
      rules_(manifest.rules),
      given_(decided),
      decided_(decided),
      chosen_(attempt) {
    result_.title = manifest.title;
    result_.student = student_.identity;
    result_.team = student_.team;
    result_.flags = student_.flags;
    result_.provenance = record.provenance.empty() ? rules_.provenance : record.provenance;
    doubts_ = student_.doubts;
    for (const ProblemResult& unanswered : rules_.unanswered) addProblem(unanswered);
    dateTheCorrection();
    if (handedIn_ == 0) handedIn_ = chosen_;
}

std::optional<std::int64_t> Contender::daysLateAt(std::size_t number) const {
    return daysLateOf(record_, number, decided_, rules_);
}

bool Contender::isLate(std::size_t number) const {
    return number > 0 && daysLateAt(number).value_or(attempt(number).markedLate ? 1 : 0) > 0;
}

bool Contender::isPassedOver(std::size_t number) const {
    return rules_.late && isPastCutoff(*rules_.late, daysLateAt(number).value_or(0));
}

void Contender::addProblem(const ProblemResult& unanswered) {
    const auto index = versionAt(record_, unanswered.id, chosen_);
    const Version* version = index ? &record_.versions[*index] : nullptr;
    used_.push_back(version);
    ProblemResult& problem = result_.problems.emplace_back(
        version != nullptr && !version->isOutdated ? version->marks.value_or(unanswered)
                                                   : unanswered);
    if (version == nullptr) return;
    if (version->isOutdated) {
        problem.obstacle = "not graded by the current checks yet";
        for (CriterionResult& criterion : problem.criteria)
            criterion.failure = {.message = problem.obstacle};
        result_.withheld.push_back({DoubtKind::NotRegraded, {problem.id}});
    } else if (!version->marks) {
        addOnce(result_.withheld,
                Doubt{DoubtKind::UngradedAttempt, {std::to_string(version->attempt)}});
    }
    problem.sources = version->files;
    if (student_.attempts.size() > 1) problem.attempt = version->attempt;
    if (const Version* own = ownAnswerAt(record_, unanswered.id, chosen_))
        handedIn_ = std::max(handedIn_, own->attempt);
}

// A correction is as late as the upload that it stands for, though no answer was found in that.
void Contender::dateTheCorrection() {
    const auto [upload, isSure] = decided_.correctedUpload;
    if (upload <= handedIn_) return;
    // Had the upload's answer been recognised, an earlier attempt might still have counted instead.
    const bool hasRival = handedIn_ > 0 && rules_.late &&
                          (isPassedOver(upload) || attempt(upload).origin == Origin::Commit ||
                           rules_.late->attempt == AttemptRule::Best);
    const bool isSettled = (isSure && !hasRival) || decided_.countFor(upload) != nullptr;
    const Attempt& made = attempt(upload);
    const auto days = daysLateAt(upload);
    const bool mayCost =
        days ? *days > daysLateAt(handedIn_).value_or(0)
             : made.markedLate || made.arrivedLate || made.sender.lms == Lms::Moodle;
    latenessIsUnclear_ = !isSettled && mayCost;
    if (isSettled || handedIn_ == 0) handedIn_ = upload;
}

Doubts Contender::correctionsForOtherWork(std::size_t number) const {
    Doubts doubts;
    for (const auto& [problem, replaced] : decided_.corrected) {
        const std::string own = hashToMark(ownAnswerAt(record_, problem, number));
        if (own != replaced) doubts.push_back({DoubtKind::CorrectionForOtherWork, {problem, own}});
    }
    return doubts;
}

// After lateness, and with full marks for whatever is still to be marked by hand.
Rational Contender::scoreAtMost(Result result) const {
    for (ProblemResult& problem : result.problems) {
        for (CriterionResult& criterion : problem.criteria) {
            if (criterion.status == Status::Manual) criterion.score = criterion.maxScore;
        }
    }
    result.addUp();
    if (rules_.late) applyLatePenalty(*rules_.late, daysLateAt(handedIn_).value_or(0), result);
    return result.score;
}

// Gives full marks for what has not been graded, and tells why it has not.
Doubts Contender::assumeFullMarks() {
    Doubts reasons = result_.withheld;
    for (const std::string& error : result_.errors())
        reasons.push_back({DoubtKind::GraderFailed, {shorten(error, 300)}});
    for (std::size_t index = 0; index < used_.size(); ++index) {
        const Version* version = used_[index];
        const bool isUngraded = version != nullptr && (!version->marks || version->isOutdated);
        for (CriterionResult& criterion : result_.problems[index].criteria) {
            if (isUngraded || criterion.status == Status::Error)
                criterion.score = criterion.maxScore;
        }
    }
    return reasons;
}

// Why this attempt may yet prove better than the one that counts.
Doubts Contender::challenge(const Contender& counted, StudentHistory history) && {
    Doubts ungraded = assumeFullMarks();
    applyMarks(result_, record_, used_, manifest_, decided_);
    applyGivenMarks(result_, used_, decided_, rules_, history);
    if (scoreAtMost(result_) <= counted.scoreAtMost(counted.result_)) return {};
    if (!ungraded.empty()) return ungraded;
    return {{DoubtKind::UnmarkedAttempt,
             {idOf(attempt(chosen_)), idOf(attempt(counted.chosen_))},
             "",
             {std::to_string(chosen_)}}};
}

void Contender::doubtTheChoice(const StudentHistory& history) {
    // Corrected files are laid over every attempt, even one that does not count.
    for (const std::size_t number : {chosen_, student_.attempts.size()}) {
        for (const Doubt& doubt : correctionsForOtherWork(number)) addOnce(doubts_, doubt);
    }
    Doubts better;  // The latest is enough to look at.
    for (const std::size_t number : eligibleAttempts(record_, decided_, rules_)) {
        if (number == chosen_ || !correctionsForOtherWork(number).empty()) continue;
        for (const Doubt& reason :
             Contender(record_, manifest_, given_, number).challenge(*this, history)) {
            if (reason.kind == DoubtKind::UnmarkedAttempt)
                better = {reason};
            else
                addOnce(result_.withheld, reason);
        }
    }
    append(doubts_, better);
}

std::tuple<bool, Rational, bool, std::size_t> Contender::merit() const {
    return {correctionsForOtherWork(chosen_).empty(), scoreAtMost(result_), !isLate(handedIn_),
            chosen_};
}

std::size_t attemptThatCounts(const Record& record, const Manifest& manifest,
                              const Decisions& decided) {
    const std::vector<std::size_t> attempts = eligibleAttempts(record, decided, manifest.rules);
    const auto merit = [&](std::size_t attempt) {
        return Contender(record, manifest, decided, attempt).merit();
    };
    return attempts.size() == 1 ? attempts[0] : *std::ranges::max_element(attempts, {}, merit);
}

}  // namespace assay
