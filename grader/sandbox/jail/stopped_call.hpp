#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>

#include "util/files.hpp"

namespace assay {

/// A system call at which the filter has stopped a traced thread. Unless it is changed, it is made
/// when the thread goes on.
class StoppedCall {
public:
    explicit StoppedCall(pid_t thread);

    pid_t thread() const { return thread_; }
    long number() const { return number_; }
    /// The number that the filter's rule gave it.
    unsigned tag() const { return tag_; }
    std::uint64_t word(int index) const { return words_.at(index); }
    int integer(int index) const { return static_cast<int>(word(index)); }

    /// The first path that it names. The program can change it meanwhile, so nothing may rest on
    /// it.
    std::string firstPath() const;
    /// The link under /proc/PID/ to the folder from which the call's relative path starts.
    std::string baseFolder() const;
    /// Does what a call of the `chmod` or `utimensat` kind asks, if its file is under `scratch`. A
    /// file's time can only become the present. Returns the result, or the negated error number.
    long changeAttributes(const fs::path& scratch) const;

    /// Skips it, with this result or negated error number.
    void answer(long result) const;
    /// Has a `read` ask for so many bytes.
    void setSize(std::size_t size) const;
    /// Has it make another call, with zeros for arguments.
    void replaceWith(long number) const;

    /// Has a call that waited for the broker, and that a signal interrupted, start again.
    static void hideInterruption(pid_t thread);

private:
    std::string textAt(std::uint64_t address) const;

    pid_t thread_;
    long number_ = -1;
    unsigned tag_ = 0;
    std::array<std::uint64_t, 6> words_{};
};

}  // namespace assay
