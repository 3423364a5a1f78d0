#pragma once

#include "assignment/assignment.hpp"
#include "toolchain/machine.hpp"

namespace assay {

/// An author's program that decides whether an output is right. It is called as Kattis calls an
/// output validator. Its members may be called from any thread.
class Judge {
public:
    /// Builds it, unless the assignment is prepared. One that is not there is an InputError.
    Judge(const Assignment& assignment, const Machine& machine, const Problem& problem);

    struct Ruling {
        bool accepts = false;
        std::string message;  ///< for the student; may be empty
    };
    /// Throws GraderError if the judge fails, or does not decide.
    Ruling rule(const std::string& input, const std::string& answer,
                const std::string& output) const;

    /// Of its sources; the same on any machine.
    const std::string& hash() const { return hash_; }
    /// Copies the built judge to where a prepared assignment under `target` has it.
    void pack(const fs::path& target) const;

private:
    void build(const Assignment& assignment, const fs::path& place);

    const Machine& machine_;
    Strings flags_;
    fs::path prepared_;
    fs::path program_;
    std::string hash_;
};

}  // namespace assay
