#include "sandbox/permissions.hpp"

#include <acl/libacl.h>
#include <sys/acl.h>
#include <sys/stat.h>

#include <memory>

#include "sandbox/policy.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

using Owned = std::unique_ptr<void, int (*)(void*)>;

bool denyByAcl(const fs::path& path) {
    acl_t current = ::acl_get_file(path.c_str(), ACL_TYPE_ACCESS);
    if (current == nullptr) return false;
    const Owned ownedCurrent(current, ::acl_free);
    const Owned text(::acl_to_any_text(current, nullptr, '\n', TEXT_NUMERIC_IDS), ::acl_free);
    if (!text) return false;
    const std::string entries = static_cast<const char*>(text.get());
    const std::string denial = format("group:{}:---", sandboxGroup);
    if (contains(entries, denial)) return true;

    acl_t wanted = ::acl_from_text((entries + "\n" + denial).c_str());
    if (wanted == nullptr) return false;
    const bool ready = contains(entries, "mask::") || ::acl_calc_mask(&wanted) == 0;
    const Owned ownedWanted(wanted, ::acl_free);
    return ready && ::acl_set_file(path.c_str(), ACL_TYPE_ACCESS, wanted) == 0;
}

}  // namespace

void closeToSandboxUsers(const fs::path& path) {
    const fs::path real = fs::canonical(path);
    const fs::perms mode = fs::status(real).permissions();
    if ((mode & fs::perms::others_all) == fs::perms::none) return;
    const bool shared = (mode & fs::perms::sticky_bit) != fs::perms::none || real == "/" ||
                        real == "/usr" || real == "/var";
    if (shared) {
        throw InputError(real.string() +
                         ": a shared folder cannot be hidden from submissions; "
                         "use a folder of its own");
    }
    // Linux ignores an ACL when the group has no permissions at all.
    if ((mode & fs::perms::group_all) != fs::perms::none && denyByAcl(real)) return;
    fs::permissions(real, fs::perms::others_all, fs::perm_options::remove);
}

void makeRootOnlyFolder(const fs::path& folder) {
    ::mkdir(folder.c_str(), 0711);
    struct stat status {};
    if (::lstat(folder.c_str(), &status) != 0) throwSystemError("make " + folder.string());
    if (!S_ISDIR(status.st_mode) || status.st_uid != 0) {
        throw GraderError(folder.string() + " is not a folder of root's; delete it");
    }
    ::chmod(folder.c_str(), 0711);
}

}  // namespace assay
