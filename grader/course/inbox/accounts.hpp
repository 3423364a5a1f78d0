#pragma once

#include "course/roster/roster.hpp"

namespace assay {

/// A student, as an inbox knows them. The key and the token outlast changes to the roster.
struct Account {
    Identity identity;
    std::string team;
    std::string token;
    bool isEnrolled = true;
    std::optional<Timestamp> extension;  ///< from the LMS's export

    void describe(auto& field) {
        identity.describe(field);
        field.ifSet("team", team);
        field("token", token);
        field("enrolled", isEnrolled);
        describeTime(field, "extension", extension);
    }
};

/// For each of `people`, the position of the account that is surely theirs. Two who could equally
/// own one are an InputError.
std::vector<std::optional<std::size_t>> matchAccounts(const std::vector<Account>& accounts,
                                                      const std::vector<Identity>& people);

/// Makes the accounts follow the roster. None is removed, and a new one has no token yet.
void enrol(std::vector<Account>& accounts, const Roster& roster);

}  // namespace assay
