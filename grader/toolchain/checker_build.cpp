#include "toolchain/checker_build.hpp"

#include <iostream>

#include "intake/file_names.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/cpp/elf.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr const char* checkHeader = "assay/check.hpp";

std::string listChecks(const Workshop& workshop, const fs::path& program) {
    return workshop.runTool({program, "--list"}, "the checker does not start").output;
}

std::vector<CheckInfo> parseChecks(const std::string& listing) {
    std::vector<CheckInfo> checks;
    for (const std::string& line : linesOf(listing)) {
        const Strings fields = split(line, "\t");
        if (fields.size() == 2) checks.push_back({fields[0], fields[1]});
    }
    return checks;
}

// The sources that define something for another, a line each.
std::string sourcesInUse(const std::vector<fs::path>& sources, const Strings& objects) {
    std::vector<ElfFacts> facts;
    std::set<std::string> needed;
    for (const std::string& object : objects) {
        facts.push_back(readElf(readFile(object)));
        needed.insert(facts.back().undefined.begin(), facts.back().undefined.end());
    }
    std::string lines;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const auto isNeeded = [&](const std::string& symbol) { return needed.contains(symbol); };
        if (std::ranges::any_of(facts[index].defined, isNeeded))
            lines += sources[index].string() + "\n";
    }
    return lines;
}

// A check may open any file under testcases/ that is not code.
std::string dataHash(const Assignment& assignment) {
    std::vector<fs::path> data = assignment.files();
    std::erase_if(data, [](const fs::path& file) {
        return *file.begin() != Assignment::checksFolder || file == Assignment::equivalentMutants ||
               parseSourceName(file.filename().string());
    });
    return hashOfFiles(assignment.root(), data);
}

class CheckerBuilder {
public:
    // g++ is preferred for its precompiled headers, whichever compiler students' code gets.
    explicit CheckerBuilder(const Workshop& workshop)
        : workshop_(workshop),
          compiler_(workshop, findProgram(workshop.cxx) && contains(workshop.cxx, "clang") &&
                                      findProgram("g++")
                                  ? "g++"
                                  : workshop.cxx) {}

    Checker build(const std::vector<fs::path>& sources,
                  const std::vector<Task>& idleTasks = {}) const {
        const std::vector<Compiled> objects = compileAll(sources, idleTasks);
        const fs::path folder = link(sources, objects);
        Checker checker{folder / "checker", parseChecks(readFile(folder / "checks"))};
        checker.sharedHash = dataHash(workshop_.assignment);
        checker.libraryIdentity = identityOf(library());
        const Strings inUse = linesOf(readFile(folder / "in-use"));
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const fs::path& source = sources[index];
            const std::vector<fs::path> files = objects[index].assignmentFiles();
            const auto isInHeader = [&](const CheckInfo& check) {
                return check.file != source && has(files, fs::path(check.file).lexically_normal());
            };
            checker.parts.push_back({source, files, hashOfFiles(workshop_.assignment.root(), files),
                                     objects[index].identity(),
                                     findBy(checker.checks, &CheckInfo::file, source) == nullptr ||
                                         has(inUse, source) ||
                                         std::ranges::any_of(checker.checks, isInHeader)});
        }
        return checker;
    }

private:
    static fs::path library() { return installation::library("libassay-checker.a"); }

    static Strings commonFlags() {
        return {"-std=c++20",
                "-O1",
                "-D_GLIBCXX_ASSERTIONS",
                "-ffunction-sections",
                "-fdata-sections",
                "-I" + installation::library("include").string()};
    }

    static Compiler::Header header() {
        return {format("#include \"{}\"\n", checkHeader), commonFlags(),
                Compiler::Instantiation::Early};
    }

    bool isCheck(const fs::path& source) const {
        return has(workshop_.assignment.checkSources(), source);
    }

    Compiler::Unit unitOf(const fs::path& source) const {
        Strings flags = commonFlags();
        append(flags, {format("-I{}", Assignment::templateFolder),
                       format("-I{}", Assignment::checksFolder),
                       format("-I{}", Assignment::referenceFolder)});
        // A model solution may have a main of its own, like any other.
        append(flags, isCheck(source)
                          ? Strings{"-include", checkHeader}
                          : Strings{"-Dmain=main" + sha256(source.string()).substr(0, 8)});
        return {source, flags};
    }

    std::vector<Compiled> compileAll(const std::vector<fs::path>& sources,
                                     const std::vector<Task>& idleTasks) const {
        std::function<Compiled()> precompile;
        if (!compiler_.isClang()) precompile = [this] { return compiler_.precompile(header()); };
        std::vector<Compiled> objects(sources.size());
        std::vector<Task> checks, others;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const Compiler::Unit unit = unitOf(sources[index]);
            if (auto found = compiler_.findObject(unit)) {
                objects[index] = std::move(*found);
            } else if (isCheck(unit.source)) {
                checks.emplace_back(
                    [&, unit, index] { objects[index] = compiler_.object(unit, precompile); });
            } else {
                others.emplace_back([&, unit, index] { objects[index] = compiler_.object(unit); });
            }
        }
        if (checks.empty() && others.empty()) return objects;
        std::cerr << "Building the checks; this happens only when they change.\n";
        append(others, idleTasks);
        // Checks take longest, so they go first, unless they would only wait for their header.
        const bool waiting = !checks.empty() && precompile && !compiler_.findPrecompiled(header());
        checks.insert(waiting ? checks.begin() + 1 : checks.end(), others.begin(), others.end());
        forEachInParallel(checks.size(), workshop_.jobs,
                          [&](std::size_t index) { checks[index](); });
        return objects;
    }

    fs::path link(const std::vector<fs::path>& sources,
                  const std::vector<Compiled>& objects) const {
        Strings key = {compiler_.identity(), identityOf(library())};
        Strings files;
        for (const Compiled& object : objects) {
            key.push_back(object.identity());
            files.push_back(object.folder / Compiler::objectName);
        }
        return workshop_.cache.obtain("checker", key, [&](const fs::path& folder) {
            Strings command = {compiler_.path(),  "-static",           "-s",
                               "-pthread",        "-Wl,--gc-sections", "-o",
                               folder / "checker"};
            append(command, files);
            command.push_back(library());
            workshop_.runTool(command, "the checks do not link");
            writeFile(folder / "checks", listChecks(workshop_, folder / "checker"));
            writeFile(folder / "in-use", sourcesInUse(sources, files));
        });
    }

    const Workshop& workshop_;
    Compiler compiler_;
};

std::string hashOfParts(const Checker& checker, const Strings& checkNames,
                        std::string CheckerPart::*field) {
    Hasher hasher;
    hasher.add(checker.sharedHash);
    for (const CheckerPart& part : checker.parts) {
        const auto isWantedHere = [&](const CheckInfo& check) {
            return check.file == part.source.native() && has(checkNames, check.name);
        };
        if (part.isShared || std::ranges::any_of(checker.checks, isWantedHere))
            hasher.add(part.*field);
    }
    return hasher.hex();
}

}  // namespace

Strings Checker::names() const {
    Strings all;
    for (const CheckInfo& check : checks) all.push_back(check.name);
    return all;
}

std::string Checker::hashFor(const Strings& checkNames) const {
    return hashOfParts(*this, checkNames, &CheckerPart::filesHash);
}

std::string Checker::identityFor(const Strings& checkNames) const {
    return hashOfParts(*this, checkNames, &CheckerPart::identity) + libraryIdentity;
}

Checker buildChecker(const Workshop& workshop, const std::vector<Task>& idleTasks) {
    const Assignment& assignment = workshop.assignment;
    if (assignment.isPrepared()) {
        const fs::path program = assignment.root() / Assignment::preparedFolder / "checker";
        return {program, parseChecks(listChecks(workshop, program)), {}, identityOf(program)};
    }
    std::vector<fs::path> sources = assignment.checkSources();
    append(sources, assignment.providedSources());
    append(sources, assignment.referenceSources());
    return CheckerBuilder(workshop).build(sources, idleTasks);
}

Checker buildCheckerWithOnly(const Workshop& workshop, const Checker& full, const Strings& kept) {
    std::vector<fs::path> sources = workshop.assignment.checkSources();
    append(sources, workshop.assignment.providedSources());
    for (const CheckInfo& check : full.checks) {
        if (has(kept, check.name)) continue;
        std::erase(sources, check.file);
        for (const CheckInfo& other : full.checks) {
            if (other.file != check.file || !has(kept, other.name)) continue;
            throw InputError(format(
                "{}: {} is visible, but {} in the same file is not; move one to a file of its own",
                check.file, other.name, check.name));
        }
    }
    try {
        return CheckerBuilder(workshop).build(sources);
    } catch (const GraderError& error) {
        const Match missing = Pattern("undefined reference to [`']([^\n]*)'").search(error.what());
        if (!missing) throw;
        throw InputError(
            format("a visible check uses the reference, or a hidden check's code: {}; "
                   "give it an oracle of its own, or hide its criterion",
                   missing[1]));
    }
}

}  // namespace assay
