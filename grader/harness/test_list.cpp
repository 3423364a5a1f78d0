#include "harness/test_list.hpp"

#include "suite/test_run.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

fs::path preparedTestList(const Problem& problem) {
    return fs::path(Assignment::preparedFolder) / (problem.id + ".tests");
}

std::vector<suite::Test> listTestsOfReference(const HarnessParts& parts, const Problem& problem,
                                              const Project& project, const fs::path& data) {
    Strings key = {parts.machine.identity(), parts.toolkits.of(project).prepare(problem, project),
                   data, project.framework->hash};
    append(key, problem.compile.flags);
    for (const auto& [which, standard] : problem.compile.standards) key.push_back(standard);
    for (const ProjectFile& file : project.files) append(key, {file.path, file.text});
    if (const auto known = parts.machine.cache().readNote("tests", key))
        return suite::decoded<std::vector<suite::Test>>(*known);

    const BuiltProgram program = parts.build(problem, project, Subject::Reference);
    if (const Evidence evidence = program.evidence(); !program.canRun()) {
        throw GraderError(
            "with the reference, " + evidence.obstacle +
            (evidence.diagnostics.empty() ? "" : ": " + evidence.diagnostics[0].message));
    }
    const CheckerJob job = program.runnable(
        {.limits = parts.machine.limits(), .data = data, .subject = Subject::Reference});
    const auto listed = TestRun(job, project).list();
    if (const auto* failure = std::get_if<Failure>(&listed))
        throw GraderError(
            format("with the reference, the suite of {} {}", problem.id, failure->message));
    const auto& tests = std::get<std::vector<suite::Test>>(listed);
    parts.machine.cache().writeNote("tests", key, suite::encoded(tests));
    return tests;
}

}  // namespace assay
