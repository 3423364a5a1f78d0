#include "course/inbox/inbox.hpp"

#include "util/error.hpp"
#include "util/json.hpp"

namespace assay {

Inbox::Inbox(const fs::path& folder) : receipts_(folder) {
    if (!isAt(folder)) return;
    const fs::path file = folder / Register::fileName;
    const auto stored = json::read<Register>(readFile(file));
    if (stored && stored->format > Register::currentFormat)
        throw InputError(file.string() + ": was written by a newer Assay; use that one");
    if (!stored || stored->instructorToken.empty()) refuseInboxFile(file);
    setRegister(*stored);
    receipts_.addStored();
}

void Inbox::setRegister(Register changed) {
    register_ = std::move(changed);
    receipts_.setAccounts(register_.accounts);
}

const Account* Inbox::find(const std::string& key) const {
    const auto position = receipts_.positionOf(key);
    return position ? &register_.accounts[*position] : nullptr;
}

}  // namespace assay
