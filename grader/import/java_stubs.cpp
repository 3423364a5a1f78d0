#include "import/java_stubs.hpp"

#include "source/java_members.hpp"
#include "source/tokens.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// A value that is computed may be the work itself.
std::string withoutComputedValue(const std::string& field) {
    static const Pattern computed(R"((?s)\s*=.*(?:\(|->|::))"),
        annotation(R"((?s)^.*?@[\w.]+\s*\([^()]*\))");
    const std::string code = lexSource(field).code;
    const std::size_t from = annotation.search(code) ? annotation.search(code)[0].size() : 0;
    const Match value = computed.search(code.substr(from));
    return value ? replaceAll(field.substr(0, from + value.position), "final ", "") + ";" : field;
}

// An enum's constants may have lambdas and methods of their own.
std::string withoutCodeInConstants(const std::string& constants) {
    const edits::Tokens tokens(constants);
    std::string text;
    std::size_t copied = 0;
    const auto replace = [&](edits::Span span, const std::string& by) {
        text += constants.substr(copied, tokens.beginOf(span.first) - copied);
        text += by;
        copied = tokens.endOf(span.end - 1);
    };
    for (std::size_t at = 0; at < tokens.size(); at = tokens.after(at)) {
        const edits::Span inside{at + 1, tokens.partnerOf(at)};
        for (const edits::Span value :
             tokens[at] == "(" ? tokens.split(inside, {","}) : std::vector<edits::Span>()) {
            if (Pattern("->|::|\\) \\{").search(tokens.wordsOf(value))) replace(value, "null");
        }
        for (std::size_t part = inside.first; tokens[at] == "{" && part < inside.end;
             part = tokens.after(part)) {
            if (tokens[part] == "{")
                replace({part, tokens.after(part)},
                        "{ throw new UnsupportedOperationException(); }");
        }
    }
    return text + constants.substr(copied);
}

// Of the same type where that is plain, so that it chooses the same constructor.
std::string placeholderFor(const std::string& argument) {
    static const Pattern name(R"([A-Za-z_]\w*)"), number(R"(-?[\d_]+(\.\d*)?([LlFf]?))"),
        text(
            R"((?s)(?:String\.format\(.*|.*\.(?:getMessage|toString)\(\)|"[^"]*"|"[^"]*"\s*\+.*|[\w.()]+\s*\+\s*".*|.*:\s*"[^"]*"))"),
        made(R"((?s)new\s+([\w.]+)\s*(?:<[^()]*>\s*)?\([^()]*\))"),
        arithmetic(R"([\w\s.()+]+[-*/%][-\w\s.()+*/%]+)");
    if (name.fullMatch(argument)) return argument;
    if (const Match literal = number.fullMatch(argument))
        return (literal[1].empty() ? "0" : "0.0") + literal[2];
    if (text.fullMatch(argument)) return R"("")";
    if (const Match object = made.fullMatch(argument)) return format("({}) null", object[1]);
    // `requireNonNull(null)` fits a parameter of any type, but does not choose among overloads.
    return arithmetic.fullMatch(argument) && !Pattern(R"(\w\s*\()").search(argument)
               ? "0"
               : "java.util.Objects.requireNonNull(null)";
}

// What a constructor passes on to another may be the work itself, unless it is a parameter.
std::string withoutComputedArguments(const std::string& call) {
    const edits::Tokens tokens(call);
    Strings arguments;
    for (const edits::Span span : tokens.split({2, tokens.partnerOf(1)}, {","})) {
        if (span.first == span.end) continue;
        const std::size_t begin = tokens.beginOf(span.first);
        arguments.push_back(placeholderFor(call.substr(begin, tokens.endOf(span.end - 1) - begin)));
    }
    return format("{}({});", call.starts_with("this") ? "this" : "super", join(arguments, ", "));
}

class JavaStubWriter {
public:
    JavaStubWriter(const std::string& source, PrivateParts parts)
        : source_(source),
          code_(lexSource(source).code),
          members_(javaMembersOf(source)),
          parts_(parts) {}

    std::string run() const {
        const std::string types = membersOf(-1, "");
        const std::set<std::string> used = namesIn(types);
        const std::string package = javaPackageOf(source_);
        std::string imports;
        for (const JavaMember& member : members_) {
            if (member.kind == JavaMember::Kind::Import &&
                (member.names[0] == "*" || used.contains(member.names[0])))
                imports += textOf(member.begin, member.end) + "\n";
        }
        return (package.empty() ? "" : format("package {};\n\n", package)) + imports +
               (imports.empty() ? "" : "\n") + types;
    }

private:
    std::string textOf(std::size_t begin, std::size_t end) const {
        return trim(source_.substr(begin, end - begin));
    }

    std::string javadocOf(const JavaMember& member, const std::string& indent) const {
        const std::size_t gap = code_.find_last_not_of(" \t\n", member.begin - 1) + 1;
        const std::string before = member.begin == 0 ? "" : textOf(gap, member.begin);
        const std::size_t start = before.rfind("/**");
        return start != std::string::npos && before.find("*/", start) + 2 == before.size()
                   ? indent + before.substr(start) + "\n"
                   : "";
    }

    bool isDropped(const JavaMember& member) const {
        static const Pattern isPrivate(R"(^[^={]*\bprivate\b)");
        if (member.kind == JavaMember::Kind::Import) return true;
        // Even a private constructor stays, or the class could get a default one in its place.
        if (parts_ == PrivateParts::Kept ||
            (member.parent >= 0 && member.names == members_[member.parent].names))
            return false;
        return member.kind == JavaMember::Kind::Initializer ||
               isPrivate.search(code_.substr(member.begin, member.end - member.begin));
    }

    std::string bodyOf(const JavaMember& method, const std::string& indent) const {
        static const Pattern delegation(R"(^\{\s*((?:super|this)\s*\([^;]*;))");
        const std::string body = code_.substr(method.body, method.end - method.body);
        const Match call = delegation.search(body);
        const std::size_t end = method.body + (call ? call[0].size() : 0);
        const std::string first =
            call ? format("{}    {}\n", indent,
                          withoutComputedArguments(textOf(end - call[1].size(), end)))
                 : "";
        return format(" {{\n{}{}    {}\n{}}}", first, indent,
                      replaceAll(rowOf(Language::Java).stubStatement, "{}", method.names[0]),
                      indent);
    }

    // An enum's constants come before its members.
    std::string bodyOfType(int index, const std::string& indent) const {
        const JavaMember& type = members_[index];
        const JavaMember* first = findBy(members_, &JavaMember::parent, index);
        const std::size_t end =
            code_.find_last_not_of(" \t\n", (first != nullptr ? first->begin : type.end - 1) - 1) +
            1;
        const std::string constants = trim(code_.substr(type.body + 1, end - type.body - 1)).empty()
                                          ? ""
                                          : withoutCodeInConstants(textOf(type.body + 1, end));
        return format(" {{\n{}{}{}}}",
                      constants.empty() ? "" : format("{}    {}\n", indent, constants),
                      membersOf(index, indent + "    "), indent);
    }

    std::string membersOf(int parent, const std::string& indent) const {
        Strings texts;
        for (int index = 0; index < std::ssize(members_); ++index) {
            const JavaMember& member = members_[index];
            if (member.parent != parent || isDropped(member)) continue;
            if (member.kind == JavaMember::Kind::Field) {
                texts.push_back(format("{}{}{}\n", javadocOf(member, indent), indent,
                                       withoutComputedValue(textOf(member.begin, member.end))));
                continue;
            }
            const bool isWhole = member.body == 0 || member.kind == JavaMember::Kind::Initializer;
            texts.push_back(javadocOf(member, indent) + indent +
                            textOf(member.begin, isWhole ? member.end : member.body) +
                            (isWhole                                 ? ""
                             : member.kind == JavaMember::Kind::Type ? bodyOfType(index, indent)
                                                                     : bodyOf(member, indent)) +
                            "\n");
        }
        return join(texts, "\n");
    }

    const std::string& source_;
    std::string code_;
    std::vector<JavaMember> members_;
    PrivateParts parts_;
};

}  // namespace

std::string javaStubOf(const std::string& source, PrivateParts parts) {
    return JavaStubWriter(source, parts).run();
}

}  // namespace assay::importing
