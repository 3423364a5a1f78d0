#include "course/attention.hpp"

#include "course/given_marks.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

Strings openFlags(const Result& result, const Marks& marks) {
    Strings flags = result.allFlags();
    if (result.standing == Standing::Missing) flags.emplace_back(handedInNothing);
    const Strings seen = marks.seenFor(result.student.key);
    std::erase_if(flags, [&](const std::string& flag) {
        return has(seen, flag) && !has(result.withheld, flag);
    });
    return flags;
}

Strings reasonsToLook(const Result& result, const Marks& marks) {
    Strings reasons = openFlags(result, marks);
    std::erase_if(reasons, [](const std::string& flag) { return flag.ends_with(awaitsMarking); });
    for (const std::string& error : result.errors())
        reasons.push_back("the grader failed: " + shorten(error, 300));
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
