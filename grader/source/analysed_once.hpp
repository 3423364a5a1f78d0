#pragma once

#include <map>
#include <string>
#include <string_view>

namespace assay {

/// What `analyse` makes of the text. Intake, the build and scoring all ask about an answer's files,
/// so each thread keeps its latest results. An edited file is another text.
template <auto analyse>
auto analysedOnce(std::string_view text) {
    constexpr std::size_t mostBytes = 128 << 10;
    thread_local std::map<std::string, decltype(analyse(text)), std::less<>> known;
    thread_local std::size_t bytes = 0;
    if (const auto found = known.find(text); found != known.end()) return found->second;
    if (text.size() > mostBytes) return analyse(text);
    bytes += text.size();
    if (bytes > mostBytes) {
        known.clear();
        bytes = text.size();
    }
    return known.emplace(text, analyse(text)).first->second;
}

}  // namespace assay
