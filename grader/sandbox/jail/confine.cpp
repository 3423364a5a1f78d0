#include "sandbox/jail/confine.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "sandbox/jail/broker.hpp"
#include "sandbox/jail/process_tree.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr rlim_t descriptorLimit = 256;

std::vector<char*> pointersTo(const Strings& words) {
    std::vector<char*> pointers;
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

// A limit that cannot be had is the grader's failure: with less, a right answer could fail.
void setLimit(int resource, rlim_t value, const char* name) {
    const rlimit limit{value, value};
    if (::setrlimit(resource, &limit) != 0) {
        throwSystemError(std::string("set the limit on ") + name + " (see `ulimit -Ha`)");
    }
}

void setLimits(const Policy& policy) {
    // One byte is too little for a core file, and unlike 0 it also stops a dump to a crash
    // reporter.
    const rlimit oneByte{1, 1};
    if (::setrlimit(RLIMIT_CORE, &oneByte) != 0) setLimit(RLIMIT_CORE, 0, "core files");
    setLimit(RLIMIT_NOFILE, descriptorLimit, "open files");
    if (policy.cpuSeconds != 0) setLimit(RLIMIT_CPU, policy.cpuSeconds, "processor time");
    if (policy.fileBytes != 0) setLimit(RLIMIT_FSIZE, policy.fileBytes, "file size");
    if (policy.stackBytes != 0) setLimit(RLIMIT_STACK, policy.stackBytes, "stack size");
    if (policy.addressBytes != 0) setLimit(RLIMIT_AS, policy.addressBytes, "address space");
}

void dropPrivileges(const Policy& policy) {
    const auto user = static_cast<uid_t>(policy.user);
    if (policy.layer == Layer::Uid &&
        (::setgroups(0, nullptr) != 0 || ::setgid(sandboxGroup) != 0 || ::setuid(user) != 0)) {
        throwSystemError("change to the sandbox's user");
    }
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    if (::syscall(SYS_capset, &header, none.data()) != 0) throwSystemError("drop capabilities");
}

void startFromCleanState() {
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    ::umask(022);
    if (::syscall(closeRange, 3U, ~0U, 0U) != 0) {
        for (int descriptor = 3; descriptor < 1024; ++descriptor) ::close(descriptor);
    }
}

Writes arrangeWrites(const Policy& policy) {
    if (policy.layer != Layer::Uid) return Writes::Direct;
    const fs::path scratch = fs::path(policy.folder) / "scratch";
    const Writes writes = policy.role == Role::Compiler ? Writes::Direct
                          : brokerWorks()               ? Writes::Brokered
                                                        : Writes::Refused;
    // The mode tells the checker, which then blames the machine for a file that was not written.
    ::chmod(scratch.c_str(), writes == Writes::Refused ? 0555 : 0755);
    return writes;
}

[[noreturn]] void enterBubblewrap(Policy policy) {
    // As process 1, the command leaves no helper of bubblewrap's outside the filter.
    Strings command = {policy.bubblewrap, "--unshare-all", "--die-with-parent", "--as-pid-1",
                       "--cap-drop",      "ALL",           "--hostname",        "sandbox"};
    for (const std::string& path : policy.readable) {
        std::error_code missing;
        const fs::path target = fs::read_symlink(path, missing);
        append(command, !missing && path.rfind('/') == 0 ? Strings{"--symlink", target, path}
                                                         : Strings{"--ro-bind-try", path, path});
    }
    append(command, {"--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--ro-bind",
                     policy.folder, placeInBubblewrap, "--bind", policy.folder + "/scratch",
                     fs::path(placeInBubblewrap) / "scratch", "--ro-bind",
                     fs::read_symlink("/proc/self/exe"), "/jail", "--remount-ro", "/", "/jail",
                     insideBubblewrap});
    policy.folder = placeInBubblewrap;
    append(command, policy.toArguments());
    become(command, {});
}

}  // namespace

void become(const Strings& command, const Strings& environment) {
    ::execve(command.at(0).c_str(), pointersTo(command).data(), pointersTo(environment).data());
    throwSystemError("start " + command[0]);
}

void confineAndRun(const Policy& policy) {
    startFromCleanState();
    if (policy.layer == Layer::Bubblewrap) enterBubblewrap(policy);
    restrictAndRun(policy);
}

void restrictAndRun(const Policy& policy) {
    const fs::path directory = fs::path(policy.folder) / policy.directory;
    if (::chdir(directory.c_str()) != 0) throwSystemError("enter " + directory.string());
    if (policy.role != Role::Trusted) {
        // Fixed addresses make even a wrong program repeatable. Some containers refuse this.
        ::personality(ADDR_NO_RANDOMIZE);
        if (policy.role == Role::ForkServer) offerWorkerFilters(policy);
        setLimits(policy);
        if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) throwSystemError("give up privileges");
        if (policy.layer == Layer::Landlock) enterLandlock(policy);
        if (policy.layer != Layer::None) dropPrivileges(policy);
    }
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // After the change of user, which clears it.
    if (policy.role != Role::Trusted) {
        const Writes writes = arrangeWrites(policy);
        if (policy.role == Role::Shell) serveShell(policy, writes);
        if (policy.allowsProcesses()) superviseForkServer(policy, writes);
        if (writes == Writes::Brokered) continueUnderBroker(fs::path(policy.folder) / "scratch");
        loadSyscallFilter(policy, writes);
    }
    become(policy.command, policy.environment);
}

}  // namespace assay
