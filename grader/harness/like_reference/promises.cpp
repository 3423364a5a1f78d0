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
        if (match[0] == "{@code") continue;
        words.push_back(match[1].empty()  ? ". @param"
                        : match[1] == "@" ? "."
                                          : lowerCase(match[1]));
    }
    return join(words, " ");
}

/// Each wording that is understood is taken out, so that what is left over can be asked about.
class Unread {
public:
    explicit Unread(std::string words) : words_(std::move(words)) {}

    bool take(const Pattern& wording) {
        const std::vector<Match> matches = wording.searchAll(words_);
        for (const Match& match : matches)
            words_.replace(match.position, match[0].size(), match[0].size(), '#');
        return !matches.empty();
    }

    bool has(const Pattern& wording) const { return static_cast<bool>(wording.search(words_)); }

private:
    std::string words_;
};

Strings thoseMade(std::initializer_list<std::pair<const char*, bool>> promises) {
    Strings made;
    for (const auto& [promise, isMade] : promises) {
        if (isMade) made.emplace_back(promise);
    }
    return made;
}

bool givesContainer(const std::string& head) {
    static const Pattern container(R"((?:[\]>*]|\b[sS]tring(?:Builder)?)\s+\w+$)");
    return static_cast<bool>(container.search(head));
}

constexpr const char* isOfNoAccount =
    R"((?:(?:does not|doesn't|do not|don't) matter|is (?:not important|unimportant|irrelevant|unspecified|arbitrary|up to you)))";

bool picksOne(const std::string& words) {
    static const Pattern picks(
        R"(\b(?:\w{2,}est|best|worst|most|least|(?:max|min)(?:imum|imal)?|top|mode|winner|find|search|sort|rank)(?:s|es|ed)?\b)");
    return static_cast<bool>(picks.search(words));
}

Strings readTies(const std::string& name, const std::string& words) {
    static const Pattern frees(format(
        R"(\bties?\b[^.;]*\b(?:(?:any|either) (?:way|order)|arbitrar\w+|however you|as you (?:like|wish)|{0}))"
        R"(|\b(?:arbitrarily|any way)[^.;]*\bties?\b|\b(?:not|n't) matter which|\bwhich [^.;,]*{0})"
        R"(|\b(?:returns?|gives?|picks?|chooses?) (?:any|either|an arbitrary)\b)"
        R"(|\b(?:any|either) (?:\w+ ){{0,3}}(?:will do|(?:may|can) be (?:returned|chosen|given)|is (?:fine|accept\w+|right|correct)))"
        R"(|\bunstable\b|(?:\bnot|n't) (?:be |necessarily |have to be )?(?:stable|the first))",
        isOfNoAccount));
    static const Pattern aboutOther(
        R"(\b(?:first|last) (?:names?|array|list|argument|parameter)\b|@param the (?:first|last)\b)"
        R"(|\b(?:first|last) (?:\w+ )?(?:has|is at|is|being|at) (?:index|position)\b|\bfirst to (?:the )?last\b|\bfrom the\b)"
        R"(|(?:\bnot|n't) (?:\w+ ){0,3}(?:keep|preserve|maintain|retain|in) [^.;,]*order)"
        R"(|\border [^.;,]*(?:\bnot|n't|\bmay|irrelevant|unspecified)\b|\b(?:relative|original) order[^.;,]*(?:not|n't)\b)");
    static const Pattern stable(
        R"(\bstabl[ey]\b|\b(?:relative|original) order|\b(?:keep|preserve|maintain|retain)s? (?:their|its) order)"
        R"(|\b(?:stay|remain)s? in (?:the same|their) order)");
    static const Pattern which(
        R"((?:^|[.;,] |\b(?:the|its|their|returns?|finds?|removes?|of) )(?:first|last|earlie(?:r|st)|late(?:r|st))\b)"
        R"(|\b(?:first|last|final) (?:occurrence|appearance|match|such|one|index|position)|\b(?:left|right) ?most)"
        R"(|\b(?:comes?|came|occurs?|appears?|added|seen|found|inserted) (?:first|last|earlie(?:r|st)|late(?:r|st))\b)"
        R"(|\b(?:closest|closer|nearest|nearer) (?:to )?the (?:front|start|beginning|end|back)\b)"
        R"(|\bonly one (?:result|answer) is (?:right|correct))"
        R"(|\b(?:low|small|high|larg)e(?:r|st) (?:such )?(?:index|position))"
        R"(|\bties (?:go to|(?:are |must be )?(?:broken|resolved) (?:by|in favou?r|alphabetically|as described))|\bbreak(?:s|ing)? ties by\b)");
    // Java's own indexOf gives the first.
    static const Pattern whichByName(
        R"(^index of$|\b(?:first|last|earliest|latest|(?:left|right) ?most)\b)");
    static const Pattern tie(R"(\btie[sd]?\b|\bunspecified\b|\barbitrar)");
    static const Pattern rivals(
        R"(\b(?:if|when)\b[^.;]*\b(?:several|multiple|more than (?:one|once)|equally|two \w+ (?:have|share) the same)\b)");
    static const Pattern forbids(R"((?:\bnot|n't|\bnever) (?:return|give|pick|choose) any\b)");
    Unread text(words), title(name);
    text.take(forbids);
    const bool isFree = text.take(frees);
    text.take(aboutOther);
    title.take(aboutOther);
    const bool isStable = text.take(stable) || title.has(stable);
    const bool isNamed = title.has(whichByName), isBound = text.take(which) || isStable;
    const bool isRaised = text.has(tie) || (text.has(rivals) && picksOne(name + " . " + words));
    return thoseMade({{"BREAKS_TIES", isNamed || (isBound && !isFree)},
                      {"STABLE", isStable && !isFree},
                      {"FREES_TIES", isFree && !isBound && !isNamed},
                      {"UNCLEAR_TIES", !isNamed && (isBound ? isFree : !isFree && isRaised)}});
}

// A best value is one, but several things or places may have it.
bool mayTie(const std::string& head, const std::string& words) {
    static const Pattern bestThing(
        R"(\b(?:(?:short|long|cheap|few|quick|fast|clos|near|common)est|best|optimal|most (?:common|frequent)|spanning|topo\w*)\b)"
        R"(|\b(?:an?|some|one) (?:valid |possible )?(?:path|route|solution|tour|cycle|colou?ring|placement)\b)");
    static const Pattern place(R"(\b(?:index|idx|position)\b)");
    static const Pattern extreme(
        R"(\b(?:(?:larg|bigg|great|high|small|low|long|short|clos|near)est|least|(?:max|min)(?:imum)?|peak)\b)");
    static const Pattern bestElement(
        R"(^(?:\w+ )?(?:mode|most (?:common|frequent)|binary search|arg ?m(?:ax|in))\b|\b(?:index|position) (?:of|where|at which) (?:an?|some|one)\b)");
    static const Pattern givesNoChoice(R"(\b(?:bool|boolean|void)\s+\w+$)");
    static const Pattern anyThatFits(
        R"(\b(?:indices|indexes|positions) of two\b|\b(?:rearrange|partition)s?\b[^.;]*\bbefore\b)");
    if (anyThatFits.search(words)) return true;
    if (givesNoChoice.search(head)) return false;
    if (givesContainer(head))
        return static_cast<bool>(bestThing.search(replaceAll(words, "best case", "")));
    return bestElement.search(words) ||
           std::ranges::any_of(split(words, " . "), [](const std::string& sentence) {
               return place.search(sentence) && extreme.search(sentence);
           });
}

Strings readCopies(const std::string& name, const std::string& words) {
    static const Pattern shares(
        R"((?:\bnot|n't|\bno|\bwithout|\bnever) (?:\w+ ){0,3}(?:cop(?:y|ies|ied|ying)|clon\w+|immutable)\b)");
    static const Pattern counted(
        R"(\b(?:all|many|number of|[a-z]|two|extra|duplicate|multiple|several) (?:the )?copies\b|\b(?:each|every|one) copy\b)");
    static const Pattern copies(
        R"(\b(?:an?|own|deep|shallow) (?:\w+ )?(?:copy|clone)\b|(?:^|[.;,] |\band |\bit )(?:cop(?:y|ies)|clones?)\b)"
        R"(|\b(?:is|are|be) (?:copied|cloned)\b|\bsnapshot\b|\bdefensive|(?:^|\. |\ban |\bis |\bare )immutable\b)"
        R"(|\b(?:new|fresh) (?:array|list|set|map|grid|matrix)\b)");
    static const Pattern telling(
        R"(\b(?:cop(?:y|ies|ied|ying)|clone[sd]?|immutable|independent)\b|(?:\bnot|n't) (?:\w+ ){0,2}(?:affect|reflect))");
    Unread text(words);
    const bool mayShare = text.take(shares);
    text.take(counted);
    const bool isCopy = text.take(copies) || copies.search(name) || name.ends_with(" copy");
    return thoseMade({{"COPIES", isCopy && !mayShare},
                      {"MAY_SHARE", mayShare && !isCopy},
                      {"UNCLEAR_COPIES", mayShare ? isCopy : !isCopy && text.has(telling)}});
}

// "In any order" may be said of what it takes, too.
constexpr const char* inputInAnyOrder =
    R"((?:@param[^.;]*|\b(?:input|arguments?)(?: \w+){0,4}|\b(?:given|passed|supplied))(?: ,)? in (?:any|no particular|arbitrary) order)";

Strings readOrder(const std::string& name, const std::string& words) {
    static const Pattern settled(R"((?:^|\. )(?:the )?order matters\b)");
    static const Pattern ofInput(inputInAnyOrder);
    static const Pattern ofPart(
        R"(\border (?:within|inside|among|in each|of (?:equal|tie))|\b(?:ties?|equal|within|each group)\b[^.;]*\b(?:any|arbitrary) order)");
    static const Pattern ofResult(format(
        R"(\b(?:result\w*|output|returned|remaining)(?: \w+){{0,4}} in (?:any|no particular|arbitrary) order|\border (?:of (?:\w+ ){{1,4}})?{})",
        isOfNoAccount));
    static const Pattern ofEither(
        R"(\b(?:be|is|are|come|appear) in (?:any|no particular|arbitrary) order)");
    static const Pattern any(
        R"(\bin (?:any|no particular|(?:an )?arbitrary|(?:an )?unspecified) order)");
    static const Pattern hedged(
        R"((?:\bnot|n't|\bany|\bwhatever|\bsome|\bregardless) (?:\w+ ){0,4}order\b|\border\b[^.;,]*(?:\bnot|n't|\bmay|\bcan)\b)");
    static const Pattern fixed(
        R"(\b(?:in|into|keeps?|keeping|preserv\w+|maintain\w*|retain\w*|revers\w+) (?:\w+ ){0,3}order\b)"
        R"(|\b(?:an|each|every|this|same|original|relative|\w+ing|\w+al) order\b|\border [^.;,]*\b(?:kept|preserved|maintained)\b|@param[^.;]*)");
    static const Pattern telling(R"(\b(?:order|unordered)\b)");
    static const Pattern sorts(
        R"(\b(?:sort\w*|(?:a|de)scending|(?:in|de)creasing|alphabetical\w*|lexicographic\w*|\w+est to)\b)");
    static const Pattern enumerates(
        R"(\b(?:subsets|permutations|combinations|anagrams|power set|all (?:the |possible )*(?:pairs|paths|solutions))\b)");
    Unread text(replaceAll(words, "ordering", "order"));
    if (text.has(settled)) return {"KEEPS_ORDER"};
    text.take(ofInput);
    const bool isPartial = text.take(ofPart), isOfResult = text.take(ofResult);
    const bool isOfEither = text.take(ofEither), isLoose = text.take(any);
    // Beside a word for sorting, "in any order" is likelier to be said of the input.
    const bool isSorted = static_cast<bool>(sorts.search(name + " . " + words));
    const bool isAny = isOfResult || (isLoose && !isSorted);
    const bool isHedged = text.take(hedged) || isLoose, isFixed = text.take(fixed);
    const bool isUnsaid = !isSorted && !isFixed && enumerates.search(name + " . " + words);
    return thoseMade(
        {{"ANY_ORDER", isAny && !isPartial},
         {"PARTLY_ORDERED", isPartial},
         {"UNCLEAR_ORDER",
          !isAny && !isPartial && (isOfEither || isHedged || isUnsaid || text.has(telling))}});
}

Strings readSortedInput(const std::string& head, const std::string& name,
                        const std::string& words) {
    static const std::string sorted =
        R"((?:sorted\b|in (?:sorted|ascending|increasing|non ?decreasing) order))";
    static const Pattern unsorted(format(
        R"((?:\bneed not|\bneedn't|\bmay not|\bmight not|(?:\bnot|n't) (?:have|need) to) be {0}|\bnot necessarily {0})"
        R"(|(?:\bnot|n't) assume[^.;]*{0}|\b(?:an|the|be|is|possibly|@param) unsorted\b|{1})",
        sorted, inputInAnyOrder));
    // A method that sorts, or asks whether something is sorted, must be given other input too.
    static const Pattern ofOutcome(format(
        R"(\b(?:whether|if|unless|until|so that) (?:\w+ ){{0,3}}(?:is|are) (?:already |not )?{0})"
        R"(|\b(?:result|output|returned)\w* (?:\w+ ){{0,3}}{0}|\b(?:returns?|gives?|into|builds?|makes?) (?:an? |the |one )?(?:new |single )?{0})"
        R"(|\bsorted (?:copy|version)|\bsorts\b[^.;]*|\bbinary search tree)",
        sorted));
    static const Pattern stated(format(
        R"((?:@param (?:\w+ |, ){{0,5}}|\b(?:assum\w+|pre|preconditions?|requires|expects) (?:\w+ ){{0,6}}|\bmust (?:already )?be )"
        R"(|\binput (?:\w+ )?(?:is|are) (?:already )?|\b(?:given|takes|merges?) (?:an? |the )?(?:two )?|\btwo ){0})",
        sorted));
    static const Pattern otherOrder(
        R"(\b(?:descending|rotated|comparator|non ?increasing|reverse|sorted (?:\w+ )?by)\b|(?:^|[^n] |[^o]n )decreasing\b|(?:\bnot|n't) (?:be )?sorted)");
    static const Pattern searched(
        R"(\b(?:in|from|of|search(?:es)?) (?:the |a )?sorted (?:\w+ )?(?:array|list))");
    static const Pattern halves(R"(\bbinary search\b)");
    static const Pattern ofResult(R"(\b(?:returns?|gives?) [^.;]*(?:\bin a |, )sorted\b)");
    static const Pattern telling(
        R"(\bsorted\b|(?:@param[^.;]*|\b(?:is|are) in (?:non )?)\b(?:ascending|descending|increasing|decreasing)\b)");
    static const Pattern aboutSorting(R"(\bsort\b|^is sorted|^sorted\b)");
    Unread text(words);
    const bool isAny = text.take(unsorted), isOther = text.has(otherOrder);
    text.take(ofOutcome);
    if (givesContainer(head)) text.take(ofResult);
    const bool isStated = text.take(stated),
               isOfSort = static_cast<bool>(aboutSorting.search(name));
    const bool isHinted =
        !isOfSort && (text.has(searched) || text.has(halves) || halves.search(name));
    const bool isTold = !isOfSort && (text.has(telling) || name.ends_with(" sorted"));
    const bool isSure = isStated && !isOther && !isAny,
               isLikely = !isStated && isHinted && !isOther;
    return thoseMade(
        {{"TAKES_SORTED", isSure},
         {"TAKES_UNSORTED", isAny && !isStated},
         {"HINTS_SORTED", isLikely},
         {"UNCLEAR_SORTED", !isSure && !isLikely && (isStated || isHinted || isTold)}});
}

bool givesLength(const std::string& words) {
    static const Pattern clause(R"(\b(?:return(?:s|ing)?|gives?|says)\b[^.;]*)");
    static const Pattern length(R"(\b(?:length|size|new (?:number|count))\b)");
    static const Pattern kept(R"(\b(?:remain\w*|left|kept|unique|distinct)\b)");
    static const Pattern lost(R"(\b(?:removed|deleted|replaced|changed|dropped)\b)");
    return std::ranges::any_of(clause.searchAll(words), [](const Match& said) {
        const Match rest = kept.search(said[0]), gone = lost.search(said[0]);
        return length.search(said[0]) || (rest && (!gone || rest.position < gone.position));
    });
}

bool mayChangeArgument(const std::string& words) {
    static const Pattern allows(
        R"(\b(?:may|might|can) (?:be )?(?:\w+ or )?(?:modif|chang|reorder|sort|destroy))");
    return static_cast<bool>(allows.search(words));
}

bool changesArgument(const std::string& head, const std::string& words) {
    static const Pattern hasManyOutcomes("partition|heap|shuffle");
    static const Pattern inPlace(R"(\b(?:in place|modifies|mutates|is (?:modified|changed))\b)");
    static const Pattern verb(
        R"((?:^|[.;,] |\b(?:and|then|method|it) )(?:(?:remove|delete|sort|reverse|swap|fill|replace|insert|append|move|)"
        R"(rotate|shift|negate|scale|halve|clear|pop|drain|double|increment|update|set|put|store|write)s?|adds? [^.]*\b(?:to|into)|empties)\b)");
    if (mayChangeArgument(words) || hasManyOutcomes.search(words)) return false;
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
    static const Pattern keeps(
        R"((?:\bnot|n't|\bnever|\bwithout) (?:be )?(?:\w+ (?:or|,) )*(?:modif|chang|alter|mutat))"
        R"(|\b(?:un(?:changed|modified|touched)|intact|(?:remain|stay|left)s? in (?:its|their) original state)\b)");
    static const Pattern lastWord(R"(\w*$)");
    const std::string name = plainWordsOf(lastWord.search(head)[0]),
                      words = plainWordsOf(description);
    const Strings ties = readTies(name, words);
    const bool changes = changesArgument(head, words);
    Strings found =
        thoseMade({{"PICKS", picksOne(name + " . " + words) || has(ties, "FREES_TIES")}});
    append(found, ties);
    if (ties.empty() && mayTie(head, name + " . " + words)) found.emplace_back("MAY_TIE");
    append(found, readCopies(name, words));
    append(found, thoseMade({{"CHANGES_ARGUMENT", changes},
                             {"KEEPS_ARGUMENT", static_cast<bool>(keeps.search(words))},
                             {"MAY_CHANGE_ARGUMENT", mayChangeArgument(words)},
                             {"GIVES_LENGTH", changes && givesLength(words)}}));
    append(found, readOrder(name, words));
    append(found, readSortedInput(head, name, words));
    return found;
}

bool saysOnlyThatInputIsSorted(const std::string& sentence) {
    static const Pattern more(R"(\b(?:and|with|without|but|distinct|unique|strictly|empty)\b|,)");
    const std::string words = plainWordsOf(sentence);
    return has(readSortedInput("", "", words), "TAKES_SORTED") && !more.search(words);
}

Strings promisesIn(const std::string& source, const std::string& handout) {
    static const Pattern ofAllMembers(R"((?i)[^.;]*\b(?:immutable|defensive)[^.;]*)");
    static const Pattern callsSort(R"(\b\w*[sS]ort(?:ed)?\()");
    const std::vector<JavaMember> members = javaMembersOf(source);
    const std::string code = lexSource(source).code;
    Strings found;
    for (const JavaMember& member : members) {
        if (member.kind != JavaMember::Kind::Method) continue;
        const std::string& name = member.names.at(0);
        const std::string declaration = code.substr(member.begin, member.end - member.begin);
        const std::string head =
            declaration.substr(0, declaration.find(name + "(")).substr(0, declaration.find('{'));
        Strings promises =
            promisesOf(format("{} {}", head, name),
                       commentBefore(member, source) + " . " + paragraphsNaming(name, handout));
        const std::string ofClass =
            member.parent < 0 ? "" : commentBefore(members[member.parent], source);
        for (const Match& sentence : ofAllMembers.searchAll(ofClass)) {
            for (const std::string& promise : readCopies("", plainWordsOf(sentence[0]))) {
                if (promise != "MAY_SHARE" && !has(promises, "MAY_SHARE"))
                    addOnce(promises, promise);
            }
        }
        if (member.body != 0 &&
            callsSort.search(code.substr(member.body, member.end - member.body)))
            promises.emplace_back("CALLS_SORT");
        for (const std::string& promise : promises)
            found.push_back(checkNameOf(member, members) + " " + promise);
    }
    return found;
}

}  // namespace assay::sequences
