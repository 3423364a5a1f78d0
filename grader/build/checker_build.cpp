#include "build/checker_build.hpp"

#include <iostream>

#include "build/compiler.hpp"
#include "build/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr const char* checkHeader = "#include \"assay/check.hpp\"\n";

std::string headersHash(const Assignment& assignment) {
    std::vector<fs::path> headers = assignment.checkHeaders();
    append(headers, assignment.providedHeaders());
    append(headers, assignment.referenceHeaders());
    return hashOfFiles(assignment.root(), headers);
}

class CheckerBuilder {
public:
    // g++ is preferred for its precompiled headers, whichever compiler students' code gets.
    explicit CheckerBuilder(const Workshop& workshop)
        : workshop_(workshop),
          compiler_(workshop, findProgram(workshop.cxx) && contains(workshop.cxx, "clang") &&
                                      findProgram("g++")
                                  ? "g++"
                                  : workshop.cxx),
          sdkHash_(hashOfFolder(installation::library("include"))),
          headersHash_(headersHash(workshop.assignment) + sdkHash_) {}

    fs::path link(const std::vector<fs::path>& sources,
                  const std::vector<Chore>& meanwhile = {}) const {
        const fs::path library = installation::library("libassay-checker.a");
        const fs::path& root = workshop_.assignment.root();
        const Strings key = {compiler_.identity(), identityOf(library), headersHash_,
                             hashOfFiles(root, sources)};
        return workshop_.cache.obtain("checker", key, [&](const fs::path& folder) {
            std::cerr << "Building the checks; this happens only when they change.\n";
            Strings objects(sources.size());
            std::vector<Chore> checks, others;
            for (std::size_t index = 0; index < sources.size(); ++index) {
                (isCheck(sources[index]) ? checks : others).emplace_back([&, index] {
                    objects[index] = compile(sources[index]);
                });
            }
            append(others, meanwhile);
            // Checks take longest, so they go first, unless they would only wait for their header.
            const bool ready =
                compiler_.findPrecompiled(checkHeader, commonFlags(), sdkHash_).has_value();
            std::vector<Chore> chores = {[&] { headerFlags(); }};
            append(chores, ready ? checks : others);
            append(chores, ready ? others : checks);
            forEachInParallel(chores.size(), workshop_.jobs,
                              [&](std::size_t index) { chores[index](); });
            Strings command = {compiler_.path(),  "-static",           "-s",
                               "-pthread",        "-Wl,--gc-sections", "-o",
                               folder / "checker"};
            append(command, objects);
            command.push_back(library);
            workshop_.runTool(command, "the checks do not link");
            writeFile(folder / "checks", listChecks(workshop_, folder / "checker"));
        });
    }

    static std::string listChecks(const Workshop& workshop, const fs::path& program) {
        return workshop.runTool({program, "--list"}, "the checker does not start").output;
    }

private:
    bool isCheck(const fs::path& source) const {
        return has(workshop_.assignment.checkSources(), source);
    }

    static Strings commonFlags() {
        return {"-std=c++20",
                "-O1",
                "-D_GLIBCXX_ASSERTIONS",
                "-ffunction-sections",
                "-fdata-sections",
                "-I" + installation::library("include").string()};
    }

    Strings headerFlags() const {
        if (compiler_.isClang()) return {};
        return {"-include", compiler_.precompile(checkHeader, commonFlags(), sdkHash_) /
                                Compiler::precompiledName};
    }

    fs::path compile(const fs::path& source) const {
        Strings flags = commonFlags();
        if (isCheck(source)) append(flags, headerFlags());
        append(flags, {format("-I{}", Assignment::templateFolder),
                       format("-I{}", Assignment::checksFolder),
                       format("-I{}", Assignment::referenceFolder)});
        // A model solution may have a main of its own, like any other.
        if (!isCheck(source)) flags.push_back("-Dmain=main" + sha256(source.string()).substr(0, 8));
        return compiler_.object(source, flags,
                                headersHash_ + hashOfFiles(workshop_.assignment.root(), {source}));
    }

    const Workshop& workshop_;
    Compiler compiler_;
    std::string sdkHash_;
    std::string headersHash_;
};

std::vector<CheckInfo> parseChecks(const std::string& listing) {
    std::vector<CheckInfo> checks;
    for (const std::string& line : linesOf(listing)) {
        const Strings fields = split(line, "\t");
        if (fields.size() == 2) checks.push_back({fields[0], fields[1]});
    }
    return checks;
}

}  // namespace

Strings Checker::names() const {
    Strings all;
    for (const CheckInfo& check : checks) all.push_back(check.name);
    return all;
}

std::string Checker::hashFor(const Strings& checkNames) const {
    Hasher hasher;
    hasher.add(sharedHash);
    for (const CheckInfo& check : checks) {
        const auto file = fileHashes.find(check.file);
        if (has(checkNames, check.name) && file != fileHashes.end()) hasher.add(file->second);
    }
    return hasher.hex();
}

Checker buildChecker(const Workshop& workshop, const std::vector<Chore>& meanwhile) {
    const Assignment& assignment = workshop.assignment;
    Checker checker;
    if (assignment.isPrepared()) {
        checker.program = assignment.root() / Assignment::preparedFolder / "checker";
        checker.checks = parseChecks(CheckerBuilder::listChecks(workshop, checker.program));
        checker.sharedHash = identityOf(checker.program);
        return checker;
    }
    std::vector<fs::path> sources = assignment.checkSources();
    append(sources, assignment.providedSources());
    append(sources, assignment.referenceSources());
    const fs::path folder = CheckerBuilder(workshop).link(sources, meanwhile);
    checker.program = folder / "checker";
    checker.libraryIdentity = identityOf(installation::library("libassay-checker.a"));
    checker.checks = parseChecks(readFile(folder / "checks"));
    for (const CheckInfo& check : checker.checks) {
        if (std::erase(sources, check.file) > 0)
            checker.fileHashes[check.file] = hashOfFiles(assignment.root(), {check.file});
    }
    checker.sharedHash = headersHash(assignment) + hashOfFiles(assignment.root(), sources);
    return checker;
}

fs::path buildCheckerWithOnly(const Workshop& workshop, const Checker& full, const Strings& kept) {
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
        return CheckerBuilder(workshop).link(sources) / "checker";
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
