#include "toolchain/machine.hpp"

#include "toolchain/installation.hpp"
#include "toolchain/toolkits.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/unicode.hpp"

namespace assay {

Sandbox::Setup sandboxSetup(const GraderOptions& options, const Cache& cache,
                            const std::vector<fs::path>& commandTools) {
    Sandbox::Setup setup{installation::jail(), cache.workFolder(), {}, commandTools};
    for (const ToolkitRow& row : toolkitTable()) {
        if (const auto tool = findProgram(row.compiler(options.cxx))) setup.tools.push_back(*tool);
    }
    return setup;
}

Machine::Machine(const GraderOptions& options, const Limits& limits, fs::path home,
                 const std::vector<fs::path>& commandTools)
    : options_(options),
      limits_(limits),
      home_(std::move(home)),
      cache_(options.cacheFolder, options.cacheLimitMb * mebibyte),
      sandbox_(Sandbox::choose(sandboxSetup(options, cache_, commandTools), options.layer)) {}

std::string Machine::identity() const {
    Strings shortcuts;
    for (const Shortcut shortcut : options_.shortcuts) shortcuts.push_back(nameOf(shortcut));
    return format("{} {} {} {} {} {}", identityOf(installation::program()),
                  identityOf(installation::jail()), memoryCapMb(), json::write(limits_),
                  nameOf(sandbox_.layer()), join(shortcuts, ","));
}

Finished Machine::runTool(const Strings& command, const std::string& what,
                          const fs::path& folder) const {
    Finished finished = runTrusted(installation::jail(), folder.empty() ? home_ : folder, command);
    if (!finished.succeeded()) {
        throw GraderError(what + ":\n" +
                          shorten(printable(trim(finished.errors + finished.output)), 3000));
    }
    return finished;
}

Finished Machine::runConfined(const Workspace& workspace, Policy policy, int timeFactor) const {
    const auto seconds = static_cast<double>(limits_.compileSeconds * timeFactor);
    policy.cpuSeconds =
        2 * timeFactor * limits_.compileSeconds + 1;  // only if the watch itself is gone
    policy.fileBytes = 128 * mebibyte;
    return run(
        sandbox_.command(workspace, policy), {},
        WatchLimits{
            seconds, seconds, std::min(limits_.compileMemoryMb, memoryCapMb()) * mebibyte, {}});
}

Finished Machine::runNativeTool(const Workspace& workspace, Strings command, int timeFactor) const {
    Policy policy;
    policy.role = Role::Compiler;
    policy.command = std::move(command);
    // Generous, as address space is not memory; the watch holds the real limit.
    policy.addressBytes = 4 * limits_.compileMemoryMb * mebibyte;
    return runConfined(workspace, policy, timeFactor);
}

}  // namespace assay
