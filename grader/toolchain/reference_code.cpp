#include "toolchain/reference_code.hpp"

#include "assignment/template_folder.hpp"
#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {

ReferenceCode::ReferenceCode(const Assignment& assignment, const Machine& machine,
                             const Compiler& compiler)
    : assignment_(assignment), machine_(machine), compiler_(compiler) {
    for (const Problem& problem : assignment.rubric().problems) {
        const Deliverable& asked = problem.deliverables[0];
        flagsByProblem_[problem.id] = definitionsOf(problem);
        for (const std::string& flag : cpp::libraryFlags(problem.compile))
            addOnce(libraries_, flag);
        if (rowOf(asked.language).references == References::ByInclude && !problem.isAllManual())
            addProject(problem);
    }
    addOracles();
}

Strings ReferenceCode::definitionsOf(const Problem& problem) {
    Strings flags = problem.compile.flags;
    std::erase_if(flags, [](const std::string& flag) {
        return !flag.starts_with("-D") && !flag.starts_with("-U") && !flag.starts_with("-I/");
    });
    return flags;
}

// A provided header finds what it includes beside itself first, so the two folders become one.
void ReferenceCode::addProject(const Problem& problem) {
    const Language language = problem.deliverables[0].language;
    const Project project =
        assignment_.projectOf(problem, assignment_.referenceAnswer(problem), Swap::None);
    const bool isBound = fs::exists(assignment_.root() / Assignment::bindingOf(problem, language));
    const fs::path tree = cpp::stageInCache(project, machine_.cache());
    hash_ += tree.filename();
    // The checks are not compiled again when only a solution's source changes.
    Project headers = project;
    std::erase_if(headers.files, [](const ProjectFile& file) { return file.use == Use::Compiled; });
    append(flagsByProblem_[problem.id],
           cpp::includeFlags(project, "harness/checks.cpp",
                             cpp::stageInCache(headers, machine_.cache())));
    for (const ProjectFile& file : project.files) {
        const bool isSolved = file.owner == FileOwner::Student;
        const auto stub = assignment_.given(problem.deliverables[0]).stubs.find(file.path);
        const bool isAsGiven = stub != assignment_.given(problem.deliverables[0]).stubs.end() &&
                               stub->second == file.text;
        if (isBound && isSolved && !isAsGiven && isHeaderFile(file.path))
            solvedHeaders_[baseName(file.path)] = file.text;
        if (file.use == Use::Compiled || !isSolved) addOnce(inProjects_, file.path);
        if (problem.program) continue;  // Its globals may clash, or read input as they start.
        const auto isIt = [&](const Source& source) {
            return source.path.string().ends_with("/" + stagedPath(file));
        };
        if (!isBound || file.use != Use::Compiled || std::ranges::any_of(provided_, isIt) ||
            std::ranges::any_of(solutions_, isIt))
            continue;
        Source source{tree / stagedPath(file),
                      cpp::dialectFlags(compiler_, problem.compile, file.path)};
        append(source.flags, cpp::includeFlags(project, stagedPath(file), tree));
        linkedNames_.merge(externalDefinitionsIn(file.text));
        (isSolved ? solutions_ : provided_).push_back(std::move(source));
    }
}

void ReferenceCode::addOracles() {
    std::set<std::string> wanted;
    for (const fs::path& check : assignment_.checkSources())
        wanted.merge(namesIn(assignment_.textOf(check)));
    const CompileOptions& options = assignment_.rubric().problems.at(0).compile;
    const Language language = languages().front().language;
    for (const std::string& path : pathsIn(assignment_, Assignment::referenceFolder, language)) {
        if (contains(path, "/") || !path.ends_with("." + rowOf(language).sourceEndings[0]) ||
            has(inProjects_, path) || isListed(assignment_.rubric(), path))
            continue;
        const fs::path file = Assignment::referenceFolder / fs::path(path);
        const std::string text = assignment_.textOf(file);
        const auto isLinked = [&](const std::string& name) { return linkedNames_.contains(name); };
        if (definesAnyOf(text, wanted) && !usesTestFramework(text) &&
            std::ranges::none_of(externalDefinitionsIn(text), isLinked))
            solutions_.push_back({file, cpp::dialectFlags(compiler_, options, path)});
    }
}

Strings ReferenceCode::flagsFor(const fs::path& check) const {
    const auto own = flagsByProblem_.find(*std::next(check.begin()));
    if (own != flagsByProblem_.end()) return own->second;
    Strings flags;
    for (const auto& [problem, more] : flagsByProblem_) append(flags, more);
    return flags;
}

std::optional<std::string> ReferenceCode::inlinedInto(const fs::path& object) const {
    static const Pattern row(R"((?m)^(\S+) +(\d+) +(?:0x[0-9a-f]+|0)\b)");
    // A struct's own line stands for the members that the compiler writes.
    static const Pattern logic(R"(\breturn\b|\(.*[;{]|\+\+|--|[-+*/]=)");
    const std::string table = machine_
                                  .runTool({findProgram("readelf").value_or("/usr/bin/readelf"),
                                            "--wide", "--debug-dump=decodedline", object},
                                           "readelf does not work; install binutils")
                                  .output;
    const TemplateFiles::Texts& stubs = assignment_.givenByName().stubs;
    for (const Match& match : row.searchAll(table)) {
        const auto header = solvedHeaders_.find(baseName(match[1]));
        if (header == solvedHeaders_.end()) continue;
        const std::string line = trim(nthLine(header->second, match.number(2) - 1));
        const auto stub = stubs.find(header->first);
        if (logic.search(lexSource(line).code) &&
            (stub == stubs.end() || !contains(stub->second, line)))
            return format("{}:{}", header->first, match[2]);
    }
    return std::nullopt;
}

}  // namespace assay
