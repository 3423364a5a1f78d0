#include "toolchain/installation.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay {
namespace {

fs::path installed(const fs::path& relative) {
    fs::path path = installation::program().parent_path().parent_path() / relative;
    if (!fs::exists(path)) throw GraderError(path.string() + " is missing; install Assay again");
    return path;
}

}  // namespace

fs::path installation::program() {
    static const fs::path path = fs::read_symlink("/proc/self/exe");
    return path;
}

fs::path installation::library(const fs::path& name) { return installed("lib/assay" / name); }

fs::path installation::shared(const fs::path& name) { return installed("share/assay" / name); }

std::string installation::version() { return ASSAY_VERSION; }

std::string identityOf(const fs::path& file) {
    return format("{} {} {}", fs::canonical(file).filename().string(), fs::file_size(file),
                  fs::last_write_time(file).time_since_epoch().count());
}

std::string hashOfFiles(const fs::path& root, const std::vector<fs::path>& files) {
    Hasher hasher;
    for (const fs::path& file : files) hasher.add(file.string()).add(readFile(root / file));
    return hasher.hex();
}

std::string hashOfFolder(const fs::path& folder) { return hashOfFiles(folder, filesUnder(folder)); }

}  // namespace assay
