#include "import/documentation.hpp"

#include "model/language.hpp"
#include "source/definitions.hpp"

namespace assay::importing {
namespace {

void addCommentsIn(const Files& files, std::map<std::string, std::string>& texts) {
    for (const auto& [path, text] : files) {
        if (languageOfFile(path) == nullptr) continue;
        const std::vector<Comment> comments = lexSource(text).comments;
        const std::vector<Definition> definitions = definitionsIn(text, path);
        for (const Definition* one : withMembers(definitions)) {
            std::string said;
            int line = one->tokens[0].line;
            for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
                const bool isAbove = comment->line == line - 1 && !comment->besideCode;
                if (!isAbove && comment->line != one->tokens[0].line) continue;
                said.insert(0, comment->text + (comment->text.empty() ? ". " : " "));
                line = comment->line;
            }
            if (one->kind == Definition::Kind::Function) texts[one->name] += said + ". ";
        }
    }
}

}  // namespace

std::map<std::string, std::string> documentationIn(const Files& given, const Files& solution) {
    std::map<std::string, std::string> texts;
    addCommentsIn(given, texts);
    addCommentsIn(solution, texts);
    return texts;
}

}  // namespace assay::importing
