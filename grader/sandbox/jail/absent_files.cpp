#include "sandbox/jail/absent_files.hpp"

#include "assay/protocol.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

namespace assay {

void AbsentFiles::note(const StoppedCall& opening) {
    constexpr std::size_t mostSought = 1000;
    const fs::path process = "/proc/" + std::to_string(opening.thread());
    const fs::path named = opening.firstPath();
    std::error_code error;
    const fs::path path =
        (named.is_absolute() ? named
                             : fs::read_symlink(process / opening.baseFolder(), error) / named)
            .lexically_normal();
    const fs::path inside = path.lexically_relative(folder_);
    if (inside.empty() || isOneOf(inside.begin()->string(), {"..", protocol::temporaryFolder}) ||
        sought_.size() == mostSought || fs::exists(path, error))
        return;
    // A compiler looks for each header in every folder of its search path.
    const std::string program = fs::read_symlink(process / "exe", error);
    if (!contains(program, "/gcc/") && !contains(program, "/llvm")) sought_.insert(inside);
}

std::string AbsentFiles::firstNamed(const std::string& command) const {
    std::error_code error;
    std::set<fs::path> absent = sought_, named;
    std::erase_if(absent, [&](const fs::path& path) {
        return !path.has_filename() || fs::exists(folder_ / path, error);
    });
    if (absent.empty()) return "";
    const auto search = [&](const std::string& text) {
        for (const fs::path& path : absent) {
            if (contains(text, path.filename().string())) named.insert(path);
        }
    };
    search(command);
    for (const fs::path& file : filesUnder(folder_)) {
        // What was built names the libraries that the linker looked for.
        const std::string bytes = readIfPresent(folder_ / file).value_or("");
        if (bytes.find('\0') == std::string::npos) search(bytes);
    }
    return named.empty() ? "" : named.begin()->string();
}

}  // namespace assay
