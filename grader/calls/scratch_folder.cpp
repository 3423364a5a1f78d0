#include "calls/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "util/error.hpp"
#include "util/lock.hpp"

namespace assay {
namespace {

// Copies are dated in the past. Any write moves the date, however soon it comes, and the sandbox
// lets no program set it back.
std::time_t dateOfCopies(ScratchFolder::Holds holds) {
    // A build would start again if its files were older than the system's headers.
    constexpr std::time_t longAgo = 946'684'800, justNow = 5;
    return holds == ScratchFolder::Holds::Data ? longAgo : std::time(nullptr) - justNow;
}

std::array<timespec, 2> bothTimes(std::time_t date) { return {{{date, 0}, {date, 0}}}; }

bool isSameEntry(const struct stat& now, const struct stat& made) {
    return now.st_ino == made.st_ino && now.st_mode == made.st_mode &&
           (S_ISDIR(now.st_mode) || (now.st_size == made.st_size && now.st_mtime == made.st_mtime));
}

Descriptor openFolder(int parent, const fs::path& name) {
    return Descriptor(
        ::openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

}  // namespace

ScratchFolder::ScratchFolder(fs::path folder, fs::path data, Holds holds)
    : folder_(std::move(folder)),
      data_(std::move(data)),
      holds_(holds),
      date_(dateOfCopies(holds)) {
    if (::stat(folder_.c_str(), &owner_) != 0) throwSystemError("read " + folder_.string());
    if (holds == Holds::Project) copies_[protocol::temporaryFolder] = {};
    if (data_.empty()) return;
    for (const auto& entry :
         fs::recursive_directory_iterator(data_, fs::directory_options::follow_directory_symlink)) {
        if (entry.is_regular_file()) dataBytes_ += entry.file_size();
        if (entry.is_regular_file() || entry.is_directory())
            copies_[entry.path().lexically_relative(data_)] = {};
    }
}

void ScratchFolder::noteCall() {
    if (state_ == State::Fresh) state_ = State::Unknown;
}

// The entries that a call added or changed. `intact` counts the untouched data files.
std::vector<fs::path> ScratchFolder::strayEntries(const fs::path& under,
                                                  std::size_t& intact) const {
    std::vector<fs::path> strays;
    for (const auto& entry : fs::directory_iterator(folder_ / under)) {
        const fs::path path = under / entry.path().filename();
        const auto made = copies_.find(path);
        struct stat now {};
        if (made == copies_.end() || ::lstat(entry.path().c_str(), &now) != 0 ||
            !isSameEntry(now, made->second)) {
            strays.push_back(path);
            continue;
        }
        ++intact;
        if (S_ISDIR(now.st_mode))
            std::ranges::move(strayEntries(path, intact), std::back_inserter(strays));
    }
    return strays;
}

void ScratchFolder::backdate() const {
    ::utimensat(AT_FDCWD, folder_.c_str(), bothTimes(date_).data(), 0);
}

// Most folders stay empty, and a listing after every call would cost more than many a call.
bool ScratchFolder::isStillEmpty() const {
    struct stat now {};
    return state_ == State::Unknown && copies_.empty() && ::stat(folder_.c_str(), &now) == 0 &&
           now.st_mtime == date_;
}

bool ScratchFolder::hasChanged() {
    if (isStillEmpty()) state_ = State::Fresh;
    if (state_ == State::Unknown) {
        // Before the listing, so that a file made meanwhile is in it or moves the date.
        if (copies_.empty()) backdate();
        std::size_t intact = 0;
        state_ = strayEntries({}, intact).empty() && intact == copies_.size() ? State::Fresh
                                                                              : State::Changed;
    }
    return state_ == State::Changed;
}

void ScratchFolder::restore() {
    if (!hasChanged()) return;
    std::size_t intact = 0;
    for (const fs::path& stray : strayEntries({}, intact)) removeTree(folder_ / stray);
    for (const auto& [path, made] : copies_) {
        if (!fs::exists(fs::symlink_status(folder_ / path))) copy(path);
    }
    writtenEntries_ = writtenBytes_ = 0;
    state_ = State::Fresh;
}

// Under the uid layer we are root, and the program must be able to change its copies.
void ScratchFolder::handOver(const Descriptor& entry) const {
    if (owner_.st_uid != ::geteuid() && ::fchown(entry.get(), owner_.st_uid, owner_.st_gid) != 0)
        throwSystemError("give away a file in " + folder_.string());
}

// Whatever a call left in the way is removed.
Descriptor ScratchFolder::makeFolders(const fs::path& path) const {
    Descriptor folder = openFolder(AT_FDCWD, folder_);
    fs::path reached = folder_;
    for (const fs::path& name : path) {
        reached /= name;
        Descriptor next = openFolder(folder.get(), name);
        if (!next) {
            removeTree(reached);
            ::mkdirat(folder.get(), name.c_str(), 0755);
            next = openFolder(folder.get(), name);
            if (!next) throwSystemError("make " + reached.string());
            handOver(next);
        }
        folder = std::move(next);
    }
    return folder;
}

Descriptor ScratchFolder::create(const fs::path& path, bool isExecutable) const {
    const Descriptor folder = makeFolders(path.parent_path());
    removeTree(folder_ / path);
    Descriptor file(::openat(folder.get(), path.filename().c_str(),
                             O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isExecutable ? 0755 : 0644));
    if (!file) throwSystemError("write " + (folder_ / path).string());
    handOver(file);
    return file;
}

void ScratchFolder::copy(const fs::path& path) {
    const bool isProject = holds_ == Holds::Project;
    const bool isFolder =
        (isProject && path == protocol::temporaryFolder) || fs::is_directory(data_ / path);
    const Descriptor target =
        isFolder ? makeFolders(path) : create(path, isProject && isExecutable(data_ / path));
    const Descriptor source(::open((data_ / path).c_str(), O_RDONLY | O_CLOEXEC));
    for (ssize_t count = isFolder ? 0 : 1; count > 0;) {
        count = ::sendfile(target.get(), source.get(), nullptr, 64 * mebibyte);
        if (count < 0) throwSystemError("copy " + (data_ / path).string());
    }
    if (::futimens(target.get(), bothTimes(date_).data()) != 0 ||
        ::fstat(target.get(), &copies_.at(path)) != 0)
        throwSystemError("copy " + (data_ / path).string());
}

void ScratchFolder::write(const InputFile& given) {
    const fs::path path = given.path;
    std::string_view content = given.content;
    state_ = State::Changed;
    writtenEntries_ += std::distance(path.begin(), path.end());
    writtenBytes_ += content.size();
    for (const Descriptor file = create(path, given.canBeRun()); !content.empty();) {
        const ssize_t count = ::write(file.get(), content.data(), content.size());
        if (count < 0) throwSystemError("write " + (folder_ / path).string());
        content.remove_prefix(count);
    }
}

std::optional<std::string> ScratchFolder::read(const fs::path& path) const {
    Descriptor folder = openFolder(AT_FDCWD, folder_);
    for (const fs::path& name : path.parent_path()) folder = openFolder(folder.get(), name);
    const Descriptor file(::openat(folder.get(), path.filename().c_str(),
                                   O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    if (static_cast<std::size_t>(status.st_size) > largestFileMb * mebibyte) throw FileTooLarge();
    std::string content(status.st_size, '\0');
    const ssize_t count = ::read(file.get(), content.data(), content.size());
    if (count < 0) throwSystemError("read " + (folder_ / path).string());
    content.resize(count);
    return content;
}

Strings ScratchFolder::listing() const {
    Strings names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder_, fs::directory_options::skip_permission_denied, error);
         !error && entry != end(entry); entry.increment(error)) {
        std::error_code ignored;
        if (entry->is_regular_file(ignored))
            names.push_back(entry->path().lexically_relative(folder_));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace assay
