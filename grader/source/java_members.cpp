#include "source/java_members.hpp"

#include "source/tokens.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

class MemberReader {
public:
    explicit MemberReader(const std::string& source) : tokens_(source) {}

    std::vector<JavaMember> run() && {
        if (tokens_.isBalanced()) readAll({0, tokens_.size()}, -1, 0);
        return std::move(members_);
    }

private:
    using Kind = JavaMember::Kind;

    void readAll(edits::Span span, int parent, int depth) {
        constexpr int deepest = 32;
        while (!span.empty() && depth < deepest) {
            if (tokens_[span.first] == ";") {
                ++span.first;
            } else if (tokens_[span.first] == "package") {
                span.first = tokens_.find(span, {";"});
            } else {
                span.first = readOne(span, parent, depth);
            }
        }
    }

    std::size_t readAnnotation(std::size_t at, JavaMember& member) const {
        static const Pattern word(R"(\w+)");
        for (++at; tokens_[at + 1] == ".";) at += 2;
        member.annotations.push_back(tokens_[at++]);
        if (tokens_[at] != "(") return at;
        for (const Match& match : word.searchAll(tokens_.textOf({at, tokens_.after(at)}))) {
            member.mentions.insert(match[0]);
            member.references.insert(match[0]);
        }
        return tokens_.after(at);
    }

    bool startsType(std::size_t at) const {
        return isOneOf(tokens_[at], {"class", "interface", "enum"}) ||
               (tokens_[at] == "record" && isOneOf(tokens_[at + 2], {"(", "<"}));
    }

    // Up to the `{`, `=` or `;` that ends its head.
    std::size_t readHead(edits::Span span, JavaMember& member) const {
        std::size_t at = span.first;
        while (at < span.end && !isOneOf(tokens_[at], {"{", "=", ";"})) {
            if (tokens_[at] == "@" && tokens_[at + 1] != "interface") {
                at = readAnnotation(at, member);
                continue;
            }
            if (member.kind == Kind::Field && (startsType(at) || tokens_[at] == "(")) {
                member.kind = tokens_[at] == "(" ? Kind::Method : Kind::Type;
                member.names = {tokens_[member.kind == Kind::Type ? at + 1 : at - 1]};
            }
            at = tokens_.after(at);
        }
        return std::min(at, span.end - 1);
    }

    void nameFields(edits::Span span, JavaMember& member) const {
        bool isInValue = false;
        for (std::size_t at = span.first; at < span.end; at = tokens_.after(at)) {
            if (tokens_.isTypeArgument(at)) continue;
            if (!isInValue && tokens_.isName(at) &&
                isOneOf(tokens_[at + 1], {"=", ",", ";", "["}) &&
                tokens_[at + 1] + tokens_[at + 2] + (tokens_.isName(at + 3) ? "n" : "") != "[]n")
                member.names.push_back(tokens_[at]);
            isInValue = tokens_[at] == "=" || (isInValue && tokens_[at] != ",");
        }
    }

    bool declaresVariable(std::size_t at) const {
        const std::string& before = tokens_[at - 1];
        const bool followsType = (tokens_.isName(at - 1) &&
                                  !isOneOf(before, {"extends", "implements", "throws", "yield"})) ||
                                 edits::isBuiltInType(before) ||
                                 (before == "]" && tokens_[at - 2] == "[") ||
                                 (before.ends_with('>') && tokens_.isTypeArgument(at - 1));
        return followsType && isOneOf(tokens_[at + 1], {"=", ";", ",", ")", ":"});
    }

    void noteWords(edits::Span span, JavaMember& member) const {
        std::set<std::string> variables;
        for (std::size_t at = span.first; at < span.end; ++at) {
            if (!tokens_.all()[at].isName()) continue;
            const std::string& word = tokens_[at];
            member.mentions.insert(word);
            if (isOneOf(tokens_[at - 1], {".", "::"})) {
                member.references.insert(join({tokens_[at - 2], word}, "."));
            } else if (declaresVariable(at)) {
                variables.insert(word);
            } else if (!variables.contains(word) || tokens_[at + 1] == "(") {
                member.references.insert(word);
            }
        }
    }

    std::size_t readOne(edits::Span span, int parent, int depth) {
        JavaMember member{.parent = parent};
        const std::size_t head = readHead(span, member);
        const bool hasBody = tokens_[head] == "{";
        const std::size_t last =
            hasBody ? tokens_.partnerOf(head)
                    : std::min(tokens_.find({head, span.end}, {";"}), span.end - 1);
        if (tokens_[span.first] == "import") {
            member.kind = Kind::Import;
            member.names = {tokens_[last - 1].ends_with('*') ? "*" : tokens_[last - 1]};
        } else if (member.kind == Kind::Field && hasBody) {
            // With a name, it is a record's short constructor.
            member.kind =
                head > span.first && tokens_.isName(head - 1) ? Kind::Method : Kind::Initializer;
            if (member.kind == Kind::Method) member.names = {tokens_[head - 1]};
        } else if (member.kind == Kind::Field) {
            nameFields({span.first, last + 1}, member);
        }
        member.begin = tokens_.beginOf(span.first);
        member.end = tokens_.endOf(last);
        member.body = hasBody ? tokens_.beginOf(head) : 0;
        member.firstLine = tokens_.lineOf(span.first);
        member.lastLine = tokens_.lineOf(last);

        const bool hasMembers = member.kind == Kind::Type && hasBody;
        const bool isEnum = hasMembers && tokens_.find({span.first, head}, {"enum"}) < head;
        const std::size_t inner = isEnum ? tokens_.find({head + 1, last}, {";"}) : head + 1;
        noteWords({span.first, hasMembers ? inner : last + 1}, member);
        members_.push_back(std::move(member));
        if (hasMembers) readAll({inner, last}, static_cast<int>(members_.size()) - 1, depth + 1);
        return last + 1;
    }

    edits::Tokens tokens_;
    std::vector<JavaMember> members_;
};

}  // namespace

std::vector<JavaMember> javaMembersOf(const std::string& source) {
    return MemberReader(source).run();
}

std::string commentBefore(const JavaMember& member, const std::string& source) {
    const std::string before = source.substr(0, member.begin);
    const std::size_t end = lexSource(before).code.find_last_not_of(" \t\r\n") + 1;
    // A comment that follows code on its line is about that code, and is left out.
    const std::size_t line = end == 0 ? 0 : before.find('\n', end);
    return trim(before.substr(line == std::string::npos ? end : line));
}

std::string checkNameOf(const JavaMember& method, const std::vector<JavaMember>& all) {
    const bool isConstructor = method.parent >= 0 && method.names == all[method.parent].names;
    Strings names = {isConstructor ? "new" : method.names.at(0)};
    for (int outer = method.parent; outer >= 0; outer = all[outer].parent)
        names.insert(names.begin(), all[outer].names.at(0));
    return join(names, ".");
}

std::string javaPackageOf(const std::string& source) {
    static const Pattern line(R"(^\s*package\s+([\w.]+)\s*;)");
    const std::string code = lexSource(source).code;
    const Match match = line.search(code);
    return match ? match[1] : "";
}

}  // namespace assay
