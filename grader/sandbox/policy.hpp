#pragma once

#include <cstdint>

#include "util/text.hpp"

namespace assay {

/// What keeps confined programs away from files, best first.
enum class Layer { Bubblewrap, Landlock, Uid, None };

inline Strings namesOf(Layer /*tag*/) { return {"bubblewrap", "landlock", "uid", "none"}; }

enum class Role {
    Trusted,         ///< the instructor's own code: only tied to Assay's lifetime
    Compiler,        ///< a trusted tool on a student's input; it may start processes
    ForkServer,      ///< the C++ runner, which hands a stricter filter to its workers
    VirtualMachine,  ///< student code in one process, which may start threads
    Shell  ///< the runner for commands; the policy's command is the program's command line
};

inline Strings namesOf(Role /*tag*/) {
    return {"trusted", "compiler", "fork-server", "vm", "shell"};
}

/// Whether a fork server's workers may start threads.
enum class Threads { Forbidden, Allowed };

inline Strings namesOf(Threads /*tag*/) { return {"no-threads", "threads"}; }

/// The group of every program under the uid layer, and the first of their user ids. Debian and
/// Ubuntu give these numbers to nobody.
constexpr unsigned sandboxGroup = 60900;
constexpr unsigned firstSandboxUser = 60901;

constexpr const char* placeInBubblewrap = "/job";

/// What `assay-jail` is to do. It travels on that program's command line.
struct Policy {
    Layer layer = Layer::None;
    Role role = Role::Trusted;
    Threads threads = Threads::Forbidden;
    std::string folder;     ///< readable; its `scratch` subfolder is writable
    std::string directory;  ///< where the program starts, relative to `folder`
    std::string bubblewrap;
    std::uint64_t user = 0;
    std::uint64_t cpuSeconds = 0;  ///< for these four, 0 sets no limit
    std::uint64_t fileBytes = 0;
    std::uint64_t stackBytes = 0;
    std::uint64_t addressBytes = 0;
    std::uint64_t processes = 1;  ///< above 1, how many a fork server's call or a shell may have
    Strings readable;
    Strings environment;
    Strings command;

    bool allowsProcesses() const { return processes > 1; }
    Strings toArguments() const;
    static Policy fromArguments(const Strings& arguments);
};

}  // namespace assay
