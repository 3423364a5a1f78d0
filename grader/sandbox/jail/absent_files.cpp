#include "sandbox/jail/absent_files.hpp"

#include "assay/protocol.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

bool hasWord(const std::string& text, const std::string& word) {
    for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) {
        if ((at == 0 || !isWordCharacter(text[at - 1])) && !isWordCharacter(text[at + word.size()]))
            return true;
    }
    return false;
}

bool isProse(const fs::path& file) {
    return isOneOf(file.extension().string(), {".md", ".rst", ".txt", ".html"}) ||
           file.filename().string().starts_with("README");
}

}  // namespace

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
    // Compilers and build tools are ignored: they look for each header in every folder of a search
    // path, and for optional includes.
    const fs::path program = fs::read_symlink(process / "exe", error);
    if (!contains(program.string(), "/gcc/") && !contains(program.string(), "/llvm") &&
        !isOneOf(program.filename().string(), {"make", "cmake", "ctest"}))
        sought_.insert(inside);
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
            if (hasWord(text, path.filename())) named.insert(path);
        }
    };
    search(command);
    for (const fs::path& file : filesUnder(folder_)) {
        // Binary files are not searched, as a built program names the libraries that the linker
        // looked for.
        const std::string bytes = readIfPresent(folder_ / file).value_or("");
        if (!isProse(file) && bytes.find('\0') == std::string::npos) search(bytes);
    }
    return named.empty() ? "" : named.begin()->string();
}

}  // namespace assay
