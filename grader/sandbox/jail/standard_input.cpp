#include "sandbox/jail/standard_input.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <climits>

#include "assay/protocol.hpp"
#include "util/error.hpp"

namespace assay {

// Short input is a pipe, as a child that calls `exit` would wind a file back for its parent too.
StandardInput::StandardInput(std::string_view text) : text_(text) {
    std::array<int, 2> ends{};
    const bool isShort = text.size() <= PIPE_BUF && ::pipe2(ends.data(), O_CLOEXEC) == 0;
    source_ = Descriptor(isShort ? ends[0] : ::memfd_create("input", MFD_CLOEXEC));
    const Descriptor sink(isShort ? ends[1] : ::dup(source()));
    if (::write(sink.get(), text.data(), text.size()) != std::ssize(text))
        throwSystemError("write a program's input");
    ::lseek(source(), 0, SEEK_SET);
}

// A process later in a pipeline has a different standard input.
bool StandardInput::isReadBy(pid_t thread) const {
    struct stat own {
    }, its{};
    return ::fstat(source(), &own) == 0 &&
           ::stat(("/proc/" + std::to_string(thread) + "/fd/0").c_str(), &its) == 0 &&
           own.st_ino == its.st_ino && own.st_dev == its.st_dev;
}

void StandardInput::type(const StoppedCall& read, std::size_t printed) {
    int left = 0;
    if (!isReadBy(read.thread()) || ::ioctl(source(), FIONREAD, &left) != 0) return;
    const std::size_t from = text_.size() - std::min<std::size_t>(std::max(left, 0), text_.size());
    const std::size_t size =
        std::min<std::size_t>(read.word(2), protocol::bytesTypedAt(text_, from));
    read.setSize(size);
    if (!waits_.empty() && waits_.back().first == printed) waits_.pop_back();
    if (waits_.size() < protocol::waitLimit) waits_.emplace_back(printed, from + size);
}

}  // namespace assay
