#include "harness/like_reference/promises.hpp"

#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::sequences {
namespace {

// In lower case, on one line, and without a comment's marks or the names of its parameters.
std::string plainWordsOf(const std::string& text) {
    static const Pattern word(R"(@param\s+\w+|\{@code|([A-Z]?[a-z']+|[A-Z]+|[.;,@]))");
    Strings words;
    for (const Match& match : word.searchAll(text)) {
        if (match[0] != "{@code") words.push_back(match[1].empty() ? "." : lowerCase(match[1]));
    }
    return join(words, " ");
}

bool breaksTies(const std::string& name, const std::string& words) {
    static const Pattern anyWill(
        R"(\b(?:arbitrar|unspecified|unstable|any (?:of|one|such|index|order|will)|either (?:of|one|will|may))"
        R"(|(?:not|n't) (?:be |necessarily |have to be )?(?:stable|the first)))");
    static const Pattern which(
        R"(\b(?:(?:first|last)\b(?: (\w+))?|earlie(?:r|st)|late(?:r|st)|(?:left|right) ?most)"
        R"(|(?:low|small|high|larg)e(?:r|st) (?:such )?(?:index|position)|tie[sd]?\b|stabl[ey]|(?:relative|original) order))");
    if (anyWill.search(words)) return false;
    // Java's own indexOf gives the first.
    return name == "index of" ||
           std::ranges::any_of(which.searchAll(name + " . " + words), [](const Match& match) {
               return match[1] != "name" && match[1] != "names";
           });
}

bool givesContainer(const std::string& head) {
    static const Pattern container(R"((?:[\]>]|\bString(?:Builder)?)\s+\w+$)");
    return static_cast<bool>(container.search(head));
}

// A method that sorts, or asks whether something is sorted, must be given other input too.
bool takesSorted(const std::string& head, const std::string& name, const std::string& words) {
    static const Pattern sorted(
        R"(\bbinary search\b|\bmust be sorted\b|\b(in|from|given|two|search(?:es)?) (?:the |a )?sorted (?:\w+ )?(?:array|list))");
    static const Pattern otherOrder(
        R"(\b(?:descending|decreasing|rotated|by|tree|comparator|unsorted)\b)");
    static const Pattern aboutSorting(R"(\bsort\b|^is sorted)");
    const Match said = sorted.search(words);
    return said && !(said[1] == "in" && givesContainer(head)) && !otherOrder.search(words) &&
           !aboutSorting.search(name);
}

bool changesArgument(const std::string& head, const std::string& words) {
    static const Pattern isOpen(
        R"(\b(?:may|might|can) (?:be )?(?:\w+ or )?(?:modif|chang|reorder|sort|destroy)|partition|heap|shuffle)");
    static const Pattern inPlace(R"(\b(?:in place|modifies|mutates|is (?:modified|changed))\b)");
    static const Pattern verb(
        R"((?:^|[.;,] |\b(?:and|then|method|it) )(?:(?:remove|delete|sort|reverse|swap|fill|replace|insert|append|move|)"
        R"(rotate|shift|clear|pop|drain|double|increment|update|set|put|store|write)s?|adds? [^.]*\b(?:to|into)|empties)\b)");
    if (isOpen.search(words)) return false;
    // "Sorts the values" is as true of one that returns them in a new array.
    return inPlace.search(words) || (verb.search(words) && !givesContainer(head));
}

std::string paragraphsNaming(const std::string& method, const std::string& handout) {
    static const Pattern opening(R"(^\s*(?:$|[-*|#]|\d+[.)]))");
    Strings paragraphs = {""};
    for (const std::string& line : linesOf(handout)) {
        const bool followsHeading =
            paragraphs.back().starts_with('#') && linesOf(trim(paragraphs.back())).size() == 1;
        if (opening.search(line) && (!followsHeading || line.starts_with('#')))
            paragraphs.emplace_back();
        paragraphs.back() += line + "\n";
    }
    // A method may be called by a common word, such as `find`.
    const std::string name = Pattern::literal(method);
    const Pattern named(method == lowerCase(method)
                            ? format(R"(\b{0}\(|`(?:\w+\.)?{0}`|(?m:^#.*\b{0}\b))", name)
                            : format(R"(\b{}\b)", name));
    std::erase_if(paragraphs, [&](const std::string& text) { return !named.search(text); });
    return join(paragraphs, " . ");
}

}  // namespace

Strings promisesOf(const std::string& head, const std::string& description) {
    static const Pattern picks(
        R"(\b(?:\w{2,}est|best|worst|most|least|(?:max|min)(?:imum|imal)?|top|mode|winner|find|search|sort|rank)(?:s|es|ed)?\b)");
    static const Pattern copies(
        R"(\b(?:cop(?:y|ies|ied)|clone[sd]?|snapshot|defensive\w*|immutable|(?:new|fresh) (?:array|list|set|map|grid|matrix))\b)");
    static const Pattern mayShare(R"((?:\bnot|n't|\bno|\bwithout) (?:\w+ ){0,3}(?:cop|clon))");
    static const Pattern keeps(
        R"((?:\bnot|n't|\bnever|\bwithout) (?:be )?(?:modif|chang|alter|mutat)|\bun(?:changed|modified|touched)\b)");
    static const Pattern stable(R"(\bstabl[ey]\b|\b(?:relative|original) order)");
    static const Pattern length(R"(\b(?:length|size|remain\w*|left|kept|unique|distinct)\b)");
    static const Pattern lastWord(R"(\w*$)");
    const std::string name = plainWordsOf(lastWord.search(head)[0]),
                      words = plainWordsOf(description), all = name + " . " + words;
    const bool saysWhich = breaksTies(name, words);
    Strings found;
    const auto note = [&](const char* promise, bool isMade) {
        if (isMade) found.emplace_back(promise);
    };
    note("PICKS", static_cast<bool>(picks.search(all)));
    note("BREAKS_TIES", saysWhich);
    note("STABLE", saysWhich && stable.search(all));
    note("COPIES", copies.search(all) && !mayShare.search(words));
    note("CHANGES_ARGUMENT", changesArgument(head, words));
    note("KEEPS_ARGUMENT", static_cast<bool>(keeps.search(words)));
    note("GIVES_LENGTH", changesArgument(head, words) && length.search(words));
    note("TAKES_SORTED", takesSorted(head, name, all));
    return found;
}

Strings promisesIn(const std::string& source, const std::string& handout) {
    static const Pattern ofAllMembers(R"((?i)\b(?:immutable|defensive))");
    const std::vector<JavaMember> members = javaMembersOf(source);
    const std::string code = lexSource(source).code;
    Strings found;
    for (const JavaMember& member : members) {
        if (member.kind != JavaMember::Kind::Method) continue;
        const std::string& name = member.names.at(0);
        const std::string declaration = code.substr(member.begin, member.end - member.begin);
        const std::string head =
            declaration.substr(0, declaration.find(name + "(")).substr(0, declaration.find('{'));
        std::string description =
            commentBefore(member, source) + " . " + paragraphsNaming(name, handout);
        if (member.parent >= 0 &&
            ofAllMembers.search(commentBefore(members[member.parent], source)))
            description += " . defensive";
        for (const std::string& promise : promisesOf(format("{} {}", head, name), description))
            found.push_back(checkNameOf(member, members) + " " + promise);
    }
    return found;
}

}  // namespace assay::sequences
