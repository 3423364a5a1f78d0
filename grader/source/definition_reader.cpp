#include "source/definition_reader.hpp"

#include <map>

#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr int deepestClass = 16;

class DefinitionReader {
public:
    DefinitionReader(std::span<const Token> tokens, const std::string& file)
        : tokens_(tokens), file_(file), closings_(tokens.size()) {
        // Each kind of bracket is paired apart from the others.
        std::map<std::string, std::vector<std::size_t>> open;
        const std::map<std::string, std::string> openers = {{")", "("}, {"]", "["}, {"}", "{"}};
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            closings_[index] = at(index) == "{" ? tokens.size() - 1 : index;
            if (isOneOf(at(index), {"(", "[", "{"})) open[at(index)].push_back(index);
            const auto opener = openers.find(at(index));
            if (opener == openers.end() || open[opener->second].empty()) continue;
            closings_[open[opener->second].back()] = index;
            open[opener->second].pop_back();
        }
    }

    std::vector<Definition> read(std::size_t first, std::size_t limit, int depth) const {
        std::vector<Definition> found;
        while (first < limit) {
            if (isOneOf(at(first), {";", "}"})) {
                ++first;
            } else if (isOneOf(at(first), {"public", "private", "protected"}) &&
                       at(first + 1) == ":") {
                first += 2;
            } else if (const Head head = headAt(first, limit); opensScope(first, head.mark)) {
                first = head.mark + 1;
            } else {
                Definition definition = readOne(first, head, limit, depth);
                first += definition.tokens.size();
                if (!definition.name.empty()) found.push_back(std::move(definition));
            }
        }
        return found;
    }

private:
    using Kind = Definition::Kind;

    struct Head {
        std::size_t mark;  ///< the token after the name
        Kind kind;
    };

    const std::string& at(std::size_t index) const {
        static const std::string none;
        return index < tokens_.size() ? tokens_[index].text : none;
    }
    bool isName(std::size_t index) const {
        return index < tokens_.size() && tokens_[index].isName();
    }
    std::size_t closing(std::size_t index) const {
        return index < tokens_.size() ? closings_[index] : index;
    }

    bool opensScope(std::size_t first, std::size_t mark) const {
        return at(mark) == "{" &&
               (at(first) == "namespace" || at(first + 1) == "namespace" ||
                (at(first) == "extern" && mark == first + 2 && !isName(first + 1)));
    }

    // Attributes, annotations, and Java's arrays come before the name.
    bool isPartOfType(std::size_t index) const {
        if (at(index) == "[")
            return at(index + 1) == "[" ||
                   (at(index + 1) == "]" && (isName(index + 2) || at(index + 3) == "]"));
        return at(index) == "(" &&
               (at(index - 2) == "@" ||
                isOneOf(at(index - 1), {"decltype", "__attribute__", "alignas", "__declspec"}));
    }

    Head headAt(std::size_t first, std::size_t limit) const {
        bool isType = false;
        std::size_t mark = first;
        for (int angles = 0; mark < limit && !isOneOf(at(mark), {";", "{", "}"}); ++mark) {
            if (isPartOfType(mark))
                mark = closing(mark);
            else if (mark == first || at(mark - 1) != "operator") {
                const std::string& token = at(mark);
                angles += token == "<" ? 1 : token == ">" ? -1 : token == ">>" ? -2 : 0;
                if (angles > 0) continue;
                if (isOneOf(token, {"(", "[", "=", ":"}) ||
                    (isType && isOneOf(token, {"final", "extends", "implements"})))
                    break;
                isType = isType ||
                         isOneOf(token, {"struct", "class", "enum", "union", "using", "typedef"}) ||
                         (token == "interface" && isName(mark + 1));
            }
        }
        if (at(mark) != "(") return {mark, isType ? Kind::Type : Kind::Variable};
        return {mark, isJavaRecord(mark) ? Kind::Type : Kind::Function};
    }

    // Tells Java's `record Name(...) {` from a C function that returns a type called `record`.
    bool isJavaRecord(std::size_t mark) const {
        if (at(mark - 2) != "record" || at(mark - 3) == "struct" || at(closing(mark) + 1) == ";")
            return false;
        const std::size_t body = closing(mark) + 1;
        for (std::size_t index = body + 1; index < closing(body); index = closing(index) + 1) {
            if (at(index) == "return") return false;
        }
        return true;
    }

    struct Extent {
        std::size_t end = 0;
        std::size_t body = 0;  ///< its opening brace, if it has one
    };

    Extent extentOfFunction(std::size_t mark, std::size_t limit) const {
        std::size_t index = closing(mark) + 1;
        // A macro with no semicolon after it.
        if (isOneOf(at(index), {"namespace", "class", "struct", "template"})) return {index};
        for (bool hasInitialisers = false; index < limit && !isOneOf(at(index), {";", "}"});
             index = closing(index) + 1) {
            hasInitialisers = hasInitialisers || at(index) == ":";
            const bool isValue = at(index - 1) == "=" ||
                                 (hasInitialisers && !isOneOf(at(index - 1), {")", "}", "."}));
            if (at(index) != "{" || isValue) continue;
            std::size_t end = closing(index) + 1;
            while (at(end) == "catch") end = closing(closing(end + 1) + 1) + 1;
            return {end, index};
        }
        return {index + (at(index) == ";" ? 1 : 0)};
    }

    // Java needs no semicolon after a brace.
    bool goesOnAfterBrace(std::size_t next) const {
        return isOneOf(at(next), {";", ",", "*", "&", "__attribute__"}) ||
               (isName(next) && (isOneOf(at(next + 1), {";", ",", "="}) ||
                                 (at(next + 1) == "[" && at(next + 2) != "]")));
    }

    Extent extentOfOther(std::size_t mark, std::size_t limit) const {
        Extent extent;
        bool isValue = false;
        std::size_t index = mark;
        for (; index < limit && !isOneOf(at(index), {";", "}"}); index = closing(index) + 1) {
            isValue = isValue || at(index) == "=";
            if (at(index) != "{" || isValue || extent.body != 0) continue;
            extent.body = index;
            if (!goesOnAfterBrace(closing(index) + 1)) return {closing(index) + 1, index};
        }
        return {index + (at(index) == ";" ? 1 : 0), extent.body};
    }

    Definition readOne(std::size_t first, Head head, std::size_t limit, int depth) const {
        const Extent extent = head.kind == Kind::Function ? extentOfFunction(head.mark, limit)
                                                          : extentOfOther(head.mark, limit);
        const std::size_t end = std::clamp(extent.end, first + 1, limit);
        Definition one{head.kind,
                       "",
                       file_,
                       {tokens_.begin() + first, tokens_.begin() + end},
                       head.mark - first};
        one.name = one.at(one.afterName - 1);
        if (extent.body != 0 && head.kind != Kind::Variable) one.body = extent.body - first;
        if (one.body != 0 && head.kind == Kind::Type && depth < deepestClass)
            one.members = read(extent.body + 1, std::min(closing(extent.body), end), depth + 1);
        static const Pattern check(R"((?:TYPED_)?TEST(?:_[FP])?|RC_GTEST_\w*PROP)");
        if (check.fullMatch(one.name)) one.kind = Kind::Check;
        if (one.name.starts_with("ASSAY_BIND")) {
            one.kind = Kind::Binding;
            std::size_t last = one.afterName + 1;
            while (one.at(last + 1) == "::") last += 2;
            one.name = one.at(last);
        }
        return one;
    }

    std::span<const Token> tokens_;
    const std::string& file_;
    std::vector<std::size_t> closings_;  ///< for any token that opens nothing, itself
};

}  // namespace

std::vector<Definition> readDefinitions(std::span<const Token> tokens, const std::string& file) {
    return DefinitionReader(tokens, file).read(0, tokens.size(), 0);
}

}  // namespace assay
