#include "sandbox/jail/stopped_call.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "util/descriptor.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

/// A stopped thread's registers, which are written back when this goes.
class Registers {
public:
    explicit Registers(pid_t thread) : thread_(thread) { transfer(PTRACE_GETREGSET); }
    Registers(const Registers&) = delete;
    Registers& operator=(const Registers&) = delete;
    ~Registers() { transfer(PTRACE_SETREGSET); }

#ifdef __x86_64__
    void setNumber(long number) { all_.orig_rax = number; }
    void setResult(long result) { all_.rax = result; }
    void setThirdArgument(std::uint64_t word) { all_.rdx = word; }
    void clearArguments() { all_.rdi = all_.rsi = 0; }
    void restartChangeOfFile() {
        constexpr long restartIfAsked = -512, restartAlways = -513;  // the kernel's own numbers
        constexpr std::array calls = {SYS_open,     SYS_openat, SYS_creat,    SYS_mkdir,
                                      SYS_mkdirat,  SYS_rmdir,  SYS_unlink,   SYS_unlinkat,
                                      SYS_renameat, SYS_rename, SYS_renameat2};
        if (static_cast<long>(all_.rax) == restartIfAsked &&
            has(calls, static_cast<int>(all_.orig_rax)))
            setResult(restartAlways);
    }
#else
    void setNumber(long number) const {
        auto narrow = static_cast<int>(number);
        iovec place{&narrow, sizeof narrow};
        ::ptrace(PTRACE_SETREGSET, thread_, NT_ARM_SYSTEM_CALL, &place);
    }
    void setResult(long result) { all_.regs[0] = result; }
    void setThirdArgument(std::uint64_t word) { all_.regs[2] = word; }
    void clearArguments() { all_.regs[0] = all_.regs[1] = 0; }
    void restartChangeOfFile() {}  // The kernel has decided by now.
#endif

private:
    void transfer(__ptrace_request direction) {
        iovec place{&all_, sizeof all_};
        ::ptrace(direction, thread_, NT_PRSTATUS, &place);
    }

    pid_t thread_;
    user_regs_struct all_{};
};

// No path lies at so low an address.
bool isDescriptor(std::uint64_t word) {
    return static_cast<int>(word) == AT_FDCWD || word < PATH_MAX;
}

}  // namespace

StoppedCall::StoppedCall(pid_t thread) : thread_(thread) {
    __ptrace_syscall_info info{};
    if (::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof info, &info) <= 0) return;
    number_ = static_cast<long>(info.seccomp.nr);
    tag_ = info.seccomp.ret_data;
    std::ranges::copy(info.seccomp.args, words_.begin());
}

std::string StoppedCall::textAt(std::uint64_t address) const {
    const Descriptor memory(
        ::open(("/proc/" + std::to_string(thread_) + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, PATH_MAX + 1> text{};
    return ::pread(memory.get(), text.data(), PATH_MAX, address) > 0 ? text.data() : "";
}

std::string StoppedCall::firstPath() const { return textAt(word(isDescriptor(word(0)) ? 1 : 0)); }

std::string StoppedCall::baseFolder() const {
    return isDescriptor(word(0)) && integer(0) != AT_FDCWD ? "fd/" + std::to_string(integer(0))
                                                           : "cwd";
}

long StoppedCall::changeAttributes(const fs::path& scratch) const {
    const bool hasBase = isDescriptor(word(0));
    const bool hasPath = number_ != SYS_fchmod && word(hasBase ? 1 : 0) != 0;
    const fs::path base = "/proc/" + std::to_string(thread_) + "/" + baseFolder();
    const Descriptor file(
        ::open((hasPath ? base / firstPath() : base).c_str(), O_PATH | O_CLOEXEC));
    if (!file) return -errno;
    // The kernel says where the file really is, and the change is made to that very file.
    const fs::path held = "/proc/self/fd/" + std::to_string(file.get());
    std::error_code error;
    const std::string real = fs::read_symlink(held, error);
    if (real == scratch) return 0;
    if (!real.starts_with((scratch / "").string())) return -EPERM;
    if (number_ == SYS_utimensat)
        return ::utimensat(AT_FDCWD, held.c_str(), nullptr, 0) == 0 ? 0 : -errno;
    // The grader must still be able to measure, copy and delete it.
    const mode_t kept = fs::is_directory(held, error) ? S_IRWXU : S_IRUSR;
    const mode_t mode = (word(number_ == SYS_fchmodat ? 2 : 1) & ACCESSPERMS) | kept;
    return ::chmod(held.c_str(), mode) == 0 ? 0 : -errno;
}

void StoppedCall::answer(long result) const {
    Registers registers(thread_);
    registers.setNumber(-1);
    registers.setResult(result);
}

void StoppedCall::setSize(std::size_t size) const { Registers(thread_).setThirdArgument(size); }

void StoppedCall::replaceWith(long number) const {
    Registers registers(thread_);
    registers.setNumber(number);
    registers.clearArguments();
}

void StoppedCall::hideInterruption(pid_t thread) { Registers(thread).restartChangeOfFile(); }

}  // namespace assay
