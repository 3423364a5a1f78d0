#include "util/error.hpp"

#include <cerrno>
#include <system_error>

namespace assay {

void throwSystemError(const std::string& action) {
    const int code = errno;
    const char* remedy = code == ENOSPC ? "; free some space and run the same command again" : "";
    throw GraderError("cannot " + action + ": " + std::generic_category().message(code) + remedy);
}

}  // namespace assay
