#pragma once

#include "course/inbox/accounts.hpp"
#include "util/descriptor.hpp"

namespace assay {

/// A copy of the accounts on disk, of which any thread can read one by its position.
class AccountFile {
public:
    AccountFile() = default;
    /// The file has no name in that folder once this returns.
    AccountFile(const fs::path& folder, const std::vector<Account>& accounts);

    Account at(std::size_t position) const;
    std::vector<Account> all() const;

private:
    Descriptor file_;
    std::vector<std::uint32_t> starts_ = {0};  ///< of each account, and then the end
};

}  // namespace assay
