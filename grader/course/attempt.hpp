#pragma once

#include <algorithm>

#include "intake/submission.hpp"
#include "model/result.hpp"
#include "util/timestamp.hpp"

namespace assay {

enum class Lms { None, Canvas, Moodle, Blackboard, Brightspace, Gradescope, Inbox };

inline Strings namesOf(Lms /*tag*/) {
    return {"plain", "Canvas", "Moodle", "Blackboard", "Brightspace", "Gradescope", "an inbox"};
}

/// What the name on a hand-in can be.
enum class Naming { PersonOrTeam, Person, Anonymous, AfterTitle };

inline Strings namesOf(Naming /*tag*/) {
    return {"person_or_team", "person", "anonymous", "after_title"};
}

/// Whose a hand-in is, as the download alone says.
struct Sender {
    Lms lms = Lms::None;
    std::string label;  ///< the same in every download from that LMS, and nobody else's
    Identity identity;
    Naming naming = Naming::PersonOrTeam;

    void describe(auto& field) {
        field("lms", lms);
        field("label", label);
        identity.describe(field);
        field("naming", naming);
    }
};

struct AttemptFile : StoredFile {
    std::string kept;  ///< its copy, under the student's folder in sources/; empty if there is none
    std::string downloadName;  ///< what feedback must be called to find its way back

    void describe(auto& field) {
        field("path", path);
        field.ifSet("upload", upload);
        field.ifSet("kept", kept);
        field.ifSet("download_name", downloadName);
    }
};

/// A file of an attempt, or of an archive in it.
struct ListedFile {
    std::string path;
    std::string hash;           ///< of a source file's text
    bool isRecognised = false;  ///< as an answer to some problem, a helper or a provided file

    void describe(auto& field) {
        field("path", path);
        field.ifSet("hash", hash);
        field.ifSet("recognised", isRecognised);
    }
};

enum class Origin { Download, Commit, Instructor };

inline Strings namesOf(Origin /*tag*/) { return {"download", "commit", "instructor"}; }

/// Whom else an inbox has given an attempt. `Apart` is from when members of the team had each their
/// own work.
enum class Sharing { Own, Team, FormerTeam, Apart };

inline Strings namesOf(Sharing /*tag*/) { return {"own", "team", "former_team", "apart"}; }

/// The files that were handed in at one time.
struct Attempt {
    Sender sender;
    Origin origin = Origin::Download;
    Sharing sharing = Sharing::Own;
    bool added = false;    ///< it came with `--add`, so a later run need not bring it again
    unsigned arrival = 0;  ///< orders the runs that brought work, from the first `--add` on
    std::optional<Timestamp> time;
    bool markedLate = false;  ///< the LMS says so, without saying by how much
    std::vector<AttemptFile> files;
    std::string hash;  ///< of the files' bytes
    std::vector<ListedFile> contents;
    Doubts refusals;  ///< what could not be read
    Strings notes;
    Doubts flags;
    bool arrivedLate = false;            ///< it is new in a later run, after the due time
    std::optional<Timestamp> committed;  ///< of a clone's working files: its newest commit's time
    /// On a clone's newest commit: the deadlines for which the commit that counts was read.
    std::optional<Timestamp> readFrom, readUntil;
    bool hasUnreadHistory = false;  ///< it came with a .git that could have dated it
    fs::path clone;                 ///< the .git folder beside these working files; not stored

    /// Larger for a later one, where the download numbers its uploads; otherwise 0.
    std::int64_t upload() const {
        std::int64_t latest = 0;
        for (const AttemptFile& file : files) latest = std::max(latest, file.upload);
        return latest;
    }

    bool isFromClone() const { return origin == Origin::Commit || committed || !clone.empty(); }

    void describe(auto& field) {
        field("sender", sender);
        field("origin", origin);
        field.ifSet("sharing", sharing);
        field.ifSet("added", added);
        field.ifSet("arrival", arrival);
        describeTime(field, "time", time);
        field.ifSet("marked_late", markedLate);
        field("files", files);
        field("hash", hash);
        field("contents", contents);
        describeDoubts(field, "refusals", refusals);
        field.ifSet("notes", notes);
        describeDoubts(field, "flags", flags);
        field.ifSet("arrived_late", arrivedLate);
        describeTime(field, "committed", committed);
        describeTime(field, "read_from", readFrom);
        describeTime(field, "read_until", readUntil);
        field.ifSet("unread_history", hasUnreadHistory);
    }
};

/// Larger files are listed, but neither hashed nor kept.
constexpr std::size_t keptFileLimit = 256 * mebibyte;

/// The bytes of a handed-in file; empty for a link, or one that is unreadable or too large.
std::optional<std::string> bytesOf(const StoredFile& file);
std::string hashOfFiles(const std::vector<AttemptFile>& files);

}  // namespace assay
