#include "course/attention.hpp"

#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

Doubts openFlags(const Result& result, const Marks& marks) {
    Doubts flags = result.allFlags();
    if (result.standing == Standing::Missing) flags.push_back({DoubtKind::HandedInNothing});
    const Doubts seen = marks.seenFor(result.student.key);
    std::erase_if(
        flags, [&](const Doubt& flag) { return has(seen, flag) && !has(result.withheld, flag); });
    return flags;
}

Doubts reasonsToLook(const Result& result, const Marks& marks) {
    Doubts reasons = openFlags(result, marks);
    std::erase_if(reasons, [](const Doubt& flag) { return flag.kind == DoubtKind::AwaitsMarking; });
    for (const std::string& error : result.errors())
        reasons.push_back({DoubtKind::GraderFailed, {shorten(error, 300)}});
    return reasons;
}

Strings unmarkedCriteria(const Result& result) {
    Strings ids;
    for (const ProblemResult& problem : result.problems) {
        for (const CriterionResult& criterion : problem.criteria) {
            if (criterion.status == Status::Manual && result.standing != Standing::Excused)
                ids.push_back(criterion.id);
        }
    }
    return ids;
}

}  // namespace assay
