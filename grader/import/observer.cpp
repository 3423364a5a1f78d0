#include "import/observer.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "assay/protocol.hpp"
#include "calls/judge_run.hpp"
#include "calls/tool_output.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

/// Notes the files under a folder that any process opens.
class OpeningWatch {
public:
    OpeningWatch() : events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        if (events_.get() < 0) throwSystemError("watch which files the course's tests read");
    }

    void start(const fs::path& root, const Files& files) {
        std::set<fs::path> folders;
        for (const auto& [path, bytes] : files) folders.insert(fs::path(path).parent_path());
        for (const fs::path& folder : folders) {
            const int watch = ::inotify_add_watch(events_.get(), (root / folder).c_str(), IN_OPEN);
            if (watch < 0) throwSystemError("watch which files the course's tests read");
            folders_[watch] = folder;
        }
    }

    /// If there were too many to note, some are missing.
    std::set<std::string> opened() const {
        std::set<std::string> paths;
        std::array<char, 64 * kibibyte> buffer{};
        for (ssize_t size = 0; (size = ::read(events_.get(), buffer.data(), buffer.size())) > 0;) {
            for (const char* at = buffer.data(); at < buffer.data() + size;) {
                inotify_event event{};
                std::memcpy(&event, at, sizeof event);
                if (event.len > 0) paths.insert(folders_.at(event.wd) / (at + sizeof event));
                at += sizeof event + event.len;
            }
        }
        return paths;
    }

private:
    Descriptor events_;
    std::map<int, fs::path> folders_;
};

Limits generousLimits() {
    Limits limits;
    limits.processes = 64;
    limits.threads = 1024;
    return limits;
}

}  // namespace

std::string Observation::complaint() const {
    if (result.reply.ending != Ending::Returned)
        return "it " + failureOfEnding(result.reply, generousLimits()).message;
    if (const Strings names = absentModulesIn(result.output + result.errors); !names.empty())
        return format("it needs the Python module {}, which is not installed or not in the folder",
                      names[0]);
    static const Pattern cause(
        R"((?m)^.*(?:(?i:error)\b.*:|undefined reference|\*\*\* |not found).*$)");
    const std::string said = trim(result.output + result.errors);
    if (const Match match = cause.search(said)) return trim(match[0]);
    return said.empty() ? format("it ended with exit status {}", result.status)
                        : linesOf(said).back();
}

Observer::Observer(const GraderOptions& options, const fs::path& home)
    : machine_(options, generousLimits(), home) {}

Observation Observer::run(const Files& files, const std::string& line) const {
    const FolderSlot slot(machine_.cache().workFolder());
    for (const auto& [path, bytes] : files) {
        writeFile(slot.path() / path, bytes);
        if (bytes.starts_with("#!") || isBuiltProgram(bytes)) makeExecutable(slot.path() / path);
    }
    const auto workspace = machine_.sandbox().newWorkspace();
    const fs::path scratch = workspace->scratch();
    OpeningWatch watch;
    Observation seen{shell::runBuild(machine_, *workspace, slot.path(), {}, line,
                                     [&] { watch.start(scratch, files); })};
    seen.read = watch.opened();
    std::erase_if(seen.read, [&](const std::string& path) { return !files.contains(path); });
    for (const fs::path& path : filesUnder(scratch)) {
        if (*path.begin() == protocol::temporaryFolder || fs::is_symlink(scratch / path)) continue;
        std::string bytes = readFile(scratch / path);
        const auto before = files.find(path);
        if (before == files.end() || before->second != bytes) seen.made[path] = std::move(bytes);
    }
    return seen;
}

Files Observer::neededBy(const Files& base, const Files& spare, const std::string& line,
                         const Observation& whole, const Likeness& isAlike) const {
    Files needed;
    Strings unread;
    for (const auto& file : spare) {
        if (whole.read.contains(file.first)) {
            needed.insert(file);
        } else {
            unread.push_back(file.first);
        }
    }
    const auto sufficesWith = [&](std::size_t count) {
        Files files = overlaid(base, needed);
        for (std::size_t at = 0; at < count; ++at) files[unread[at]] = spare.at(unread[at]);
        return isAlike(run(files, line));
    };
    if (unread.empty() || sufficesWith(0)) return needed;
    // A test may be slow, so the likeliest files are tried first.
    const auto isLikely = [&](const std::string& path) { return neededUnread_.contains(path); };
    const auto likely = static_cast<std::size_t>(
        std::stable_partition(unread.begin(), unread.end(), isLikely) - unread.begin());
    if (likely > 0 && sufficesWith(likely)) {
        unread.resize(likely);
    } else if (!sufficesWith(unread.size())) {
        // A run that never repeats says nothing about the files.
        return needed;
    }
    // The last file of the shortest list that suffices is needed, and often its neighbours too.
    const auto takeLast = [&] {
        needed[unread.back()] = spare.at(unread.back());
        neededUnread_.insert(unread.back());
        unread.pop_back();
    };
    while (!unread.empty()) {
        if (!sufficesWith(unread.size() - 1)) {
            takeLast();
            continue;
        }
        unread.pop_back();
        if (unread.empty() || sufficesWith(0)) break;
        std::size_t low = 0, high = unread.size();
        while (high - low > 1) {
            const std::size_t middle = (low + high) / 2;
            (sufficesWith(middle) ? high : low) = middle;
        }
        unread.resize(high);
        takeLast();
    }
    return needed;
}

Files overlaid(Files under, const Files& over) {
    for (const auto& [path, bytes] : over) under[path] = bytes;
    return under;
}

bool isBuiltProgram(const std::string& bytes) { return bytes.starts_with("\177ELF"); }

}  // namespace assay::importing
