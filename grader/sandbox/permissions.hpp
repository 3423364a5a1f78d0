#pragma once

#include "util/files.hpp"

namespace assay {

/// Denies the sandbox's group all access, by an ACL entry that affects nobody else. Where there
/// are no ACLs, it takes away the permissions of "others" instead.
void closeToSandboxUsers(const fs::path& path);

/// Makes a folder that all may pass through but only root may list or change. One that somebody
/// else made first is refused.
void makeRootOnlyFolder(const fs::path& folder);

}  // namespace assay
