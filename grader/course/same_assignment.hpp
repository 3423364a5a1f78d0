#pragma once

#include <set>

#include "course/manifest.hpp"

namespace assay {

/// An output folder holds decisions about one assignment. A run is of the same one if it agrees
/// with the last in two of three things: the title, a problem's id, and some checks or handed-in
/// files. Otherwise this throws an InputError. `work` has the hashes of the run's attempts.
void refuseOtherAssignment(const fs::path& folder, const Manifest& earlier,
                           const std::vector<Student>& stored, const Manifest& run,
                           const std::set<std::string>& work);

/// Whether two runs had the same rubric and checks.
bool isSameGrading(const Rules& one, const Rules& other);

/// Hashes of what a run's marks rest on: its rubric and checks, each student's attempts, and what
/// the LMS holds for them. Machines' clocks may differ, so only what runs have replaced of these
/// tells which of two is the later.
using Contents = std::set<std::string>;
Contents contentsOf(const Rules& rules, const std::vector<Student>& students);
/// One of those, such as an attempt by its hash.
std::string contentOf(const Student& student, const std::string& fact);

/// What a folder has replaced once it goes from `before` to `now`, having `replaced` these earlier.
Strings replacedBy(const Contents& now, Contents before, const Strings& replaced);

/// Whether shards take nothing from a folder but what they have had and replaced themselves, and
/// bring back nothing that the folder has replaced.
bool surelyFollows(const Contents& ofShards, const Strings& replacedInShards,
                   const Contents& ofFolder, const Strings& replacedInFolder);

}  // namespace assay
