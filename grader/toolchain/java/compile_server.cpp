#include "toolchain/java/compile_server.hpp"

#include <future>
#include <thread>

#include "toolchain/diagnostics.hpp"
#include "util/conversation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

class CompileServer::Running {
public:
    explicit Running(const CompileServer& server) : home(server.machine_.sandbox().newWorkspace()) {
        server.support_.copyIn(JavaSupport::jar, *home);
        server.support_.copyIn(JavaSupport::compilerArchive, *home);
        Policy policy;
        policy.role = Role::Compiler;
        policy.fileBytes = mebibyte;
        policy.command = server.jdk_.java(
            {format("-Xmx{}m", server.machine_.limits().compileMemoryMb / 8), "-Xss1m",
             format("-XX:SharedArchiveFile={}", JavaSupport::compilerArchive), "-cp",
             JavaSupport::jar, "assay.CompileServer"});
        // A sandbox ends with the thread that started it, so it gets a thread of its own.
        std::packaged_task<void()> start([&] {
            conversation.emplace(server.machine_.sandbox().command(*home, policy), 4 * mebibyte);
        });
        std::future<void> started = start.get_future();
        keeper_ = std::jthread([start = std::move(start), end = end_.get_future()]() mutable {
            start();
            end.wait();
        });
        started.get();
    }

    std::unique_ptr<Workspace> home;
    std::optional<Conversation> conversation;

private:
    std::jthread keeper_;
    std::promise<void> end_;  // Its destruction, which comes first, releases the keeper.
};

CompileServer::CompileServer(const Machine& machine, const Jdk& jdk, const JavaSupport& support,
                             const JunitSupport& junit)
    : machine_(machine), jdk_(jdk), support_(support), junit_(junit) {}

CompileServer::~CompileServer() = default;

bool CompileServer::compile(const Project& project, const Workspace& workspace) {
    return ask(project, {}, &workspace) == "" && fs::exists(workspace.path() / "classes");
}

std::optional<std::string> CompileServer::check(const Project& project,
                                                const Workspace* workspace) {
    return ask(project, Jdk::allErrors(), workspace);
}

std::optional<std::string> CompileServer::ask(const Project& project, Strings arguments,
                                              const Workspace* workspace) {
    const std::lock_guard lock(turn_);
    // Held here, so that a server which fails in any way is not used again.
    auto server = running_ ? std::move(running_) : std::make_unique<Running>(*this);
    const Workspace& home = *server->home;
    if (project.framework) junit_.copyIn(*project.framework, home);
    append(arguments, {"-cp", JunitSupport::classPathOf(project), "-d", "scratch/classes"});
    for (const ProjectFile& file : project.files) {
        if (!JavaSupport::isCompiled(file, project)) continue;
        arguments.push_back(stagedPath(file));
        home.write(arguments.back(), file.text);
    }
    const double seconds = static_cast<double>(machine_.limits().compileSeconds) / 4;
    const auto reply = server->conversation->ask(
        join(jdk_.compilerArguments(arguments), "\n"),
        {seconds, seconds, machine_.limits().compileMemoryMb * mebibyte / 2, home.scratch()});
    if (!reply.message) return std::nullopt;
    const fs::path classes = home.scratch() / "classes";
    const bool compiled = reply.message == "compiled";
    const auto made =
        compiled && workspace != nullptr ? filesUnder(classes) : std::vector<fs::path>();
    for (const fs::path& file : made) workspace->write("classes" / file, readFile(classes / file));
    fs::remove_all(classes);
    for (const char* staged : {"project", "harness"}) fs::remove_all(home.path() / staged);
    running_ = std::move(server);
    return compiled ? "" : *reply.message;
}

}  // namespace assay
