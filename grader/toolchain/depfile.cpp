#include "toolchain/depfile.hpp"

namespace assay {

Strings parseDepfile(std::string_view text) {
    text.remove_prefix(text.find(':') + 1);
    Strings files(1);
    while (!text.empty()) {
        const bool escaped =
            text.starts_with("\\ ") || text.starts_with("\\#") || text.starts_with("$$");
        if (escaped) {
            files.back() += text[1];
        } else if (text[0] == ' ' || text[0] == '\n' || text.starts_with("\\\n")) {
            files.emplace_back();
        } else {
            files.back() += text[0];
        }
        text.remove_prefix(escaped ? 2 : 1);
    }
    std::erase(files, "");
    return files;
}

}  // namespace assay
