#include "toolchain/cpp/support.hpp"

#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/runner_policy.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

CppSupport::CppSupport(const Workshop& workshop, const Compiler& compiler)
    : workshop_(workshop),
      compiler_(compiler),
      runnerFolder_(installation::library("runner/cpp")),
      include_("-I" + installation::library("include").string()),
      runnerHash_(hashOfFolder(runnerFolder_) + hashOfFolder(installation::library("include"))) {}

const CppSupport::Files& CppSupport::filesFor(const Problem& problem) {
    return byProblem_.get(problem.id, [&] { return buildSupport(problem); });
}

fs::path CppSupport::buildRunner() const {
    const auto make = [&](const fs::path& folder) {
        std::string unit;
        for (const std::string& part : cpp::runnerSources())
            unit += format("#include \"{}.cpp\"\n", part);
        writeFile(folder / "all.cpp", unit);
        // Not position-independent: older sanitizers crash at random under a wide address
        // layout.
        workshop_.runTool(
            {compiler_.path(), "-std=c++20", "-O2", "-w", "-pipe", "-fno-pie", "-fno-builtin",
             "-U_FORTIFY_SOURCE", include_, "-I" + runnerFolder_.string(), "-c", folder / "all.cpp",
             "-o", folder / "all.o"},
            "the runner does not compile; it needs g++ 11, clang 14 or later");
        workshop_.runTool(
            {compiler_.path(), "-no-pie", "-rdynamic", "-fsanitize=address,undefined",
             folder / "all.o", "-Wl,--no-as-needed", "-lm", "-ldl", "-o", folder / "runner"},
            "the runner does not link; are the compiler's sanitizer libraries installed?");
    };
    return workshop_.cache.obtain("runner", {compiler_.identity(), runnerHash_}, make) / "runner";
}

Compiled CppSupport::supportObject(const fs::path& source, const Strings& flags) const {
    Compiler::Unit unit{source, flags};
    append(unit.flags, cpp::supportFlags());
    if (workshop_.shortcuts == Shortcuts::Taken) {
        append(unit.flags, cpp::inliningFlags(compiler_, inlineSteps()));
        unit.otherInputs = {inlineSteps()};
    }
    return compiler_.object(unit);
}

CppSupport::Files CppSupport::buildSupport(const Problem& problem) const {
    std::vector<std::function<Compiled()>> pieces = {[&] {
        return compiler_.object({runnerFolder_ / "hooks.cpp", {"-fPIC", "-O2"}});
    }};
    for (const fs::path& source : workshop_.assignment.providedSources())
        pieces.emplace_back([&, source] { return supportObject(source, {}); });
    pieces.emplace_back([&] {
        return supportObject(
            workshop_.assignment.bindingOf(problem, Language::Cpp),
            {"-DASSAY_RUNNER", include_, format("-I{}", Assignment::templateFolder),
             format("-I{}", Assignment::checksFolder)});
    });
    Files files{{}, std::vector<Compiled>(pieces.size())};
    forEachInParallel(pieces.size() + 1, workshop_.jobs, [&](std::size_t task) {
        if (task == 0) {
            files.runner = buildRunner();
        } else {
            files.objects[task - 1] = pieces[task - 1]();
        }
    });
    return files;
}

}  // namespace assay
