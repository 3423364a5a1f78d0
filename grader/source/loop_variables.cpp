#include "source/loop_variables.hpp"

#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {

std::optional<Location> findLoopVariable(const Answer& answer, const Strings& names) {
    static const Pattern loop(R"(\bfor\s*\(\s*(?:[\w:<>]+[\s&]+)*(\w+)\s*[=:{])");
    for (const SourceFile& file : answer.files) {
        for (const Match& match : loop.searchAll(lexSource(file.text).code)) {
            if (has(names, match[1])) return Location{file.path, lineAt(file.text, match.position)};
        }
    }
    return std::nullopt;
}

}  // namespace assay
