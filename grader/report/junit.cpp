#include "report/ci_formats.hpp"
#include "report/markup.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// A skipped criterion that costs points follows from a failure, which already makes the run red.
std::string elementFor(const CriterionResult& criterion) {
    if (criterion.status == Status::Passed) return "";
    if (criterion.status == Status::Error) return "error";
    return criterion.lostPoints() && criterion.status != Status::Skipped ? "failure" : "skipped";
}

std::string renderSuite(const ProblemResult& problem, const std::string& folder) {
    std::map<std::string, int> counts;
    std::string cases;
    for (const CriterionResult& criterion : problem.criteria) {
        const std::string element = elementFor(criterion);
        ++counts[element];
        // GitLab drops cases with the same name, so the id is part of it.
        cases +=
            format(R"(    <testcase classname="{}" name="{}" file="{}" time="0">)",
                   escaped(problem.id), escaped(format("{} ({})", criterion.title, criterion.id)),
                   escaped(folder + problem.file));
        if (!element.empty()) {
            cases += format("\n      <{0} message=\"{1}\">{2}\n{3} points</{0}>\n    ", element,
                            escaped(printableLine(criterion.failure.message)),
                            escaped(explanationOf(problem, criterion)),
                            outOf(criterion.score, criterion.maxScore));
        }
        cases += "</testcase>\n";
    }
    std::size_t total = problem.criteria.size();
    if (const auto& slip = problem.nearMiss) {
        cases += format(
            "    <testcase classname=\"{0}\" name=\"Near miss ({0})\" time=\"0\">"
            "<system-out>{1}\n+{2} points</system-out></testcase>\n",
            escaped(problem.id), escaped(explanationOf(*slip)), slip->points.decimal());
        ++total;
    }
    if (problem.hiddenPoints > 0) {
        cases += format(
            "    <testcase classname=\"{0}\" name=\"Hidden points ({0})\" time=\"0\">"
            "<skipped message=\"{1}\">{1}</skipped></testcase>\n",
            escaped(problem.id),
            problem.hiddenPoints.decimal() + " points are checked only when the work is graded");
        ++counts["skipped"];
        ++total;
    }
    return format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
        "time=\"0\">\n{}  </testsuite>\n",
        escaped(problem.title), total, counts["failure"], counts["error"], counts["skipped"],
        cases);
}

}  // namespace

std::string renderJunit(const Result& result, const std::string& folder) {
    std::string suites;
    for (const ProblemResult& problem : result.problems) suites += renderSuite(problem, folder);
    return format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n{}</testsuites>\n",
        escaped(result.title), suites);
}

}  // namespace assay
