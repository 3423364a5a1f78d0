#include "course/lms/git_clone.hpp"

#include <git2.h>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

constexpr std::size_t treeEntryLimit = 20'000;
constexpr std::size_t historyLimit = 100'000;
constexpr std::size_t treeDepthLimit = 100;

void requireGit(int status) {
    if (status >= 0) return;
    const git_error* error = ::git_error_last();
    throw InputError(format("cannot be read ({}); clone it again",
                            error != nullptr ? error->message : "it is damaged"));
}

template <class T>
using GitPointer = std::unique_ptr<T, void (*)(T*)>;

template <class T, class Open, class... Arguments>
GitPointer<T> openGit(void (*release)(T*), Open open, Arguments... arguments) {
    T* opened = nullptr;
    requireGit(open(&opened, arguments...));
    return {opened, release};
}

class CommitReader {
public:
    CommitReader(git_repository* repository, fs::path folder)
        : repository_(repository),
          objects_(openGit(::git_odb_free, ::git_repository_odb, repository)),
          folder_(std::move(folder)) {}

    std::vector<AttemptFile> files;

    void addTree(const git_oid* id, const std::string& prefix, std::size_t depth) {
        if (depth > treeDepthLimit) throw InputError("has folders nested past the limit of 100");
        const auto tree = openGit(::git_tree_free, ::git_tree_lookup, repository_, id);
        for (std::size_t index = 0; index < ::git_tree_entrycount(tree.get()); ++index) {
            const git_tree_entry* entry = ::git_tree_entry_byindex(tree.get(), index);
            const std::string path = cleanPath(prefix + ::git_tree_entry_name(entry));
            const git_filemode_t mode = ::git_tree_entry_filemode(entry);
            allowance_.spend(1, 0);
            if (isClutter(path)) continue;
            if (mode == GIT_FILEMODE_TREE) {
                addTree(::git_tree_entry_id(entry), path + "/", depth + 1);
            } else if (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE) {
                addBlob(::git_tree_entry_id(entry), path);
            } else {
                files.push_back({{path, {}}});  // A link or a submodule.
            }
        }
    }

private:
    void addBlob(const git_oid* id, const std::string& path) {
        std::size_t size = 0;
        git_object_t type = GIT_OBJECT_ANY;
        requireGit(::git_odb_read_header(&size, &type, objects_.get(), id));
        allowance_.spend(0, size);
        const auto blob = openGit(::git_blob_free, ::git_blob_lookup, repository_, id);
        files.push_back({{path, folder_ / std::to_string(files.size())}});
        writeFile(files.back().location,
                  {static_cast<const char*>(::git_blob_rawcontent(blob.get())),
                   ::git_blob_rawsize(blob.get())});
    }

    git_repository* repository_;
    GitPointer<git_odb> objects_;
    fs::path folder_;
    ArchiveAllowance allowance_{treeEntryLimit, keptFileLimit};
};

Timestamp timeOf(const git_commit* commit) {
    const std::chrono::seconds offset = std::chrono::minutes(::git_commit_time_offset(commit));
    // The date is whatever the student set, so keep it to one that can be written down.
    const auto since = std::clamp<std::int64_t>(::git_commit_time(commit), 0, 32'000'000'000);
    return {std::chrono::seconds(since) + offset, offset};
}

Attempt attemptFrom(git_commit* commit, const fs::path& scratch) {
    const std::string id = ::git_oid_tostr_s(::git_commit_id(commit));
    CommitReader reader(::git_commit_owner(commit), scratch / id);
    reader.addTree(::git_commit_tree_id(commit), "", 0);
    Attempt attempt{.origin = Origin::Commit, .time = timeOf(commit), .files = reader.files};
    attempt.hash = hashOfFiles(attempt.files);
    attempt.notes = {format("Commit {} is dated {}, by the student's own clock.", id.substr(0, 10),
                            toString(timeOf(commit)))};
    return attempt;
}

GitPointer<git_repository> openClone(const fs::path& gitFolder) {
    static const int started = ::git_libgit2_init();
    requireGit(started);
    // Opened as bare, a clone may belong to another user.
    return openGit(::git_repository_free, ::git_repository_open_bare, gitFolder.c_str());
}

GitPointer<git_commit> newestCommitOf(git_repository* repository) {
    git_oid head;
    requireGit(::git_reference_name_to_id(&head, repository, "HEAD"));
    return openGit(::git_commit_free, ::git_commit_lookup, repository, &head);
}

}  // namespace

std::optional<Timestamp> timeOfNewestCommit(const fs::path& gitFolder) {
    try {
        const auto repository = openClone(gitFolder);
        return timeOf(newestCommitOf(repository.get()).get());
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<Attempt> commitsAround(const fs::path& gitFolder, Instant deadline,
                                   const fs::path& scratch) {
    const auto repository = openClone(gitFolder);
    if (::git_repository_head_unborn(repository.get()) == 1) return {};
    auto commit = newestCommitOf(repository.get());
    std::vector<Attempt> attempts = {attemptFrom(commit.get(), scratch)};
    // First parents only: a branch that was merged later was not the work as it then stood.
    for (std::size_t step = 0; timeOf(commit.get()).instant() > deadline; ++step) {
        if (::git_commit_parentcount(commit.get()) == 0) break;
        if (step == historyLimit)
            throw InputError("has more than the limit of 100,000 late commits");
        commit = openGit(::git_commit_free, ::git_commit_parent, commit.get(), 0U);
        const Timestamp time = timeOf(commit.get());
        std::optional<Timestamp>& until = attempts.back().readUntil;
        if (time.instant() <= deadline) {
            attempts.insert(attempts.begin(), attemptFrom(commit.get(), scratch));
        } else if (!until || time.instant() < until->instant()) {
            until = time;
        }
    }
    if (timeOf(commit.get()).instant() <= deadline) attempts.back().readFrom = timeOf(commit.get());
    return attempts;
}

}  // namespace assay
