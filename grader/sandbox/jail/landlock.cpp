#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

#include "sandbox/jail/confine.hpp"
#include "util/descriptor.hpp"
#include "util/error.hpp"
#include "util/files.hpp"

namespace assay {
namespace {

// The thirteen rights of the first Landlock. What later ones add (truncation, ioctl, TCP) the
// system call filter refuses, so every kernel gives the same protection.
constexpr std::uint64_t everyRight = (1U << 13) - 1;
// Moving a file between folders. The first Landlock always refuses it; Linux 5.19 can allow it.
constexpr std::uint64_t moving = 1U << 13;
constexpr std::uint64_t fileRights =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

void allow(const Descriptor& rules, const std::string& path, std::uint64_t rights) {
    const Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!place) return;
    const landlock_path_beneath_attr rule{fs::is_directory(path) ? rights : rights & fileRights,
                                          place.get()};
    if (::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        throwSystemError("add a Landlock rule for " + path);
    }
}

}  // namespace

void enterLandlock(const Policy& policy) {
    landlock_ruleset_attr handled{};
    const long version =
        ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    handled.handled_access_fs = everyRight | (version >= 2 ? moving : 0);
    const Descriptor rules(
        static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    if (!rules) throwSystemError("use Landlock");
    for (const std::string& path : policy.readable) allow(rules, path, reading);
    for (const char* path : {"/proc/self", "/dev/zero", "/dev/urandom", "/dev/random"}) {
        allow(rules, path, reading);
    }
    // A rule cannot name /proc/PID for a child that does not exist yet, so all of /proc is allowed.
    // Landlock still guards other processes' memory and files.
    if (policy.allowsProcesses()) allow(rules, "/proc", reading);
    allow(rules, "/dev/null", fileRights);
    allow(rules, policy.folder, reading);
    allow(rules, policy.folder + "/scratch", handled.handled_access_fs);
    if (::syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0)
        throwSystemError("use Landlock");
}

}  // namespace assay
