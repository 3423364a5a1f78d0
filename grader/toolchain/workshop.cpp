#include "toolchain/workshop.hpp"

#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/unicode.hpp"

namespace assay {

Finished Workshop::runTool(const Strings& command, const std::string& what,
                           const fs::path& folder) const {
    Finished finished =
        runTrusted(installation::jail(), folder.empty() ? assignment.root() : folder, command);
    if (!finished.succeeded()) {
        throw GraderError(what + ":\n" +
                          shorten(printable(trim(finished.errors + finished.output)), 3000));
    }
    return finished;
}

Finished Workshop::runConfined(const Workspace& workspace, Policy policy) const {
    const auto seconds = static_cast<double>(limits.compileSeconds);
    policy.cpuSeconds = 2 * limits.compileSeconds + 1;  // only if the watch itself is gone
    policy.fileBytes = 128 * mebibyte;
    return run(sandbox.command(workspace, policy), {},
               WatchLimits{
                   seconds, seconds, std::min(limits.compileMemoryMb, memoryCapMb) * mebibyte, {}});
}

Finished Workshop::runNativeTool(const Workspace& workspace, Strings command) const {
    Policy policy;
    policy.role = Role::Compiler;
    policy.command = std::move(command);
    // Generous, as address space is not memory; the watch holds the real limit.
    policy.addressBytes = 4 * limits.compileMemoryMb * mebibyte;
    return runConfined(workspace, policy);
}

}  // namespace assay
