#pragma once

#include "toolchain/cache.hpp"
#include "util/parallel.hpp"

namespace assay {

/// A compiler's output in the cache.
struct Compiled {
    fs::path folder;
    /// The files that the compiler read. Those of the assignment are relative to its root.
    Strings inputs;

    /// Changes with the command and with any input.
    std::string identity() const { return folder.filename(); }
    std::vector<fs::path> assignmentFiles() const;
};

/// Caches a compiler's output under the files that it read, as ccache does: a note lists what the
/// same command read last time, and their contents complete the key.
class CompileCache {
public:
    /// `root` is where the compiler runs, and `candidates` are the files there that it could
    /// include. `library` holds Assay's own headers; where it is makes no difference to a key.
    CompileCache(Cache& cache, fs::path root, std::vector<fs::path> candidates,
                 const fs::path& library);

    /// Fills the folder, and returns the files that the compiler read.
    using Compile = std::function<Strings(const fs::path& folder)>;

    std::optional<Compiled> find(const std::string& kind, const Strings& command);
    Compiled obtain(const std::string& kind, const Strings& command, const Compile& compile);

private:
    Strings portable(Strings words) const;
    Strings keyOf(const Strings& command, const Strings& inputs);
    std::string stateOf(const std::string& input) const;

    Cache& cache_;
    fs::path root_;
    std::vector<fs::path> candidates_;
    std::string library_;
    OnceMap<std::string> states_;
};

}  // namespace assay
