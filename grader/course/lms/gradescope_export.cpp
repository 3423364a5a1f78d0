#include <functional>

#include "course/lms/layouts.hpp"
#include "rubric/yaml_tree.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr const char* metadataName = "submission_metadata.yml";
constexpr std::size_t metadataLimit = 256 * mebibyte;

// Ruby writes its symbols with a colon in front.
const YamlNode* field(const YamlNode& map, const std::string& key) {
    const YamlNode* value = childOf(map, ":" + key);
    return value != nullptr ? value : childOf(map, key);
}

std::string textOf(const YamlNode& map, const std::string& key) {
    const YamlNode* value = field(map, key);
    return value != nullptr ? printableLine(value->text) : "";
}

// The file also holds every autograder result of every attempt, so it is read a submission at a
// time.
void forEachSubmission(const std::string& text,
                       const std::function<void(const std::string&, const YamlNode&)>& visit) {
    static const Pattern start(R"((?m)^["']?submission_\d+["']?:)");
    const std::vector<Match> starts = start.searchAll(text);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const std::size_t end =
            index + 1 < starts.size() ? starts[index + 1].position : text.size();
        std::string part = text.substr(starts[index].position, end - starts[index].position);
        // Aliases may point into other submissions; none of the fields that are needed is one.
        static const Pattern alias(R"((?m)(:|-) \*\d+$)");
        for (const Match& match : alias.searchAll(part)) part[match.position + 2] = '_';
        try {
            const auto documents = parseYaml(part, 1'000'000);
            visit(documents.at(0)->children.at(0)->text, *documents[0]->children.at(1));
        } catch (const YamlSyntaxError& error) {
            throw InputError(format("{}: under {} {}; export the submissions again", metadataName,
                                    starts[index][0], error.message));
        }
    }
}

}  // namespace

Attempts sortGradescope(const std::vector<StoredFile>& files, const Recognise& /*recognise*/,
                        Strings& unassigned) {
    const StoredFile* metadata = findBy(files, &StoredFile::path, metadataName);
    if (metadata == nullptr) return {};
    std::map<std::string, std::vector<AttemptFile>> folders;
    for (const StoredFile& file : files) {
        const std::size_t slash = file.path.find('/');
        if (slash != std::string::npos) {
            folders[file.path.substr(0, slash)].push_back(
                {{file.path.substr(slash + 1), file.location}});
        } else if (&file != metadata) {
            unassigned.push_back(file.path);
        }
    }
    Attempts attempts;
    forEachSubmission(
        readUserText(metadata->location, metadataLimit),
        [&](const std::string& folder, const YamlNode& entry) {
            const YamlNode* submitters = field(entry, "submitters");
            if (submitters == nullptr || submitters->children.empty()) return;
            const auto time = parseTimestamp(textOf(entry, "created_at"));
            for (const auto& person : submitters->children) {
                Identity student{"", textOf(*person, "name"), "", textOf(*person, "sid"),
                                 "", textOf(*person, "email")};
                const std::string id = !student.sisId.empty()
                                           ? student.sisId
                                           : student.email.substr(0, student.email.find('@'));
                student.key = keyOf(student.name, id.empty() ? folder : id);
                Attempt& attempt = attempts[student.key + " " + student.email]
                                           [time ? time->instant().time_since_epoch().count() : 0];
                attempt.sender = {.identity = student, .naming = Naming::Person};
                attempt.files = folders[folder];
                attempt.time = time;
                if (submitters->children.size() > 1)
                    attempt.notes.push_back(
                        format("Handed in by a group of {}.", submitters->children.size()));
            }
            folders.erase(folder);
        });
    for (const auto& [folder, contents] : folders) {
        attempts[folder][0] = {.sender = {.identity = {folder, folder}},
                               .files = contents,
                               .flags = {{DoubtKind::NotInMetadata, {std::string(metadataName)}}}};
    }
    return attempts;
}

}  // namespace assay
