#include "author/mutate.hpp"

#include "source/edit.hpp"
#include "source/lexer.hpp"

namespace assay {

std::vector<Mutant> mutantsOf(const std::string& source) {
    const std::string code = lexSource(source).code;
    std::vector<Mutant> mutants;
    for (const edits::Edit& edit : edits::mutationsOf(source)) {
        const std::size_t start = code.rfind('\n', edit.begin) + 1;
        const std::size_t end = code.find_last_not_of(" \n", code.find('\n', edit.end)) + 1;
        mutants.push_back({lineAt(source, edit.begin), trim(source.substr(start, end - start)),
                           trim(edit.appliedTo(source.substr(0, end)).substr(start)),
                           edit.appliedTo(source)});
    }
    return mutants;
}

}  // namespace assay
