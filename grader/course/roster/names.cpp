#include "course/roster/names.hpp"

#include "course/roster/cells.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

Strings spellingsOf(const std::string& name) {
    constexpr std::size_t mostTurns = 12;
    Strings words = wordsOf(name), spellings;
    for (std::size_t turn = 0; turn < std::min(words.size(), mostTurns); ++turn) {
        addOnce(spellings, join(words, ""));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return spellings;
}

bool namesAgree(const std::string& given, const std::string& listed) {
    if (has(spellingsOf(listed), lettersOf(given))) return true;
    // Some sites drop accented letters from a file's name.
    std::string plain = listed;
    std::erase_if(plain, [](char byte) { return (byte & 0x80) != 0; });
    if (has(spellingsOf(plain), lettersOf(given))) return true;
    // One may have a middle name or a login that the other lacks.
    const Strings words = wordsOf(listed);
    return std::ranges::count_if(wordsOf(given),
                                 [&](const std::string& word) { return has(words, word); }) > 1;
}

std::string teamKeyOf(const std::string& name) {
    const std::string folded = foldedName(name);
    return folded.substr(0, std::max<std::size_t>(folded.find_last_not_of(". ") + 1, 1));
}

std::vector<NameSpan> spansOf(const Sender& sender) {
    constexpr std::size_t mostWords = 16;
    const bool afterTitle = sender.lms == Lms::Blackboard;
    const std::string& name = afterTitle ? sender.label : sender.identity.name;
    const auto inWord = [&](std::size_t at) {
        return at < name.size() && name[at] != '_' && (afterTitle || isWordCharacter(name[at]));
    };
    std::vector<std::size_t> starts, ends;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (inWord(at) && !inWord(at - 1)) starts.push_back(at);
        if (inWord(at) && !inWord(at + 1)) ends.push_back(at + 1);
    }
    std::vector<NameSpan> spans;
    for (std::size_t first = starts.size() - std::min(starts.size(), mostWords);
         first < starts.size(); ++first) {
        for (std::size_t last = afterTitle ? ends.size() - 1 : first; last < ends.size(); ++last) {
            spans.push_back({name.substr(0, starts[first]),
                             name.substr(starts[first], ends[last] - starts[first]),
                             name.substr(ends[last])});
        }
    }
    return spans;
}

}  // namespace assay
