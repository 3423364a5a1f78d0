#pragma once

#include <vector>

#include "sandbox/jail/stopped_call.hpp"
#include "util/descriptor.hpp"

namespace assay {

/// What a command reads.
class StandardInput {
public:
    explicit StandardInput(std::string_view text);

    int source() const { return source_.get(); }

    /// Lets a stopped `read` have one word, and notes that so much had been printed by then.
    void type(const StoppedCall& read, std::size_t printed);
    /// As `Reply::waits`: bytes printed, and bytes read.
    const std::vector<std::pair<std::size_t, std::size_t>>& waits() const { return waits_; }

private:
    bool isReadBy(pid_t thread) const;

    std::string text_;
    Descriptor source_;
    std::vector<std::pair<std::size_t, std::size_t>> waits_;
};

}  // namespace assay
