#include "toolchain/shell/shell.hpp"

#include "calls/command_run.hpp"
#include "calls/program_call.hpp"

namespace assay::shell {

Policy runnerPolicy(const Limits& limits, const std::string& program) {
    // A shell, make, a compiler's parts and a pipeline need some, whatever the answer does.
    constexpr std::int64_t forTools = 32;
    Policy policy;
    policy.role = Role::Shell;
    policy.directory = "scratch";
    policy.command = {program};
    policy.processes = forTools + (limits.allowsProcesses() ? limits.processes : 0);
    // LeakSanitizer would have to trace the program, and Valgrind's debugger to make a FIFO.
    policy.environment = {"USER=student", "LOGNAME=student", "TERM=dumb", "TZ=UTC",
                          "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1",
                          "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0",
                          "VALGRIND_OPTS=--vgdb=no",
                          // These tools give up on settings that are there but cannot be read.
                          "GIT_CONFIG_NOSYSTEM=1", "OPENSSL_CONF=/dev/null"};
    policy.stackBytes = limits.stackMb * mebibyte;
    policy.fileBytes = 128 * mebibyte;
    return policy;
}

CommandResult run(Caller& caller, const std::string& line) {
    CommandResult result{caller.call(commandRequest(line))};
    const auto output =
        decodeRunOutput(result.reply.value).value_or(program_run::Output{.status = 1});
    result.status = output.status;
    result.errors = output.err;
    result.output = result.reply.folder.empty()
                        ? output.out
                        : replaceAll(output.out, result.reply.folder + "/", "");
    return result;
}

CommandResult runBuild(const Machine& machine, const Workspace& workspace, const fs::path& folder,
                       const std::vector<InputFile>& files, const std::string& line,
                       const std::function<void()>& whenReady) {
    CheckerJob job;
    job.limits = machine.limits();
    job.limits.cpuSeconds = job.limits.waitSeconds = job.limits.compileSeconds;
    job.residentMb = std::min(job.limits.compileMemoryMb, machine.memoryCapMb());
    job.runner = machine.sandbox().command(workspace, runnerPolicy(job.limits, ""));
    job.scratch = workspace.scratch();
    job.data = folder;
    job.runsCommands = true;
    RunnerLink link(job);
    Caller caller(link);
    caller.restoreFiles();
    // These are newer than the rest, so that make trusts nothing that was built without them.
    for (const InputFile& file : files) caller.putFile(file, protocol::Isolation::Alone);
    if (whenReady) whenReady();
    return run(caller, line);
}

CommandResult runInFolder(const Machine& machine, const fs::path& folder, const std::string& line,
                          const fs::path& keepIn) {
    const auto workspace = machine.sandbox().newWorkspace();
    CommandResult result = runBuild(machine, *workspace, folder, {}, line);
    if (!keepIn.empty()) copyBuiltTree(workspace->scratch(), keepIn);
    return result;
}

void copyBuiltTree(const fs::path& from, const fs::path& to) {
    fs::create_directories(to);
    for (const auto& entry : fs::directory_iterator(from)) {
        const fs::path name = entry.path().filename();
        if (name == protocol::temporaryFolder) continue;
        if (fs::is_directory(entry.symlink_status())) copyBuiltTree(entry, to / name);
        if (fs::is_regular_file(entry.symlink_status())) copyFile(entry, to / name);
    }
}

}  // namespace assay::shell
