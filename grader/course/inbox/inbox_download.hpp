#pragma once

#include "course/download.hpp"
#include "course/inbox/inbox.hpp"

/// An inbox, as `assay grade` reads it.
namespace assay {

/// With its time and its files, but no sender.
Attempt attemptIn(const fs::path& inbox, const Receipt& receipt);

/// Each student gets just the attempts that their page shows.
Download downloadOf(const Inbox& inbox);

/// The class as the inbox last knew it.
Roster rosterOf(const Inbox& inbox);

/// Ties the roster's students to their accounts.
void claimAccounts(const Inbox& inbox, Roster& roster);
/// Gives them the teams that they had there, whatever the roster's groups are.
void takeTeams(const Inbox& inbox, Roster& roster);

/// Refuses files that are part of an inbox, which any other layout would misread.
void refusePartOfInbox(const fs::path& source, const std::vector<StoredFile>& files);

}  // namespace assay
