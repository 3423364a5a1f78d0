#pragma once

#include "course/download.hpp"
#include "course/inbox/inbox.hpp"
#include "course/student.hpp"

/// An inbox, as `assay grade` reads it.
namespace assay {

/// With its time and its files, but nobody as its sender.
Attempt attemptIn(const fs::path& inbox, const Receipt& receipt);

/// Each student gets just the attempts that their page shows.
Download downloadOf(const Inbox& inbox);

/// Takes from an earlier run's students the attempts that a change of team has taken from them.
void dropReassignedAttempts(const Download& download, std::vector<Student>& stored);

/// The class as the inbox last knew it.
Roster rosterOf(const Inbox& inbox);

/// Ties the roster's students to their accounts.
void claimAccounts(const Inbox& inbox, Roster& roster);
/// Gives the inbox, in memory, the roster's groups as its teams. Tells whether it had others.
bool giveTeams(Roster& roster, Inbox& inbox);
/// Gives them the teams that they had there, whatever the roster's groups are.
void takeTeams(const Inbox& inbox, Roster& roster);

/// Refuses files that are part of an inbox, which any other layout would misread.
void refusePartOfInbox(const fs::path& source, const std::vector<StoredFile>& files);

}  // namespace assay
