// Hands a program its input a word at a time, and notes what it had printed whenever it asks for
// more. Stdio, iostreams and `read` meet only in the system call, so that is where it is caught.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio_ext.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <iostream>

#include "runner.hpp"

namespace assay::runner::typing {
namespace {

std::string_view typedInput;
ino_t inputFile = 0;

ino_t fileOf(int descriptor) {
    struct stat status {};
    return ::syscall(SYS_fstat, descriptor, &status) == 0 ? status.st_ino : 0;
}

struct BufferReader : std::streambuf {
    static std::size_t pendingIn(const std::streambuf& buffer) {
        return (buffer.*&BufferReader::pptr)() - (buffer.*&BufferReader::pbase)();
    }
};

// A prompt with no line end is still in a buffer, from which a terminal would have shown it.
std::size_t bytesPrinted() {
    const std::streambuf* buffer = std::cout.rdbuf();
    return std::max<off_t>(::lseek(STDOUT_FILENO, 0, SEEK_END), 0) + ::__fpending(stdout) +
           (buffer != nullptr ? BufferReader::pendingIn(*buffer) : 0);
}

void noteWait(std::size_t printed, std::size_t read) {
    ProgramNotes& notes = setup.exchange->program;
    const std::size_t count = std::min(notes.waitCount, notes.waits.size());
    if (count > 0 && notes.waits[count - 1][0] == printed) {
        notes.waits[count - 1][1] = read;
    } else if (count < notes.waits.size()) {
        notes.waits[notes.waitCount++] = {printed, read};
    }
}

}  // namespace

void begin(std::string_view input) {
    typedInput = input;
    inputFile = fileOf(setup.input);
    std::array<sock_filter, 6> trapReads = {
        {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 0, 3),
         BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 0, 1),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{trapReads.size(), trapReads.data()};
    ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        stopCall(Ending::RunnerFault, "the filter that paces a program's input was refused");
}

long read(void* buffer, std::size_t size) {
    // The program may have opened a file of its own in place of standard input.
    const bool isTyped = fileOf(STDIN_FILENO) == inputFile;
    const auto from = static_cast<std::size_t>(::lseek(STDIN_FILENO, 0, SEEK_CUR));
    if (isTyped && from < typedInput.size())
        size = std::min(size, protocol::bytesTypedAt(typedInput, from));
    const iovec target{buffer, size};
    const long count = ::syscall(SYS_readv, STDIN_FILENO, &target, 1);
    if (count < 0) return -errno;
    if (isTyped) noteWait(bytesPrinted(), from + count);
    return count;
}

}  // namespace assay::runner::typing
