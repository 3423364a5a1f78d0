#pragma once

#include <optional>

#include "assay/cost.hpp"
#include "assay/protocol.hpp"
#include "model/evidence.hpp"

namespace assay {

using protocol::Ending;

/// A runner's account of one call. All of it is untrusted.
struct Reply {
    Ending ending = Ending::Garbled;
    std::string detail;
    std::string value;
    std::string output;
    std::string errors;
    unsigned habits = 0;
    Cost cost;
    std::uint64_t loadSteps = 0;
    std::int64_t keptHeap = 0;
    std::vector<std::uint64_t> frames;
    Location location;

    double userSeconds = 0;  ///< measured by the checker, not sent

    std::uint64_t deepestRecursion() const;
};

/// Empty unless the bytes are exactly one well-formed reply with plausible numbers.
std::optional<Reply> parseReply(std::string_view bytes);

}  // namespace assay
