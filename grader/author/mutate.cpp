#include "author/mutate.hpp"

#include "source/edit.hpp"
#include "source/lexer.hpp"

namespace assay {

std::vector<Mutant> mutantsOf(const std::string& source) {
    return mutantsFrom(edits::mutationsOf(source), source, lexSource(source).code);
}

std::vector<Mutant> mutantsFrom(const std::vector<edits::Edit>& mutations,
                                const std::string& source, const std::string& code) {
    std::vector<Mutant> mutants;
    for (const edits::Edit& edit : mutations) {
        const std::size_t start = code.rfind('\n', edit.begin) + 1;
        const std::size_t end = code.find_last_not_of(" \n", code.find('\n', edit.end)) + 1;
        mutants.push_back({lineAt(source, edit.begin), trim(source.substr(start, end - start)),
                           trim(edit.appliedTo(source.substr(0, end)).substr(start)),
                           edit.appliedTo(source)});
    }
    return mutants;
}

}  // namespace assay
