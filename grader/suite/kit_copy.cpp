#include "suite/kit_copy.hpp"

#include <utility>

#include "source/text_eraser.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

using Words = std::set<std::string>;

void eraseDisabled(const std::string& text, TextEraser& eraser) {
    int depth = 0;
    std::size_t begin = 0;
    for (const std::vector<Token>& line : tokenize(text).directives) {
        const std::string word = line.size() > 1 ? line[1].text : "";
        if (depth == 1 && (word == "endif" || word.starts_with("el"))) {
            eraser.erase(begin, line[0].position);
            depth = 0;
        } else if (depth > 0) {
            depth += word.starts_with("if") ? 1 : word == "endif" ? -1 : 0;
        } else if (word == "if" && line.size() == 3 && isOneOf(line[2].text, {"0", "false"})) {
            depth = 1;
            begin = line[0].position;
        }
    }
}

/// A piece of a suite that is needed only if one of its names is.
struct Piece {
    const Definition* definition;
    Words names;
    Words mentions;
    bool isSetUp = false;  ///< the framework or the compiler calls it
};

Piece pieceOf(const Definition& one, const Definition* owner, bool isFixture) {
    static const Pattern implicit(R"(PrintTo|toString|SetUp\w*|TearDown\w*|\W.*)");
    Piece piece{&one, {one.name}};
    const bool isEnum = isOneOf("enum", {one.at(0), one.at(1)});
    for (std::size_t at = 0; at < one.tokens.size(); ++at) {
        const auto isOfMember = [&](const Definition& member) {
            return member.tokens[0].position <= one.tokens[at].position &&
                   one.tokens[at].position <= member.tokens.back().position;
        };
        if (isEnum && isOneOf(one.at(at - 1), {"{", ","})) piece.names.insert(one.at(at));
        if (!isFixture || std::ranges::none_of(one.members, isOfMember))
            piece.mentions.insert(one.at(at));
    }
    piece.isSetUp =
        implicit.fullMatch(one.name) || one.mentionsAny({"operator"}) ||
        (owner != nullptr && (one.name == owner->name || one.mentionsAny({"override", "virtual"})));
    return piece;
}

class TraceSearch {
public:
    TraceSearch(const std::vector<ProjectFile>& suite, const std::vector<ProjectFile>& whole) {
        for (const ProjectFile& file : whole) {
            const ProjectFile* kept = findBy(suite, &ProjectFile::path, file.path);
            for (const Token& token : tokenize(file.text).code) {
                if (kept == nullptr || kept->text[token.position] == ' ')
                    hidden_.insert(token.text);
            }
        }
        for (const ProjectFile& file : suite)
            append(definitions_, openTestSuites(definitionsIn(file.text, file.path),
                                                [](const Definition&) { return true; }));
        for (const Definition& one : definitions_) add(one, nullptr);
        hidden_ = closureOf(hidden_, false);
    }

    /// What only hidden tests lead to.
    std::vector<const Definition*> traces() const {
        Words roots;
        for (const Piece& piece : pieces_) {
            if (!piece.isSetUp && !overlap(piece.names, hidden_))
                roots.insert(piece.mentions.begin(), piece.mentions.end());
        }
        roots.insert(ofTests_.begin(), ofTests_.end());
        const Words needed = closureOf(roots, true), used = closureOf(roots, false);
        std::vector<const Definition*> found;
        for (const Piece& piece : pieces_) {
            const Definition& one = *piece.definition;
            if (piece.isSetUp) continue;
            const bool isKept = overlap(piece.names, needed);
            if (!isKept && overlap(piece.names, hidden_)) found.push_back(&one);
            for (const std::string& name : isKept ? piece.names : Words()) {
                if (!hidden_.contains(name) || used.contains(name) ||
                    (name == one.name && one.kind != Definition::Kind::Variable))
                    continue;
                refuse(one, name);
            }
        }
        return found;
    }

private:
    static bool overlap(const Words& few, const Words& many) {
        return std::ranges::any_of(few,
                                   [&](const std::string& word) { return many.contains(word); });
    }

    [[noreturn]] static void refuse(const Definition& one, const std::string& name) {
        throw InputError(
            format("{}:{}: only hidden tests use {}, but it cannot be left out of a kit; give them "
                   "a fixture or an enum of their own",
                   one.file, one.tokens[0].line, name));
    }

    void add(const Definition& one, const Definition* owner) {
        // A test is a macro's use, with no type before its name.
        const bool isTest = owner == nullptr && one.kind != Definition::Kind::Macro &&
                            one.kind != Definition::Kind::Type &&
                            (one.afterName <= 1 || one.name == "main");
        // The student's templates may call any member of another class.
        const bool isFixture =
            owner == nullptr && std::ranges::any_of(definitions_, [&](const Definition& test) {
                return test.afterName == 1 && test.body != 0 && test.at(2) == one.name;
            });
        Piece piece = pieceOf(one, owner, isFixture);
        if (isTest) {
            ofTests_.merge(piece.mentions);
            return;
        }
        pieces_.push_back(std::move(piece));
        for (std::size_t at = 0; isFixture && at < one.members.size(); ++at)
            add(one.members[at], &one);
    }

    Words closureOf(Words words, bool withSetUp) const {
        for (std::size_t known = 0; std::exchange(known, words.size()) != words.size();) {
            for (const Piece& piece : pieces_) {
                if (piece.isSetUp ? !withSetUp : !overlap(piece.names, words)) continue;
                for (const std::string& word : piece.mentions) {
                    if (!piece.names.contains(word)) words.insert(word);
                }
            }
        }
        return words;
    }

    std::vector<Definition> definitions_;
    std::vector<Piece> pieces_;
    Words hidden_, ofTests_;
};

}  // namespace

void eraseTracesOfHiddenTests(std::vector<ProjectFile>& suite,
                              const std::vector<ProjectFile>& whole) {
    for (ProjectFile& file : suite) {
        TextEraser eraser(file.text);
        eraser.eraseComments();
        eraseDisabled(file.text, eraser);
        file.text = eraser.blanked();
    }
    const TraceSearch search(suite, whole);
    const std::vector<const Definition*> traces = search.traces();
    for (ProjectFile& file : suite) {
        TextEraser eraser(file.text);
        for (const Definition* one : traces) {
            if (one->file == file.path) eraser.eraseWithComments(*one);
        }
        file.text = eraser.blanked();
    }
}

}  // namespace assay
