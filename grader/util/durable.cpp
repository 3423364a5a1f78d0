#include "util/durable.hpp"

#include <fcntl.h>

#include "util/descriptor.hpp"
#include "util/error.hpp"

namespace assay {

void flushToDisk(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file || (::fsync(file.get()) != 0 && errno != EINVAL))
        throwSystemError("write " + path.string());
}

void writeDurably(const fs::path& path, std::string_view bytes) {
    if (readIfPresent(path) == bytes) return;
    const fs::path draft = path.parent_path() / ("." + path.filename().string());
    writeFile(draft, "");
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    writeFile(draft, bytes);
    flushToDisk(draft);
    fs::rename(draft, path);
    flushToDisk(path.parent_path());
}

}  // namespace assay
