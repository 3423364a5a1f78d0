#pragma once

#include "course/mistakes.hpp"
#include "course/pages/template.hpp"

/// The parts that the static pages and the review share. Each is for the template of its name.
namespace assay {

enum class Audience { Student, Marker };

/// Where a problem is on a student's page.
std::string anchorOf(const ProblemResult& problem);

/// A sentence whose `quoted` words are shown as code.
View proseView(const std::string& text);
View failureView(const ProblemResult& problem, const CriterionResult& criterion);
View nearMissView(const ProblemResult& problem);
View problemView(const ProblemResult& problem, Audience audience);
/// For `parts/report.html`, and the page around it.
View feedbackView(const Result& result);
/// Without its students, whom each page lists in its own way.
View mistakeView(const Mistake& mistake);

/// The points of the manual criteria that nobody has marked yet.
Rational unmarkedPoints(const ProblemResult& problem);

/// Students who have just the same reasons to be looked at. Each is in one group at most.
struct LookGroup {
    Strings reasons;
    std::vector<std::size_t> students;  ///< positions in the list that was given
};
std::vector<LookGroup> groupByReasons(const std::vector<Strings>& reasonsOfEach);

/// What a search may match: names and ids, as they are and without accents.
std::string searchTermsOf(const Result& result);

}  // namespace assay
