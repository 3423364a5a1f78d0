#include "intake/obstacles.hpp"

#include "source/forbidden.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::vector<Diagnostic> forbiddenIn(const Problem& problem, const Answer& answer) {
    return findForbidden(answer, problem.forbidden.headers, problem.forbidden.functions);
}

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
    Evidence evidence;
    if (answer.files.empty()) {
        evidence.obstacle = nothingHandedIn(problem);
        return evidence;
    }
    Answer used = answer;
    std::erase_if(used.files, [](const SourceFile& file) { return file.use > Use::Included; });
    evidence.diagnostics = forbiddenIn(problem, used);
    if (evidence.diagnostics.empty()) return std::nullopt;
    evidence.obstacle =
        evidence.diagnostics[0].location.file + " uses something that this problem forbids";
    return evidence;
}

Answer withoutForbiddenSpares(const Problem& problem, Answer answer) {
    Strings offenders;
    for (const Diagnostic& use : forbiddenIn(problem, answer))
        offenders.push_back(use.location.file);
    std::erase_if(answer.files, [&](const SourceFile& file) {
        return file.use == Use::IfNeeded && has(offenders, file.path);
    });
    return answer;
}

}  // namespace assay
