#include "harness/required_reference.hpp"

#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {

Answer requiredReferenceOf(const Assignment& assignment, const Problem& problem) {
    Answer reference = assignment.referenceAnswer(problem);
    if (reference.files.empty()) {
        refuseLine(assignment.rubric().path, problem.deliverables[0].position,
                   format("{}/{} is missing; write it, or correct this",
                          Assignment::referenceFolder, problem.deliverables[0].files[0]));
    }
    return reference;
}

}  // namespace assay
