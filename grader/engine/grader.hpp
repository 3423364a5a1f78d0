#pragma once

#include "engine/examiner.hpp"
#include "score/score.hpp"

namespace assay {

/// Throws the GraderError that kept a criterion from being graded, if one did.
void throwIfNotGraded(const ProblemResult& result);

/// An assignment made ready to grade: submissions go in, and results come out.
class Grader {
public:
    /// Builds the checks if need be. A mistake in the rubric is an InputError. If the checks cannot
    /// be built, every criterion of every result is an error.
    Grader(Rubric rubric, const GraderOptions& options, const Strings& only = {});

    const Rubric& rubric() const { return rubric_; }
    /// With the parts that `only` leaves out.
    const Rubric& wholeRubric() const { return wholeRubric_; }
    const Assignment& assignment() const { return assignment_; }
    const Machine& machine() const { return machine_; }
    Toolkits& toolkits() { return toolkits_; }
    /// Throws the reason if the checks could not be built.
    const Checker& checker() const;
    Examiner& examiner();
    std::string checksHash(const Problem& problem) const {
        return buildError_.empty() ? examiner_.hashFor(problem) : "";
    }

    Evidence examine(const Problem& problem, const Answer& answer);
    /// How the reference fares in each check; none if it cannot be run, which `examine` reports.
    std::vector<CheckOutcome> referenceOutcomes(const Problem& problem);
    /// With the facts of its text: all that scoring needs.
    Examined examineAndRead(const Problem& problem, const Answer& answer);
    /// Likewise, but where the files can be read in several ways, of the best one.
    Examined examineBest(const Problem& problem, const Answer& answer);
    Result grade(const Submission& submission);
    /// Shares the time until `end` among problems and criteria, in one thread. A check or a search
    /// that has begun may outlast it, so `draft` is given each result on the way.
    Result gradeInTime(const Submission& submission, Moment end,
                       const std::function<void(Result)>& draft);

    struct Task {
        const Problem* problem;
        Answer answer;
        /// The same student's answers to the problems whose criteria this one requires.
        std::vector<std::pair<const Problem*, Answer>> required;
    };
    using AnswerTo = std::function<Answer(const Problem&)>;
    static Task taskFor(const Rubric& whole, const Problem& problem, const AnswerTo& answerTo);
    Task taskFor(const Problem& problem, const AnswerTo& answerTo) const {
        return taskFor(wholeRubric_, problem, answerTo);
    }
    Task taskFor(const Problem& problem, const Submission& submission) const;
    ProblemResult mark(const Task& task);
    /// By the criteria alone, with no search for a near miss.
    ProblemResult markCriteria(const Task& task);
    /// Grades many students' answers, one at a time on every core. Few are in memory at once.
    /// `plan` and `finished` are called once for each student, from any thread.
    void gradeEach(std::size_t count, const std::function<std::vector<Task>(std::size_t)>& plan,
                   const std::function<void(std::size_t, std::vector<ProblemResult>)>& finished);

    /// What a result says of how it was made.
    std::map<std::string, std::string> provenance() const;

private:
    Evidence examineWithStandIns(const Problem& problem, const Answer& answer);
    std::vector<Examined> examineRequired(const Task& task);
    Result assemble(const Submission& submission, std::vector<ProblemResult> problems) const;

    Rubric rubric_;
    Rubric wholeRubric_;
    Assignment assignment_;
    Machine machine_;
    Toolkits toolkits_;
    Checker checker_;
    std::string buildError_;
    Examiner examiner_;
};

}  // namespace assay
