#include "intake/obstacles.hpp"

namespace assay {
namespace {

std::string nothingHandedIn(const Problem& problem) {
    Strings choices;
    for (const Deliverable& deliverable : problem.deliverables)
        choices.push_back(join(deliverable.files, ", "));
    if (choices[0] == everyFile) return "nothing was handed in";
    const std::string others =
        choices.size() > 1 ? " (or " + join({choices.begin() + 1, choices.end()}, " or ") + ")"
                           : "";
    return problem.deliverables[0].files.size() == 1
               ? choices[0] + others + " was not handed in"
               : "none of " + choices[0] + others + " was handed in";
}

}  // namespace

std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer) {
    if (!answer.files.empty()) return std::nullopt;
    return Evidence{nothingHandedIn(problem)};
}

}  // namespace assay
