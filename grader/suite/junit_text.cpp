#include "suite/junit_text.hpp"

#include <deque>

#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "source/text_eraser.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::junit {
namespace {

using Kind = JavaMember::Kind;

struct Part {
    std::size_t file = 0;
    JavaMember member;
    Part* parent = nullptr;
    bool isTest = false, hasTests = false, isKept = false;
    bool hasNestedTests = false;

    bool holdsTests() const { return hasTests || hasNestedTests; }
};

std::string withoutTrailingBlanks(const std::string& text) {
    Strings lines = linesOf(text);
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return join(lines, "\n") + "\n";
}

// JUnit, or the language, calls these without naming them.
bool isCalledUnnamed(const Part& part) {
    const JavaMember& member = part.member;
    const auto isForJunit = [](const std::string& name) {
        return !isOneOf(name, {"SuppressWarnings", "SafeVarargs", "Deprecated"});
    };
    if (part.isTest || member.kind == Kind::Type) return false;
    if (member.kind == Kind::Initializer || std::ranges::any_of(member.annotations, isForJunit))
        return true;
    if (member.kind != Kind::Method) return false;
    const std::set<std::string>& head = part.parent->member.mentions;
    const bool mayOverride =
        !part.parent->hasTests && (head.contains("extends") || head.contains("implements") ||
                                   has(part.parent->member.annotations, "FunctionalInterface"));
    return mayOverride || member.names == part.parent->member.names ||
           isOneOf(member.names[0],
                   {"setUp", "tearDown", "toString", "equals", "hashCode", "value"});
}

class Sweeper {
public:
    explicit Sweeper(const std::vector<ProjectFile>& files) : files_(files) {
        for (std::size_t file = 0; file < files.size(); ++file) {
            const std::size_t first = parts_.size();
            for (const JavaMember& member : javaMembersOf(files[file].text)) {
                Part& part = parts_.emplace_back(Part{file, member});
                if (member.parent >= 0) part.parent = &parts_[first + member.parent];
                for (const std::string& name : member.annotations)
                    part.isTest =
                        part.isTest || (member.kind == Kind::Method && contains(name, "Test") &&
                                        name != "VisibleForTesting");
                if (!part.isTest || part.parent == nullptr) continue;
                part.parent->hasTests = true;
                for (Part* outer = part.parent->parent; outer != nullptr; outer = outer->parent)
                    outer->hasNestedTests = true;
            }
        }
    }

    /// Null if it is inherited from a library.
    Part* methodOf(const suite::Test& test) {
        const std::string name = partsOfName(test).back();
        Part* found = nullptr;
        for (Part& part : parts_) {
            const JavaMember& member = part.member;
            if (member.kind != Kind::Method || member.names[0] != name ||
                files_[part.file].path != test.file)
                continue;
            // A test of JUnit 3 has no annotation, and so no line.
            if (test.line == 0 || (member.firstLine <= test.line && test.line <= member.lastLine))
                found = &part;
        }
        if (found != nullptr) found->isTest = found->parent->hasTests = true;
        return found;
    }

    void keep(const suite::Test& test) {
        if (Part* method = methodOf(test)) keep(*method);
        // The class that it runs in may have inherited it.
        const Strings names = partsOfName(test);
        for (Part& part : parts_) {
            if (part.member.kind == Kind::Type && has(names, part.member.names[0])) keep(part);
        }
    }

    std::vector<ProjectFile> swept() const {
        std::vector<ProjectFile> left;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            TextEraser eraser(files_[file].text);
            bool hasType = false;
            for (const Part& part : parts_) {
                if (part.file != file) continue;
                hasType = hasType || (part.isKept && part.member.kind == Kind::Type);
                if (!part.isKept && part.member.names != Strings{"*"})
                    eraser.erase(part.member.begin, part.member.end);
            }
            if (hasType) left.emplace_back(files_[file]).text = eraser.blanked();
        }
        return left;
    }

private:
    static Strings partsOfName(const suite::Test& test) {
        return split(test.name.substr(0, test.name.find_first_of("/ ")), ".");
    }

    // A name is not looked up as the compiler would, so this errs towards keeping.
    static bool needs(const Part& user, const Part& used) {
        if (used.parent == &user && isCalledUnnamed(used)) return true;
        const bool isLocal =
            used.member.kind == Kind::Import ||
            (used.member.kind != Kind::Type && used.member.mentions.contains("private"));
        if (used.isTest || (isLocal && user.file != used.file)) return false;
        // A member of a class that nothing needs is only a namesake.
        if (used.parent != nullptr && !used.parent->isKept) return false;
        return std::ranges::any_of(used.member.names, [&](const std::string& name) {
            if (used.parent == nullptr || !used.parent->holdsTests())
                return user.member.mentions.contains(name);
            // Nobody has an object of a test's class, so after a dot a name is some other class's.
            const auto follows = [&](const std::string& owner) {
                return user.member.references.contains(join({owner, name}, "."));
            };
            return user.member.references.contains(name) ||
                   std::ranges::any_of(Strings{"this", "super", used.parent->member.names[0]},
                                       follows);
        });
    }

    void keep(Part& part) {
        if (part.isKept) return;
        part.isKept = true;
        if (part.parent != nullptr) keep(*part.parent);
        for (Part& other : parts_) {
            const auto isNeededBy = [&](const Part& user) {
                return user.isKept && needs(user, other);
            };
            if (!other.isKept && (needs(part, other) || (other.parent == &part &&
                                                         std::ranges::any_of(parts_, isNeededBy))))
                keep(other);
        }
    }

    const std::vector<ProjectFile>& files_;
    std::deque<Part> parts_;
};

}  // namespace

Strings keepOnly(std::vector<ProjectFile>& files, const std::vector<suite::Test>& all,
                 const Strings& wanted) {
    Sweeper sweeper(files);
    std::vector<const Part*> methods;
    methods.reserve(all.size());
    for (const suite::Test& test : all) methods.push_back(sweeper.methodOf(test));
    for (const suite::Test& test : all) {
        if (has(wanted, test.name)) sweeper.keep(test);
    }
    Strings staying;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (methods[at] != nullptr && methods[at]->isKept && !has(wanted, all[at].name))
            staying.push_back(all[at].name);
    }
    files = sweeper.swept();
    return staying;
}

std::string withoutComments(const std::string& source) {
    TextEraser eraser(source);
    eraser.eraseComments();
    return withoutTrailingBlanks(eraser.blanked());
}

std::string withExplicitImports(const std::string& source, const std::set<std::string>& classes) {
    static const Pattern wildcard(R"(import\s+([\w.]+)\.\*\s*;)");
    const std::string code = lexSource(source).code;
    const std::vector<Match> imports = wildcard.searchAll(code);
    std::string added;
    for (const std::string& name : imports.empty() ? std::set<std::string>() : namesIn(source)) {
        Strings homes;
        for (const Match& match : imports) {
            if (classes.contains(match[1] + "." + name)) addOnce(homes, match[1]);
        }
        // A class that is imported by name already, or from two packages, is left as it is.
        if (homes.size() == 1 && !Pattern(format(R"(import\s[\w.\s]+\.{}\s*;)", name)).search(code))
            added += format("import {}.{}; ", homes[0], name);
    }
    return added.empty() ? source : std::string(source).insert(imports[0].position, added);
}

}  // namespace assay::junit
