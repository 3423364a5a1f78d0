#pragma once

#include "course/manifest.hpp"
#include "util/lock.hpp"

namespace assay {

/// What a run has to tell the instructor.
struct ClassReport {
    Manifest manifest;
    std::vector<Result> results;
    Strings moved;  ///< a line for each student whose total has changed
    Strings removed;
    Strings errors;  ///< the distinct reasons for which the grader failed
};

/// The folder that `grade` and `merge` write, locked for as long as this exists. Every file is
/// replaced atomically, and the class's files come last, so a run can be killed and repeated.
class OutputFolder {
public:
    /// Waits for any other run. Refuses a folder that holds another share of the class.
    OutputFolder(const fs::path& path, Shard shard);

    static fs::path resultFile(const std::string& key) {
        return fs::path("results") / (key + ".json");
    }
    static fs::path feedbackFile(const std::string& key) {
        return fs::path("feedback") / (key + ".html");
    }
    static fs::path sourcesFolder(const std::string& key) { return fs::path("sources") / key; }

    /// The stored result, if it is complete and so better than one in which the grader failed.
    std::optional<Result> goodResult(const std::string& key) const;

    using Sources = std::map<std::string, std::string>;
    /// May be called from any thread, for different students.
    void writeStudent(const std::string& key, const std::string& json, const std::string& feedback,
                      const Sources& sources) const;

    ClassReport finish(Manifest manifest, std::vector<Result> results) const;

private:
    Strings setAsideOthers(const Manifest& manifest) const;

    fs::path path_;
    std::optional<FileLock> lock_;
    std::optional<Manifest> previous_;
};

}  // namespace assay
