#include "import/seen_results.hpp"

#include <cmath>

#include "assay/codec.hpp"
#include "calls/reference_answer.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

// One for each distinct input that the solution takes.
std::vector<ReferenceAnswer> answersOf(const CheckedSubject& subject,
                                       const std::vector<CheckOutcome>& calibration) {
    RecordedAnswers records;
    for (const CheckOutcome& outcome : calibration) {
        if (findBy(subject.checks, &CheckedSubject::Check::name, outcome.name) != nullptr)
            records.insert(outcome.answers.begin(), outcome.answers.end());
    }
    std::vector<ReferenceAnswer> answers;
    for (const auto& [key, record] : records) {
        if (ReferenceAnswer answer = answerIn(record); answer.isValid())
            answers.push_back(std::move(answer));
    }
    return answers;
}

}  // namespace

bool seldomVaries(const CheckedSubject& subject, const std::vector<CheckOutcome>& calibration) {
    // With fewer inputs, as for an enum or none at all, the checks may well have tried every one.
    constexpr std::size_t fewestInputs = 30, fewestOthers = 2;
    const std::vector<ReferenceAnswer> answers = answersOf(subject, calibration);
    std::map<Strings, std::size_t> counts;
    std::size_t most = 0;
    for (const ReferenceAnswer& answer : answers)
        most = std::max(most, ++counts[{answer.value, answer.exception, answer.output}]);
    return subject.function && answers.size() >= fewestInputs &&
           answers.size() - most < fewestOthers;
}

std::optional<Magnitudes> magnitudesOf(const CheckedSubject& subject,
                                       const std::vector<CheckOutcome>& calibration) {
    if (!subject.function ||
        !isOneOf(subject.function->result.spelled(), {"float", "double", "long double"}))
        return std::nullopt;
    std::vector<double> sizes;
    for (const ReferenceAnswer& answer : answersOf(subject, calibration)) {
        if (answer.ending != Ending::Returned) continue;
        wire::Reader reader(answer.value);
        double result = 0;
        wire::decode(reader, result);
        if (std::isnormal(result)) sizes.push_back(std::abs(result));
    }
    std::ranges::sort(sizes);
    if (sizes.empty()) return std::nullopt;
    const auto powerOf = [](double size) { return static_cast<int>(std::floor(std::log10(size))); };
    return Magnitudes{powerOf(sizes[sizes.size() / 2]), powerOf(sizes.back())};
}

}  // namespace assay::importing
