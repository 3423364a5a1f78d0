#include <unistd.h>

#include <iostream>

#include "cli/commands.hpp"
#include "report/terminal.hpp"
#include "suite/junit_jars.hpp"
#include "toolchain/compiler.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

void say(bool good, const std::string& subject, const std::string& finding,
         const std::string& remedy) {
    std::cout << "  "
              << paint(good ? "✓" : "✗", good ? Tone::Good : Tone::Bad, colourFor(STDOUT_FILENO))
              << ' ' << padded(subject, 12) << printableLine(finding) << '\n';
    if (!good) std::cout << std::string(16, ' ') << remedy << '\n';
}

bool reportTool(const Sandbox::Setup& setup, const std::string& name, const std::string& remedy) {
    const auto path = findProgram(name);
    const Finished finished =
        path ? runTrusted(setup.jail, "/", {*path, "--version"}) : Finished{1, "", "not installed"};
    say(finished.succeeded(), name, split(finished.output + finished.errors, "\n")[0], remedy);
    return finished.succeeded();
}

std::string remedyFor(Layer layer) {
    if (layer == Layer::Landlock)
        return "needs Linux 5.13 or later, with Landlock among its security modules";
    if (layer == Layer::Uid) return "the last resort, for containers that run as root";
    if (layer == Layer::None)
        return "every layer needs this, so nothing can be graded on this kernel";
    return findProgram("bwrap")
               ? "needs user namespaces: Ubuntu 24.04 and Docker restrict them by default"
               : "sudo apt install bubblewrap";
}

ExitStatus doctor(const Settings& settings) {
    const GraderOptions options = settings.graderOptions();
    const Cache cache(options.cacheFolder, options.cacheLimitMb * mebibyte);
    const Sandbox::Setup setup = sandboxSetup(options, cache);
    std::cout << "Compilers\n";
    std::vector<bool> working;
    for (const ToolkitRow& row : toolkitTable())
        working.push_back(reportTool(setup, row.compiler(options.cxx), row.remedy));
    const bool fast = !Compiler::fastLinker().empty();
    say(fast, "mold", fast ? "links faster" : "not installed",
        "optional, for speed: sudo apt install mold");

    std::cout << "For some assignments\n";
    const bool reads = findProgram("castxml").has_value();
    say(reads, "castxml", reads ? "lets import write checks" : "not installed",
        "to import a solution without tests: sudo apt install castxml");
    std::vector<FrameworkStatus> frameworks = installedFrameworks();
    append(frameworks, junit::installedJars());
    for (const auto& [name, package, isInstalled] : frameworks)
        say(isInstalled, name, isInstalled ? "runs suites" : "not installed",
            "for a suite that does not carry it: sudo apt install " + package);

    std::cout << "Protection\n";
    std::optional<Layer> best;
    for (const Layer layer : {Layer::Bubblewrap, Layer::Landlock, Layer::Uid, Layer::None}) {
        const auto obstacle = Sandbox(setup, layer).probe();
        if (!obstacle && !best) best = layer;
        say(!obstacle, layer == Layer::None ? "seccomp" : nameOf(layer), obstacle.value_or("works"),
            remedyFor(layer));
    }
    if (best == Layer::None) {
        std::cout
            << "\nNothing protects your files: `check` runs, and `grade` needs --sandbox none.\n";
    } else if (best) {
        std::cout << format("\nSubmissions will run under {}.\n", nameOf(*best));
    }
    std::cout << "The cache is " << printableLine(cache.folder().parent_path().string()) << '\n';
    return working[0] && best ? ExitStatus::Done : ExitStatus::GraderFailed;
}

}  // namespace

Command doctorCommand(const Settings& settings) {
    return {"doctor",
            "Show this machine's compilers and the protection it gives",
            "assay doctor",
            {},
            [&settings] { return doctor(settings); }};
}

}  // namespace assay
