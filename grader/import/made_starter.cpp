#include "import/made_starter.hpp"

#include <algorithm>

#include "import/build_lines.hpp"
#include "import/course_layout.hpp"
#include "import/file_roles.hpp"
#include "import/observer.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay::importing {

std::optional<CourseFolder> withMadeStarter(const CourseFolder& course,
                                            const GraderOptions& options) {
    static const Pattern rule(R"((?m)^((?:skel|skeleton|starter|stub|handout)s?)\s*:(?:[^=]|$))");
    if ((course.starter && !course.starterHasGaps) || solutionFolderIn(course.solution).empty())
        return std::nullopt;
    for (const auto& [path, text] : course.solution) {
        const Match target = isMakefile(path) && !contains(path, "/") ? rule.search(text) : Match();
        if (!target) continue;
        const std::string line = CourseBuild().line(target[1]);
        Observation seen = Observer(options, fs::absolute(course.path)).run(course.solution, line);
        if (!seen.result.succeeded()) continue;
        std::erase_if(seen.made, [](const auto& file) { return isBuiltProgram(file.second); });
        CourseFolder made{.path = course.path,
                          .solution = course.solution,
                          .flags = course.flags,
                          .withheld = course.withheld};
        made.solution.merge(seen.made);
        separateSolution(made);
        const auto isStub = [&](const auto& file) {
            return isCode(file.first) && made.solution.at(file.first) != file.second;
        };
        if (!made.starter || std::ranges::none_of(*made.starter, isStub)) continue;
        made.notes.push_back(format("Took as the starter what `{}` makes.", line));
        return made;
    }
    return std::nullopt;
}

}  // namespace assay::importing
