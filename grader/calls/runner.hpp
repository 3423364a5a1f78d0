#pragma once

#include <span>

#include "calls/reply.hpp"

namespace assay {

struct Allowance {
    std::uint64_t steps = 0;
    double cpuSeconds = 0;
    double idleSeconds = 0;
    bool reduced = false;  ///< less than the input is owed, so running out proves nothing
};

/// Ends a measured call when a part of its work reaches a count, to show where that part is.
struct Trap {
    std::int64_t place = 0;  ///< a hot spot's, or `protocol::libraryPlace`
    std::uint64_t count = 0;
};

struct Request {
    protocol::Isolation isolation = protocol::Isolation::Alone;
    std::string function;
    std::string arguments;
    Allowance allowance;
    bool measured = false;  ///< a verdict will rest on its counts
    std::uint64_t signatureHash = 0;
    bool tracesLeaks = false;  ///< the reply's frames are to show where leaked memory came from
    Trap trap = {};
    bool isJudgedByStatus = false;  ///< a command that is a check, and may print any report
};

/// The replies to the first calls of a batch; none if any call printed, read or wrote anything.
struct BatchReplies {
    std::vector<Reply> replies;
    bool wentFurther = true;  ///< the runner began a call that has no reply here
};

/// A file that a check puts in the working folder.
struct InputFile {
    std::string path;
    std::string content;
    bool isExecutable = false;

    bool canBeRun() const { return isExecutable || content.starts_with("#!"); }
};

/// A file is longer than a check may read.
struct FileTooLarge {};
constexpr std::size_t largestFileMb = 64;

/// Whatever makes calls of the student's code. Tests have a fake one.
class Runner {
public:
    virtual ~Runner() = default;

    virtual Reply call(const Request& request) = 0;
    /// Makes the calls without a pause, on one small allowance in place of their own. Only for a
    /// job that `batchesCalls`, while no file has changed.
    virtual BatchReplies callAll(std::span<const Request> requests) = 0;

    /// Whether the working folder is anything but a fresh copy of the data.
    virtual bool hasChangedFiles() = 0;
    virtual void restoreFiles() = 0;
    virtual void putFile(const InputFile& file) = 0;
    /// Throws FileTooLarge.
    virtual std::optional<std::string> contentOf(const std::string& path) = 0;
    /// False where this machine's sandbox lets calls write no file.
    virtual bool allowsWriting() const = 0;

    /// Restores the files, and removes what calls left in the library's state.
    virtual void tidy() = 0;
    /// The next call gets processes that have run nothing yet.
    virtual void restart() = 0;
    /// Whether calls only sort variants out, so that a crash need not be seen twice.
    virtual bool isScreening() const { return false; }
};

}  // namespace assay
