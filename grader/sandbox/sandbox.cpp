#include "sandbox/sandbox.hpp"

#include <sys/stat.h>

#include <utility>

#include "sandbox/permissions.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The sandbox's users cannot pass through a home folder, so their workspaces are here.
const char* const sharedWorkFolder = "/var/tmp/assay-sandbox";

// Not all of /usr: assignments live in /usr/src and /usr/share too.
constexpr const char* compilersFolders =
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/local/include "
    "/etc/ld.so.cache /etc/alternatives";
constexpr const char* toolsFolders =
    "/usr/share /usr/local/bin /usr/local/lib /usr/local/libexec /usr/local/share /etc/maven";

Strings readablePaths(const char* folders, const std::vector<fs::path>& tools) {
    Strings paths = split(folders, " ");
    for (const fs::path& tool : tools) {
        const fs::path real = fs::canonical(tool);
        const fs::path prefix = real.parent_path().parent_path();
        if (!isWithin(real, "/usr/bin") && !isWithin(real, "/usr/lib")) {
            for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "conf"}) {
                addOnce(paths, (prefix / part).string());
            }
        }
        // Debian keeps a JDK's settings in /etc.
        const fs::path settings = prefix / "lib/jvm.cfg";
        if (fs::is_symlink(settings) && fs::exists(settings)) {
            addOnce(paths, fs::canonical(settings).parent_path().string());
        }
    }
    return paths;
}

Strings baseEnvironment(const std::string& program) {
    return {"LC_ALL=C.UTF-8",
            format("PATH={}:/usr/bin:/bin", fs::path(program).parent_path().string())};
}

}  // namespace

Sandbox::Sandbox(Setup setup, Layer layer)
    : setup_(std::move(setup)),
      layer_(layer),
      readable_(readablePaths(compilersFolders, setup_.tools)),
      readableByShell_(readablePaths(toolsFolders, setup_.commandTools)) {
    for (const fs::path& tool : setup_.commandTools) addOnce(readableByShell_, tool.string());
}

Strings Sandbox::searchPath() const {
    Strings folders(systemPath.begin(), systemPath.end());
    for (const fs::path& tool : setup_.commandTools) addOnce(folders, tool.parent_path().string());
    return folders;
}

fs::path Sandbox::placeOf(const Workspace& workspace) const {
    return layer_ == Layer::Bubblewrap ? placeInBubblewrap : workspace.path();
}

std::unique_ptr<Workspace> Sandbox::newWorkspace() const {
    if (layer_ != Layer::Uid) return std::make_unique<Workspace>(setup_.workFolder, layer_);
    makeRootOnlyFolder(sharedWorkFolder);
    return std::make_unique<Workspace>(sharedWorkFolder, layer_);
}

Strings Sandbox::command(const Workspace& workspace, Policy policy) const {
    policy.layer = layer_;
    policy.folder = workspace.path();
    policy.user = workspace.user();
    policy.readable = readable_;
    if (layer_ == Layer::Bubblewrap) policy.bubblewrap = findProgram("bwrap").value_or("bwrap");
    if (policy.role == Role::Shell) {
        append(policy.readable, readableByShell_);
        append(policy.environment, {"LC_ALL=C.UTF-8", "PATH=" + join(searchPath(), ":")});
    } else {
        append(policy.environment, baseEnvironment(policy.command.at(0)));
        policy.environment.push_back("TMPDIR=" +
                                     std::string(policy.directory.empty() ? "scratch" : "."));
    }
    Strings words = {setup_.jail};
    append(words, policy.toArguments());
    return words;
}

std::optional<std::string> Sandbox::probe() const {
    if (layer_ == Layer::Bubblewrap && !findProgram("bwrap")) return "bubblewrap is not installed";
    if (layer_ == Layer::Uid && ::geteuid() != 0) return "only root can change to another user";
    Policy policy;
    policy.role = Role::Compiler;
    policy.command = {"/bin/true"};
    const Finished finished = run(command(*newWorkspace(), policy));
    if (finished.succeeded()) return std::nullopt;
    return trim(replaceAll(finished.errors, "assay-jail: ", ""));
}

Sandbox Sandbox::choose(const Setup& setup, std::optional<Layer> forced) {
    std::string reason;
    for (const Layer layer : {Layer::Bubblewrap, Layer::Landlock, Layer::Uid, Layer::None}) {
        if (forced && layer != *forced) continue;
        Sandbox sandbox(setup, layer);
        const auto obstacle = sandbox.probe();
        if (!obstacle) return sandbox;
        reason = *obstacle;
    }
    throw GraderError(format("the sandbox '{}' does not work here: {}; see `assay doctor`",
                             nameOf(forced.value_or(Layer::None)), reason));
}

void Sandbox::hide(const fs::path& secret) const {
    if (layer_ == Layer::None || !fs::exists(secret)) return;
    if (layer_ == Layer::Uid) return closeToSandboxUsers(secret);
    for (const std::string& path : readable_) {
        if (isWithin(secret, path)) {
            throw InputError(
                format("{}: submissions can read everything under {}; move it elsewhere",
                       secret.string(), path));
        }
    }
    // Of a folder that holds a secret, the parts that do not are still there for tools.
    for (const std::string& path : std::exchange(readableByShell_, {})) {
        if (!fs::exists(path) || isWithin(path, secret)) continue;
        if (!isWithin(secret, path)) {
            readableByShell_.push_back(path);
            continue;
        }
        for (const fs::path& part : fs::directory_iterator(path)) {
            if (fs::exists(part) && !isWithin(secret, part)) readableByShell_.push_back(part);
        }
    }
}

Finished runTrusted(const fs::path& jail, const fs::path& directory, const Strings& command) {
    Policy policy;
    policy.folder = directory;
    policy.command = command;
    policy.environment = baseEnvironment(command.at(0));
    Strings words = {jail};
    append(words, policy.toArguments());
    return run(words);
}

}  // namespace assay
