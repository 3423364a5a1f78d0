#pragma once

#include "util/files.hpp"

/// File permissions cannot keep a user out of /tmp, or from any file that everyone may write. So
/// under the uid layer the filter holds back each system call that would change a file. The broker,
/// a process of the same user, makes the change itself if it is inside the scratch folder.
namespace assay {

constexpr int brokerDescriptor = 200;

/// It needs Linux 5.9, and leave to read the memory of a child.
bool brokerWorks();

enum class Brokering { Usual, Outside };
/// Answers one request on `brokerDescriptor`, and tells if it was refused for its path.
Brokering answerRequest(const fs::path& scratch);

/// Whether a program that fails to change this path may fail for that reason.
bool isRefusedPath(const std::string& path, const fs::path& scratch);

/// Returns in a new process, which must load the filter and then execute a program. This process
/// stays behind as its broker, and ends as it does.
void continueUnderBroker(const fs::path& scratch);

}  // namespace assay
