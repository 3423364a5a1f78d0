#include "course/directory.hpp"

#include "intake/file_names.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

Directory::Directory(const std::vector<Student>& students) {
    for (std::size_t index = 0; index < students.size(); ++index) {
        const Student& student = students[index];
        const Identity& who = student.identity;
        keys_[who.key] = index;
        // A key changes when a missing student hands in, so both spellings go on working.
        Strings aliases = {
            who.key,  safeFileName(student.listedKey()), who.name, who.lmsId, who.sisId, who.login,
            who.email};
        if (student.listed) append(aliases, student.listed->aliases);
        Strings teamNames = {student.team};
        for (const Attempt& attempt : student.attempts) {
            if (attempt.origin != Origin::Instructor)
                (student.team.empty() ? aliases : teamNames)
                    .push_back(safeFileName(attempt.sender.identity.key));
        }
        for (const std::string& alias : aliases) add(people_, alias, index);
        for (const std::string& alias : teamNames) add(teams_, alias, index);
        for (const std::string& alias : student.formerKeys) add(former_, alias, index);
    }
}

Directory::Found Directory::find(const std::string& name) const {
    if (const auto key = keys_.find(name); key != keys_.end()) return {{key->second}};
    const std::string wanted = foldedName(trim(name));
    if (const auto people = people_.find(wanted); people != people_.end()) return {people->second};
    if (const auto team = teams_.find(wanted); team != teams_.end()) return {team->second, true};
    const auto former = former_.find(wanted);
    return former == former_.end() ? Found() : Found{former->second};
}

void Directory::add(Aliases& aliases, const std::string& alias, std::size_t index) {
    if (alias.empty()) return;
    std::vector<std::size_t>& owners = aliases[foldedName(alias)];
    if (owners.empty() || owners.back() != index) owners.push_back(index);
}

}  // namespace assay
