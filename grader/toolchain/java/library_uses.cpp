#include "toolchain/java/library_uses.hpp"

#include "assignment/programs.hpp"
#include "intake/file_names.hpp"
#include "source/forbidden.hpp"
#include "source/lexer.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/java/support.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::java {
namespace {

// What javac writes for boxing, for-each, switch, concatenation and try with resources.
constexpr const char* impliedByJavac =
    "valueOf intValue longValue doubleValue charValue booleanValue Integer Long Double Character "
    "Boolean iterator hasNext next Iterator hashCode equals ordinal clone StringBuilder append "
    "toString requireNonNull Objects close";

// An adapter finds methods by names that it has in strings.
Strings entryNames(const Project& project) {
    static const Pattern word(R"(\w+)");
    Strings names;
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Harness) continue;
        for (const Match& match : word.searchAll(file.text)) addOnce(names, match[0]);
    }
    return names;
}

}  // namespace

void addForbiddenUses(const Machine& machine, const Jdk& jdk, const Problem& problem,
                      const Project& project, const Workspace& workspace, Evidence& evidence) {
    LibraryUses seen;
    for (const std::string& name : split(impliedByJavac, " ")) seen.implied.insert(name);
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Student) seen.words.merge(namesIn(file.text));
    }
    const auto isSpelt = [&](const std::string& ban) {
        return seen.words.contains(lastWordOf(ban));
    };
    const auto& [headers, functions] = problem.forbidden;
    if (std::ranges::none_of(headers, isSpelt) && std::ranges::none_of(functions, isSpelt)) return;

    const Strings entries = entryNames(project);
    const ProjectFile* program = mainFileOf(problem, project);
    const bool allCounts = entries.empty() && program == nullptr;
    workspace.write(
        "support/entries",
        join(allCounts ? Strings(seen.words.begin(), seen.words.end()) : entries, "\n"));
    Policy policy;
    policy.role = Role::Compiler;
    policy.command =
        jdk.java({"-Xmx128m", "-cp", JavaSupport::jar, "assay.Uses", "classes", "support/entries"});
    if (program != nullptr)
        policy.command.insert(policy.command.begin() + 1,
                              "-Dassay.main=" + fs::path(program->path).stem().string());
    const Finished listed = machine.runConfined(workspace, policy);
    if (!listed.succeeded())
        evidence.flags.push_back({DoubtKind::UncheckedForForbidden, {nameOfAnswer(project)}});
    for (const std::string& line : linesOf(listed.output)) {
        const Strings fields = split(line, "\t");
        const auto file = std::ranges::find_if(project.files, [&](const ProjectFile& one) {
            return fields.size() == 4 && one.owner == FileOwner::Student &&
                   baseName(one.path) == fields[2];
        });
        if (file == project.files.end()) continue;
        const auto kind = fields[0] == "class"    ? LibraryUse::Kind::Class
                          : fields[0] == "method" ? LibraryUse::Kind::Method
                                                  : LibraryUse::Kind::Function;
        seen.uses.push_back(
            {kind, fields[1], {file->path, static_cast<int>(parseInteger(fields[3]).value_or(0))}});
    }
    evidence.forbidden = findForbidden(seen, project, headers, functions);
}

}  // namespace assay::java
