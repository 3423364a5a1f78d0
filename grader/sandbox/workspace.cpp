#include "sandbox/workspace.hpp"

#include <unistd.h>

#include "util/error.hpp"

namespace assay {

Workspace::Workspace(const fs::path& parent, Layer layer) : slot_(parent), layer_(layer) {
    fs::create_directory(scratch());
    if (layer != Layer::Uid) return;
    for (const fs::path& folder : {path(), scratch()}) {
        if (::chown(folder.c_str(), user(), sandboxGroup) != 0)
            throwSystemError("chown " + folder.string());
    }
    fs::permissions(path(), fs::perms::owner_read | fs::perms::owner_exec);
}

// The instructor's umask may be strict; the workspace's own mode keeps others out.
void Workspace::openUp(const fs::path& name) const {
    if (layer_ != Layer::Uid) return;
    for (fs::path part = name; !part.empty(); part = part.parent_path()) {
        fs::permissions(path() / part, fs::perms::others_read | fs::perms::others_exec,
                        fs::perm_options::add);
    }
}

void Workspace::write(const fs::path& name, std::string_view text) const {
    writeFile(path() / name, text);
    openUp(name);
}

void Workspace::copyIn(const fs::path& file, const fs::path& name) const {
    linkOrCopy(file, path() / name);
    openUp(name);
}

void Workspace::keep(const fs::path& name) const {
    fs::rename(scratch() / name, path() / name);
    openUp(name);
}

void Workspace::clear() const {
    for (const fs::path& folder : {scratch(), path()}) {
        const std::vector<fs::path> entries(fs::directory_iterator(folder), {});
        for (const fs::path& entry : entries) {
            if (entry != scratch()) fs::remove_all(entry);
        }
    }
}

}  // namespace assay
