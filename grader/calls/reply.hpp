#pragma once

#include <optional>

#include "assay/cost.hpp"
#include "assay/protocol.hpp"
#include "model/evidence.hpp"

namespace assay {

using protocol::Ending;

/// Whether the code lacks what the check calls. No input would do better, so it is never forgiven.
inline bool breaksInterface(Ending ending) {
    return ending == Ending::Missing || ending == Ending::Mismatched;
}

/// A program had printed so much when it asked for input, and then read up to that offset.
struct InputWait {
    std::size_t printed = 0, read = 0;
};

/// A program's first call of `scanf` that read fewer values than its format has.
struct ShortScan {
    std::uint64_t wanted = 0, got = 0;  ///< `wanted` is 0 if there was none
    std::uint64_t frame = 0;
    std::string format;
    std::string unread;  ///< the start of what came next in the input
};

/// A runner's account of one call. All of it is untrusted.
struct Reply {
    Ending ending = Ending::Garbled;
    std::string detail;
    std::string value;
    std::string output;
    std::string errors;
    unsigned events = 0;
    Cost cost;
    std::uint64_t loadSteps = 0;
    std::uint64_t bytesCleared = 0;  ///< those of `cost.bytes` that took no time
    std::uint64_t bytesLoaded = 0;   ///< copied or filled in loading, and so in fresh memory
    std::int64_t keptHeap = 0;
    std::vector<std::uint64_t> frames;
    Location location;
    std::string absentFile;  ///< the first that it tried to open and did not find
    std::vector<int> reachedSites;
    std::vector<InputWait> waits;  ///< the first, and each before which it had printed more
    ShortScan shortScan;

    /// The rest are found by the checker, not sent.
    bool isOfProgram = false;
    double userSeconds = 0;
    Strings folderListing;  ///< only with an absent file
    Seconds seconds;        ///< only where runs are limited by time
    std::string folder;     ///< these two are of a command: where it saw itself, and what it ran
    Strings programs;

    std::uint64_t deepestRecursion() const;
};

/// Empty unless the bytes are exactly one well-formed reply with plausible numbers.
std::optional<Reply> parseReply(std::string_view bytes);
/// Those in the value of a batch; none unless all of them are well formed.
std::vector<Reply> parseReplies(std::string_view bytes);

}  // namespace assay
