#include "toolchain/checker_build.hpp"

#include <iostream>

#include "intake/file_names.hpp"
#include "toolchain/bindings.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/cpp/elf.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/reference_code.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr const char* checkHeader = "assay/check.hpp";

std::string listChecks(const Machine& machine, const fs::path& program) {
    return machine.runTool({program, "--list"}, "the checker does not start").output;
}

Checker parseListing(const fs::path& program, const std::string& listing) {
    Checker checker{program};
    for (const std::string& line : linesOf(listing)) {
        const Strings fields = split(line, "\t");
        if (fields.size() == 2) checker.checks.push_back({fields[0], fields[1]});
        if (fields.size() == 3) checker.entries.push_back({fields[1], fields[2]});
    }
    return checker;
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

[[noreturn]] void refuseUseOfReference(const std::string& what) {
    throw InputError(
        format("a visible check uses the reference, or a hidden check's code: {}; "
               "give it an oracle of its own, or hide its criterion",
               what));
}

class CheckerBuilder {
public:
    // g++ is preferred for its precompiled headers, whichever compiler students' code gets.
    CheckerBuilder(const Assignment& assignment, const Machine& machine)
        : assignment_(assignment),
          machine_(machine),
          compiler_(
              assignment, machine,
              findProgram(machine.cxx()) && contains(machine.cxx(), "clang") && findProgram("g++")
                  ? "g++"
                  : machine.cxx()),
          code_(assignment, machine, compiler_) {}

    enum class Reference { Linked, LeftOut };

    Checker build(std::vector<fs::path> sources, Reference reference,
                  const std::vector<Task>& idleTasks = {}) const {
        if (sources.empty()) return {};
        const std::size_t checkCount = sources.size();
        for (const auto& source : code_.provided()) sources.push_back(source.path);
        for (const auto& source : code_.solutions()) {
            if (reference == Reference::Linked) sources.push_back(source.path);
        }
        const std::vector<Compiled> objects = compileAll(sources, idleTasks);
        for (std::size_t index = 0; reference == Reference::LeftOut && index < checkCount; ++index)
            refuseCodeFromHeaders(sources[index]);
        const fs::path folder = link(sources, objects);
        Checker checker = parseListing(folder / "checker", readFile(folder / "checks"));
        checker.sharedHash = dataHash(assignment_) + code_.hash();
        checker.libraryIdentity = identityOf(library());
        const Strings inUse = linesOf(readFile(folder / "in-use"));
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const fs::path& source = sources[index];
            const std::vector<fs::path> files = objects[index].assignmentFiles();
            const auto isInHeader = [&](const CheckInfo& check) {
                return check.file != source && has(files, fs::path(check.file).lexically_normal());
            };
            checker.parts.push_back(
                {source, files, hashOfFiles(assignment_.root(), files), objects[index].identity(),
                 findBy(checker.checks, &CheckInfo::file, source) == nullptr ||
                     has(inUse, source) || std::ranges::any_of(checker.checks, isInHeader)});
        }
        return checker;
    }

private:
    static fs::path library() { return installation::library("libassay-checker.a"); }

    static Strings commonFlags() {
        return {"-O1", "-D_GLIBCXX_ASSERTIONS", "-ffunction-sections", "-fdata-sections",
                "-I" + installation::library("include").string()};
    }

    static Strings checkFlags() { return {"-std=c++20"}; }

    static Compiler::Header header() {
        Strings flags = commonFlags();
        append(flags, checkFlags());
        return {format("#include \"{}\"\n", checkHeader), flags, Compiler::Instantiation::Early};
    }

    // The linker cannot tell of inline code, but the line table of an unoptimised build can.
    void refuseCodeFromHeaders(const fs::path& check) const {
        if (!code_.hasSolvedHeaders()) return;
        Compiler::Unit unit = unitOf(check);
        append(unit.flags, {"-O0", "-g1"});
        if (const auto line =
                code_.inlinedInto(compiler_.object(unit).folder / Compiler::objectName))
            refuseUseOfReference(*line);
    }

    bool isCheck(const fs::path& source) const { return has(assignment_.checkSources(), source); }

    Compiler::Unit unitOf(const fs::path& source) const {
        Strings flags = commonFlags();
        if (isCheck(source)) {
            append(flags, checkFlags());
            append(flags, code_.flagsFor(source));
            const fs::path binding = fs::path(Assignment::checksFolder) /
                                     *std::next(source.begin()) / languages().front().binding;
            for (const std::string& macro : macrosForBinding(
                     has(assignment_.files(), binding) ? assignment_.textOf(binding) : ""))
                flags.push_back("-D" + macro);
        }
        for (const auto* sources : {&code_.provided(), &code_.solutions()}) {
            if (const auto* known = findBy(*sources, &ReferenceCode::Source::path, source))
                append(flags, known->flags);
        }
        append(flags, {format("-I{}", Assignment::templateFolder),
                       format("-I{}", Assignment::checksFolder),
                       format("-I{}", Assignment::referenceFolder)});
        const std::string name =
            replaceAll(source.string(), machine_.cache().folder().string(), "");
        // A model solution may have a main of its own, like any other.
        append(flags, isCheck(source) ? Strings{"-include", checkHeader}
                                      : Strings{"-Dmain=main" + sha256(name).substr(0, 8)});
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
        forEachInParallel(checks.size(), machine_.jobs(),
                          [&](std::size_t index) { checks[index](); });
        return objects;
    }

    void runLinker(const Strings& command) const {
        Strings quick = command;
        if (machine_.takes(Shortcut::FastLinker)) append(quick, Compiler::fastLinker());
        try {
            machine_.runTool(quick, "the checks do not link");
        } catch (const GraderError&) {
            if (quick == command) throw;
            machine_.runTool(command, "the checks do not link");  // Its errors are the ones shown.
        }
    }

    fs::path link(const std::vector<fs::path>& sources,
                  const std::vector<Compiled>& objects) const {
        Strings key = {compiler_.identity(), identityOf(library())};
        append(key, code_.libraries());
        Strings files;
        for (const Compiled& object : objects) {
            key.push_back(object.identity());
            files.push_back(object.folder / Compiler::objectName);
        }
        return machine_.cache().obtain("checker", key, [&](const fs::path& folder) {
            Strings command = {compiler_.path(),  "-static",           "-s",
                               "-pthread",        "-Wl,--gc-sections", "-o",
                               folder / "checker"};
            append(command, files);
            command.push_back(library());
            append(command, code_.libraries());
            runLinker(command);
            writeFile(folder / "checks", listChecks(machine_, folder / "checker"));
            writeFile(folder / "in-use", sourcesInUse(sources, files));
        });
    }

    const Assignment& assignment_;
    const Machine& machine_;
    Compiler compiler_;
    ReferenceCode code_;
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

Checker buildChecker(const Assignment& assignment, const Machine& machine,
                     const std::vector<Task>& idleTasks) {
    if (assignment.isPrepared()) {
        const fs::path program = assignment.root() / Assignment::preparedFolder / "checker";
        if (!fs::exists(program)) return {};
        Checker checker = parseListing(program, listChecks(machine, program));
        checker.sharedHash = identityOf(program);
        return checker;
    }
    if (assignment.checkSources().empty()) return {};
    return CheckerBuilder(assignment, machine)
        .build(assignment.checkSources(), CheckerBuilder::Reference::Linked, idleTasks);
}

Checker buildCheckerWithOnly(const Assignment& assignment, const Machine& machine,
                             const Checker& full, const Strings& kept) {
    std::vector<fs::path> sources = assignment.checkSources();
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
        return CheckerBuilder(assignment, machine)
            .build(sources, CheckerBuilder::Reference::LeftOut);
    } catch (const GraderError& error) {
        const Match missing = Pattern("undefined reference to [`']([^\n]*)'").search(error.what());
        if (!missing) throw;
        refuseUseOfReference(missing[1]);
    }
}

}  // namespace assay
