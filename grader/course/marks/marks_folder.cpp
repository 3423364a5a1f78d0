#include "course/marks/marks_folder.hpp"

#include <algorithm>

#include "course/directory.hpp"
#include "intake/file_names.hpp"
#include "util/durable.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/lock.hpp"

namespace assay {
namespace {

// A save of several files is laid out in `draftFolder`. Renaming that commits it.
constexpr const char* draftFolder = ".draft";
constexpr const char* committedFolder = ".committed";

// Without hidden files, and editors' backups.
Strings visibleFilesUnder(const fs::path& folder) {
    Strings names;
    if (!fs::is_directory(folder)) return names;
    const std::size_t prefix = folder.native().size() + 1;
    for (auto entry = fs::recursive_directory_iterator(
             folder, fs::directory_options::follow_directory_symlink);
         entry != fs::recursive_directory_iterator(); ++entry) {
        const std::string& path = entry->path().native();
        if (path[path.rfind('/') + 1] == '.' || path.ends_with('~')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            names.push_back(path.substr(prefix));
        } else {
            refuseUnreadableFolder(*entry);
        }
    }
    std::ranges::sort(names);
    return names;
}

bool isNamedLikeMarks(const std::string& name) {
    const std::string lower = lowerCase(name);
    return lower.ends_with(".yaml") || lower.ends_with(".yml") || lower.ends_with(".yaml.txt");
}

// The file in its place, with the changes that it lacks.
MarksFile joinedWithStored(const fs::path& path, const MarksFile& addition) {
    MarksFile file = fs::exists(path) ? readMarksFile(path) : MarksFile{addition.student};
    if (file.student != addition.student)
        throw InputError(format("{}: is named like the marks of {}, but holds others; rename it",
                                path.string(), addition.student));
    if (!addition.listedAs.empty()) file.listedAs = addition.listedAs;
    ChangeLog log;
    log.add(file.changes);
    log.add(addition.changes);
    log.add(file.changes);
    file.changes = log.all();
    return file;
}

}  // namespace

void MarksFolder::replaceFile(const fs::path& place, const std::string& text) const {
    // Not writeAtomically, whose drafts a run that starts meanwhile would clear away.
    const fs::path draft = path_ / ".saving";
    writeFile(draft, text);
    flushToDisk(draft);
    fs::create_directories((path_ / place).parent_path());
    fs::rename(draft, path_ / place);
}

void MarksFolder::finishInterruptedSave() {
    const fs::path committed = path_ / committedFolder;
    for (const std::string& name : visibleFilesUnder(committed)) {
        replaceFile(name, toYaml(joinedWithStored(path_ / name, readMarksFile(committed / name))));
    }
    fs::remove_all(committed);
}

bool MarksFolder::refresh() {
    if (!fs::is_directory(path_)) {
        if (fs::exists(path_))
            throw InputError(path_.string() + ": is a file, where marks are kept; move it");
        unread_.clear();
        return !std::exchange(files_, {}).empty();
    }
    const FileLock lock = FileLock::exclusive(path_ / ".lock");
    finishInterruptedSave();
    std::map<std::string, Held> changed;
    Strings unread, faults;
    const Strings names = visibleFilesUnder(path_);
    for (const std::string& name : names) {
        if (!isNamedLikeMarks(name)) {
            unread.push_back(name);
            continue;
        }
        const std::string stamp = stampOfFile(path_ / name);
        if (const auto held = files_.find(name);
            held != files_.end() && held->second.stamp == stamp)
            continue;
        try {
            changed[name] = {stamp, readMarksFile(path_ / name)};
        } catch (const InputError& fault) {
            if (faults.size() < 10) faults.emplace_back(fault.what());
        }
    }
    if (!faults.empty()) throw InputError(join(faults, "\n"));
    const std::size_t gone = std::erase_if(files_, [&](const auto& entry) {
        return !std::binary_search(names.begin(), names.end(), entry.first);
    });
    for (auto& [name, held] : changed) files_[name] = std::move(held);
    return std::exchange(unread_, unread) != unread || gone > 0 || !changed.empty();
}

Marks MarksFolder::marksOf(const std::vector<Student>& students) const {
    Marks marks;
    for (const std::string& name : unread_)
        marks.notices.push_back(
            format("marks/{} was not read, as its name does not end in .yaml.", name));
    std::set<std::string> keys;
    for (const Student& student : students) keys.insert(student.identity.key);
    std::optional<Directory> directory;
    const auto ownersOf = [&](const MarksFile& file) -> Strings {
        if (keys.contains(file.student)) return {file.student};
        if (!directory) directory.emplace(students);
        for (const std::string& name : {file.student, file.listedAs}) {
            if (name.empty()) continue;
            const Directory::Found found = directory->find(safeFileName(name));
            if (!found.isTeam && found.students.size() != 1) continue;
            Strings owners;
            for (const std::size_t index : found.students)
                owners.push_back(students[index].identity.key);
            return owners;
        }
        return {};
    };
    ChangeLog strays;
    // A file in its own place comes last, so that an edit there beats the copies.
    for (const bool isInPlace : {false, true}) {
        for (const auto& [name, held] : files_) {
            const MarksFile& file = held.file;
            if (file.changes.empty() || (file.place() == name) != isInPlace) continue;
            if (file.student.empty()) {
                marks.definitions.add(file.changes);
                continue;
            }
            const Strings owners = ownersOf(file);
            for (const std::string& key : owners) marks.students[key].add(file.changes);
            if (!owners.empty()) continue;
            strays.add(file.changes);
            marks.notices.push_back(
                format("marks/{} does not count, as {} is not in this class. If they have "
                       "another key now, write that as its `student`.",
                       name, file.student));
        }
    }
    marks.shareWithinTeams(students, strays);
    for (const Student& student : students) marks.noteAcceptance(student);
    return marks;
}

void MarksFolder::save(const std::vector<MarksFile>& additions) {
    if (additions.empty()) return;
    const FileLock lock = FileLock::exclusive(path_ / ".lock");
    finishInterruptedSave();
    std::map<std::string, MarksFile> joined;
    std::set<std::string> known;  // whose every change has been seen, so need not be read again
    for (const MarksFile& addition : additions) {
        const std::string place = addition.place();
        const auto held = files_.find(place);
        if (stampOfFile(path_ / place) == (held == files_.end() ? "" : held->second.stamp))
            known.insert(place);
        const auto [entry, isNew] = joined.emplace(place, addition);
        if (!isNew) append(entry->second.changes, addition.changes);
    }
    for (auto& [place, file] : joined) file = joinedWithStored(path_ / place, file);
    if (joined.size() == 1) {
        replaceFile(joined.begin()->first, toYaml(joined.begin()->second));
    } else {
        const fs::path draft = path_ / draftFolder, committed = path_ / committedFolder;
        fs::remove_all(draft);
        for (const auto& [place, file] : joined) writeFile(draft / place, toYaml(file));
        for (const auto& [place, file] : joined) flushToDisk(draft / place);
        fs::rename(draft, committed);
        for (const auto& [place, file] : joined) {
            fs::create_directories((path_ / place).parent_path());
            fs::rename(committed / place, path_ / place);
        }
        fs::remove_all(committed);
    }
    flushToDisk(path_);
    for (const std::string& place : known)
        files_[place] = {stampOfFile(path_ / place), std::move(joined.at(place))};
}

void MarksFolder::absorb(const fs::path& output) {
    MarksFolder other(output);
    other.refresh();
    std::vector<MarksFile> additions;
    for (const auto& [name, held] : other.files_) {
        if (!held.file.changes.empty()) additions.push_back(held.file);
    }
    save(additions);
}

Marks readMarks(const fs::path& output, const std::vector<Student>& students) {
    MarksFolder folder(output);
    folder.refresh();
    return folder.marksOf(students);
}

}  // namespace assay
