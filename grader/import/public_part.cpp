#include "import/public_part.hpp"

#include "source/definitions.hpp"
#include "source/text_eraser.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

using NameSet = std::set<std::string>;

bool isFunction(const Definition& one) { return one.kind == Definition::Kind::Function; }

bool headHas(const Definition& one, const char* word) {
    return std::any_of(one.tokens.begin(),
                       one.tokens.begin() + std::min(one.afterName, one.tokens.size()),
                       [&](const Token& token) { return token.text == word; });
}

// C++ marks private members with a label before them, and Java in each one's head.
std::vector<const Definition*> privateMembersOf(const Definition& type, const std::string& path) {
    const bool hasLabels = languageOfFile(path)->references == References::ByInclude;
    const bool isProgram = findBy(type.members, &Definition::name, "main") != nullptr;
    std::vector<const Definition*> found;
    bool isPrivate = hasLabels && type.at(type.afterName - 2) == "class";
    std::size_t at = type.body;
    for (const Definition& member : type.members) {
        for (; type.tokens[at].position < member.tokens[0].position; ++at) {
            if (isOneOf(type.at(at), {"public", "protected", "private"}))
                isPrivate = type.at(at) == "private";
        }
        at += member.tokens.size();
        if (member.at(0) == "friend") continue;
        if (hasLabels ? isPrivate
                      : headHas(member, "private") || (isProgram && !headHas(member, "public"))) {
            found.push_back(&member);
        } else {
            append(found, privateMembersOf(member, path));
        }
    }
    return found;
}

class PublicPart {
public:
    PublicPart(const Files& solution, const Files& others, PrivateParts parts)
        : solution_(solution) {
        wanted_.insert("main");
        for (const auto& [path, text] : others) {
            if (languageOfFile(path) != nullptr) wanted_.merge(namesIn(text));
        }
        for (const auto& [path, text] : solution) definitions_[path] = definitionsIn(text, path);
        for (const auto& [path, definitions] : definitions_) {
            for (const Definition& one : parts == PrivateParts::Dropped ? definitions : none_)
                append(hidden_, privateMembersOf(one, path));
        }
        for (const auto& [path, definitions] : definitions_) {
            if (isHeaderFile(path)) noteDeclared(definitions);
        }
    }

    Files files() const {
        Files stubs;
        for (const auto& [path, text] : solution_) {
            TextEraser eraser(text);
            const bool isSource =
                isSourceFile(path) && languageOfFile(path)->references == References::ByInclude;
            const NameSet kept = isSource ? keptIn(definitions_.at(path)) : NameSet();
            if (isSource) eraser.eraseComments();
            for (const Definition* one : withMembers(definitions_.at(path))) {
                const bool isTop = std::ranges::any_of(
                    definitions_.at(path), [&](const Definition& top) { return &top == one; });
                if (has(hidden_, one) || definesHiddenMember(*one) ||
                    (isSource && isTop && isHelper(*one, kept))) {
                    eraser.eraseWithComments(*one);
                } else if (isSource && isFunction(*one) && !declared_.contains(one->name)) {
                    eraser.keepCommentBefore(*one);
                }
            }
            stubs[path] = eraser.closedUp();
        }
        return stubs;
    }

private:
    void noteDeclared(const std::vector<Definition>& definitions) {
        for (const Definition& one : definitions) {
            if (has(hidden_, &one) || definesHiddenMember(one)) continue;
            declared_.insert(one.name);
            noteDeclared(one.members);
        }
    }

    // A hidden member may share its name with a public overload. A definition is then taken for the
    // hidden one's only if it has as many parameters.
    bool definesHiddenMember(const Definition& one) const {
        const auto commasOf = [](const Definition& function) {
            return std::count_if(
                function.tokens.begin() + function.afterName,
                function.tokens.begin() +
                    std::min(function.closing(function.afterName), function.tokens.size()),
                [](const Token& token) { return token.text == ","; });
        };
        return one.at(one.afterName - 2) == "::" &&
               std::ranges::any_of(hidden_, [&](const Definition* member) {
                   return member->name == one.name &&
                          (!isFunction(one) || commasOf(*member) == commasOf(one));
               });
    }

    // With nothing to go by, all that other files could call is the interface.
    NameSet keptIn(const std::vector<Definition>& definitions) const {
        const auto isWanted = [&](const Definition& one) {
            return isFunction(one) &&
                   (declared_.contains(one.name) ||
                    (wanted_.contains(one.name) && !headHas(one, "static")) ||
                    one.at(one.afterName - 2) == "::" || headHas(one, "operator"));
        };
        const bool tells = std::ranges::any_of(definitions, isWanted);
        NameSet kept = declared_;
        std::vector<Definition> types;
        for (const Definition& one : definitions) {
            if (one.name == "main" ||
                (tells ? isWanted(one) : isFunction(one) && !headHas(one, "static"))) {
                for (std::size_t at = 0;
                     at < std::min(one.closing(one.afterName), one.tokens.size()); ++at)
                    kept.insert(one.at(at));
            }
            const bool isTypeLike = one.kind == Definition::Kind::Type ||
                                    one.kind == Definition::Kind::Macro || headHas(one, "const") ||
                                    headHas(one, "constexpr");
            if (isTypeLike && !isFunction(one)) types.push_back(one);
            if (one.kind == Definition::Kind::Type && wanted_.contains(one.name))
                kept.insert(one.name);
        }
        return reachableFrom(kept, types);
    }

    static bool isHelper(const Definition& one, const NameSet& kept) {
        const bool isUnnamed = (one.at(0) == "using" && !one.mentionsAny({"="})) ||
                               (one.at(0) == "template" && one.at(1) != "<") ||
                               headHas(one, "operator");
        return !isUnnamed && !kept.contains(one.name);
    }

    const Files& solution_;
    const std::vector<Definition> none_;
    std::map<std::string, std::vector<Definition>> definitions_;
    std::vector<const Definition*> hidden_;
    NameSet wanted_;    ///< what the other code mentions
    NameSet declared_;  ///< what the solution's headers show
};

}  // namespace

Files publicPartOf(const Files& solution, const Files& others, PrivateParts parts) {
    return PublicPart(solution, others, parts).files();
}

}  // namespace assay::importing
