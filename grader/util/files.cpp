#include "util/files.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "util/descriptor.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::string_view unfinishedPrefix = ".unfinished-";

void makeParent(const fs::path& path) {
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
}

void writeAll(const Descriptor& file, std::string_view bytes, const fs::path& name) {
    if (!file) throwSystemError("write " + name.string());
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0) throwSystemError("write " + name.string());
        bytes.remove_prefix(written);
    }
}

Descriptor create(const fs::path& path) {
    makeParent(path);
    return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
}

}  // namespace

std::optional<std::string> readIfPresent(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return std::nullopt;
    std::string bytes;
    std::array<char, 32 * kibibyte> buffer;
    for (ssize_t count = 0; (count = ::read(file.get(), buffer.data(), buffer.size())) != 0;) {
        if (count < 0) return std::nullopt;
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

std::string readFile(const fs::path& path) {
    std::optional<std::string> bytes = readIfPresent(path);
    if (!bytes) throwSystemError("read " + path.string());
    return std::move(*bytes);
}

std::string readUserText(const fs::path& path, std::size_t sizeLimit) {
    if (!fs::is_regular_file(path)) {
        throw InputError(path.string() + ": there is no such file; check the path");
    }
    if (fs::file_size(path) > sizeLimit) {
        throw InputError(format("{}: larger than the limit of {} KiB; is this the right file?",
                                path.string(), sizeLimit / kibibyte));
    }
    const auto bytes = readIfPresent(path);
    if (!bytes) throw InputError(path.string() + ": cannot be read; check its permissions");
    return decodeText(*bytes).text;
}

std::optional<std::string> encodingWarning(const fs::path& path) {
    const std::string encoding = decodeText(readIfPresent(path).value_or("")).encoding;
    if (encoding.empty() || encoding == "UTF-16" || encoding == "UTF-32") return std::nullopt;
    return format(
        "{} was read as {}. Any part of it in another encoding is garbled; save it as UTF-8.",
        path.filename().string(), encoding);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    writeAll(create(path), bytes, path);
}

void writeAtomically(const fs::path& path, std::string_view bytes) {
    if (readIfPresent(path) == bytes) return;
    const fs::path draft = path.parent_path() / format("{}{}", unfinishedPrefix, ::gettid());
    try {
        writeAll(create(draft), bytes, path);
        fs::rename(draft, path);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

void removeUnfinishedWrites(const fs::path& folder) {
    for (const fs::path& file : filesUnder(folder)) {
        if (file.filename().string().starts_with(unfinishedPrefix)) fs::remove(folder / file);
    }
}

void refuseUnreadableFolder(const fs::directory_entry& entry) {
    if (entry.is_directory() && ::access(entry.path().c_str(), R_OK | X_OK) != 0 && errno == EACCES)
        throwSystemError("read " + entry.path().string());
}

std::vector<fs::path> filesUnder(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::is_directory(folder)) return files;
    refuseUnreadableFolder(fs::directory_entry(folder));
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_symlink()) refuseUnreadableFolder(entry);
        if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
    }
    std::sort(files.begin(), files.end());
    return files;
}

// Not fs::copy_file, which reports a full disk as an input/output error.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    return entries;
}

std::string stampOfFile(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return "";
    return format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                  status.st_ctim.tv_nsec);
}

void copyFile(const fs::path& from, const fs::path& to) {
    const Descriptor source(::open(from.c_str(), O_RDONLY | O_CLOEXEC));
    if (!source) throwSystemError("read " + from.string());
    const Descriptor target = create(to);
    if (!target) throwSystemError("write " + to.string());
    for (ssize_t count = 1; count > 0;) {
        count = ::sendfile(target.get(), source.get(), nullptr, 64 * mebibyte);
        if (count < 0) throwSystemError("write " + to.string());
    }
    fs::permissions(to, fs::status(from).permissions() | fs::perms::owner_write);
}

void copyFolder(const fs::path& from, const fs::path& to) {
    for (const fs::path& file : filesUnder(from)) copyFile(from / file, to / file);
}

void linkOrCopy(const fs::path& from, const fs::path& to) {
    makeParent(to);
    if (::link(from.c_str(), to.c_str()) == 0) return;
    copyFile(from, to);
    fs::last_write_time(to, fs::last_write_time(from));
}

bool isExecutable(const fs::path& path) {
    return (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

void makeExecutable(const fs::path& path) { fs::permissions(path, static_cast<fs::perms>(0755)); }

bool isWithin(const fs::path& path, const fs::path& folder) {
    const auto resolved = [](const fs::path& any) {
        return (fs::weakly_canonical(fs::absolute(any)) / "").string();
    };
    return resolved(path).starts_with(resolved(folder));
}

void requireEmptyFolder(const fs::path& folder) {
    if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
        throw InputError(folder.string() + ": already exists; name a new or empty folder");
    }
}

}  // namespace assay
