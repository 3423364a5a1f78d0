#pragma once

#include <sys/stat.h>

#include <map>

#include "calls/runner.hpp"
#include "util/descriptor.hpp"
#include "util/files.hpp"

namespace assay {

/// The working folder of a submission's calls, which starts as a copy of the data. What is in it is
/// untrusted, so no link is followed. Paths are relative, with no "..".
class ScratchFolder {
public:
    /// A project's copies can be run, look newly built, and have a temporary folder among them.
    enum class Holds { Data, Project };
    /// `data` may be empty. Nothing is copied until the first `restore`.
    ScratchFolder(fs::path folder, fs::path data, Holds holds = Holds::Data);

    /// To be called whenever the student's code has run.
    void noteCall();
    bool hasChanged();
    /// For a folder with no data: after `backdate` and a call, `isStillEmpty` tells whether no file
    /// was in it at any time.
    void backdate() const;
    bool isStillEmpty() const;
    /// Copies again only what has changed.
    void restore();

    void write(const InputFile& file);
    /// Throws FileTooLarge.
    std::optional<std::string> read(const fs::path& path) const;
    /// The files, sorted.
    Strings listing() const;

    /// What the data and the check's own files take, which is not the student's doing.
    std::size_t givenEntries() const { return copies_.size() + writtenEntries_; }
    std::size_t givenBytes() const { return dataBytes_ + writtenBytes_; }

private:
    enum class State { Fresh, Unknown, Changed };

    std::vector<fs::path> strayEntries(const fs::path& under, std::size_t& intact) const;
    Descriptor makeFolders(const fs::path& path) const;
    Descriptor create(const fs::path& path, bool isExecutable) const;
    void handOver(const Descriptor& entry) const;
    void copy(const fs::path& path);

    fs::path folder_;
    fs::path data_;
    Holds holds_;
    std::time_t date_;  ///< of the copies
    struct stat owner_ {};
    State state_ = State::Changed;
    /// Each entry of the data, and its copy as it was made. A folder sorts before what it holds.
    std::map<fs::path, struct stat> copies_;
    std::size_t dataBytes_ = 0;
    std::size_t writtenEntries_ = 0;
    std::size_t writtenBytes_ = 0;
};

}  // namespace assay
