#include "serve/account_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "util/error.hpp"
#include "util/json.hpp"

namespace assay {

AccountFile::AccountFile(const fs::path& folder, const std::vector<Account>& accounts) {
    std::string text;
    starts_.reserve(accounts.size() + 1);
    for (const Account& account : accounts)
        starts_.push_back((text += json::write(account)).size());
    const fs::path path = folder / ".accounts";
    writeAtomically(path, text);
    file_ = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file_) throwSystemError("read " + path.string());
    fs::remove(path);
}

Account AccountFile::at(std::size_t position) const {
    std::string text(starts_.at(position + 1) - starts_[position], ' ');
    if (::pread(file_.get(), text.data(), text.size(), starts_[position]) != std::ssize(text))
        throwSystemError("read an account");
    return json::read<Account>(text).value();
}

std::vector<Account> AccountFile::all() const {
    std::vector<Account> accounts;
    accounts.reserve(starts_.size() - 1);
    while (accounts.size() + 1 < starts_.size()) accounts.push_back(at(accounts.size()));
    return accounts;
}

}  // namespace assay
