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

// The powers of ten of the results that are not 0, in order.
std::vector<int> powersOf(const std::vector<ReferenceAnswer>& answers) {
    std::vector<int> powers;
    for (const ReferenceAnswer& answer : answers) {
        if (answer.ending != Ending::Returned) continue;
        wire::Reader reader(answer.value);
        double result = 0;
        wire::decode(reader, result);
        if (std::isnormal(result))
            powers.push_back(static_cast<int>(std::floor(std::log10(std::abs(result)))));
    }
    std::ranges::sort(powers);
    return powers;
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
    std::vector<CheckOutcome> small = calibration;
    std::erase_if(small, [](const CheckOutcome& each) { return !each.name.ends_with(".Small"); });
    const std::vector<int> all = powersOf(answersOf(subject, calibration));
    const std::vector<int> ofSmall = powersOf(answersOf(subject, small));
    if (all.empty()) return std::nullopt;
    return Magnitudes{all[all.size() / 2], all.back(), (ofSmall.empty() ? all : ofSmall).back()};
}

}  // namespace assay::importing
