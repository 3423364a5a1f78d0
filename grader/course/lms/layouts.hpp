#pragma once

#include <map>

#include "course/download.hpp"

/// How each LMS names the files in its download.
namespace assay {

/// By the sender's label, and then by time.
using Attempts = std::map<std::string, std::map<std::int64_t, Attempt>>;

/// Sorts files into attempts, and lists those whose names do not fit the layout.
using SortFiles = Attempts (*)(const std::vector<StoredFile>& files, const Recognise& recognise,
                               Strings& unassigned);

/// What Blackboard's own note on an attempt is called among its files.
constexpr const char* blackboardReceipt = "blackboard-receipt.txt";

/// The most distinctive first.
std::vector<std::pair<Lms, SortFiles>> lmsLayouts();

/// A folder or an archive for each student.
Attempts sortPlain(const std::vector<StoredFile>& files, Strings& unassigned);

Attempts sortCanvas(const std::vector<StoredFile>& files, const Recognise& recognise,
                    Strings& unassigned);
Attempts sortGradescope(const std::vector<StoredFile>& files, const Recognise& recognise,
                        Strings& unassigned);

/// "Ada Lovelace" and "17" make "Ada-Lovelace-17".
std::string keyOf(const std::string& name, const std::string& id);

}  // namespace assay
