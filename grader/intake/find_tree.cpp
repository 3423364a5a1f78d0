#include "intake/find_tree.hpp"

#include <algorithm>
#include <utility>

#include "intake/helpers.hpp"
#include "intake/renamed_files.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t mostFilesInTree = 200;
constexpr std::size_t mostUnlisted = 12;

// The listed paths, and then the template's files that a glob lists.
Strings namedPaths(const Deliverable& deliverable, const TemplateFiles& given) {
    Strings paths = deliverable.files;
    std::erase_if(paths, isGlob);
    for (const auto& [path, text] : given.stubs) {
        if (deliverable.lists(path)) addOnce(paths, path);
    }
    return paths;
}

std::string safePath(const std::string& path) {
    Strings parts = split(path, "/");
    for (std::string& part : parts) part = safeFileName(part);
    return join(parts, "/");
}

std::optional<std::string> relativeTo(const std::string& root, const std::string& path) {
    if (root.empty()) return path;
    return path.starts_with(root + "/") ? std::optional(path.substr(root.size() + 1))
                                        : std::nullopt;
}

// The path that a file would have under a glob, wherever the project's root may be.
std::optional<std::string> placeUnder(const std::string& glob, const std::string& path) {
    const Strings parts = split(path, "/");
    for (std::size_t kept = 1; kept <= parts.size(); ++kept) {
        std::string ending = join({parts.end() - kept, parts.end()}, "/");
        if (matchesGlob(glob, ending)) return ending;
    }
    if (!matchesGlob(baseName(glob), parts.back())) return std::nullopt;
    const std::string folder = folderOf(glob.substr(0, glob.find_first_of("*?[")));
    return folder.empty() ? parts.back() : folder + "/" + parts.back();
}

std::size_t sharedBeginning(const std::string& left, const std::string& right) {
    const Strings one = split(left, "/"), other = split(right, "/");
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

bool hasMainOrTests(const std::string& text) {
    return definesMain(text) || usesTestFramework(text);
}

bool isSetAside(const std::string& folder) {
    static const Pattern word(
        R"((?i)(?:^|[^a-z])(?:back-?ups?|bak|old|older|copy|orig|original|starter|previous)(?:$|[^a-z]))");
    return static_cast<bool>(word.search(folder));
}

// Whether an unedited header came in the same attempt as work that may rely on it as it is: in the
// header's own source file, if it has one, or else in any file.
bool cameWithWork(const Candidate& header, const std::vector<Candidate>& all) {
    const auto isOwnSource = [&](const Candidate& other) {
        return isSourceFile(other.wanted) &&
               fs::path(other.wanted).stem() == fs::path(header.wanted).stem();
    };
    const bool hasOwnSource = std::ranges::any_of(all, isOwnSource);
    return std::ranges::any_of(all, [&](const Candidate& other) {
        return !other.isStub && other.source->attempt == header.source->attempt &&
               (!hasOwnSource || isOwnSource(other));
    });
}

class TreeSearch {
public:
    TreeSearch(const Submission& submission, const Deliverable& deliverable,
               const TemplateFiles& given)
        : submission_(submission),
          deliverable_(deliverable),
          given_(given),
          renamed_(submission, deliverable),
          answer_{deliverable.language} {}

    Answer find() && {
        std::vector<Candidate> all = candidatesInTree(submission_, deliverable_, given_);
        if (all.empty()) return std::move(answer_);
        roots_ = {std::ranges::min(all, {}, rankAsRoot).root()};
        const Strings named = namedPaths(deliverable_, given_);
        for (const std::string& path : named) takeNamed(path, all);
        takeOthers([&](const SubmittedSource& source) { return placeByGlob(source); });
        if (answer_.files.empty()) return {deliverable_.language};
        addHelpers(answer_, submission_, given_);

        const std::size_t listed = answer_.files.size();
        // Repeats until nothing is added, as one unlisted source may need another.
        for (std::size_t known = 0;
             std::exchange(known, answer_.files.size()) != answer_.files.size();) {
            takeOthers([&](const SubmittedSource& source) {
                const auto place = placeOfUnlisted(source);
                return place && answer_.files.size() < listed + mostUnlisted &&
                               !isVersionOfKnownFile(source) &&
                               definesAnyOf(source.text, wantedNames(listed))
                           ? place
                           : std::nullopt;
            });
        }
        for (std::size_t index = listed; index < answer_.files.size(); ++index)
            answer_.files[index].use = Use::IfNeeded;
        addHelpers(answer_, submission_, given_, listed);
        return std::move(answer_);
    }

private:
    static std::tuple<bool, std::int64_t, bool, bool, bool, std::int64_t, std::size_t,
                      std::ptrdiff_t>
    rankAsRoot(const Candidate& candidate) {
        const auto [isStub, attempt, isMentioned, isBuilt, shared] = candidate.rivalClass();
        const std::string root = candidate.root();
        return {isStub,
                attempt,
                isMentioned,
                isBuilt,
                isSetAside(root),
                shared < 0 ? -1 : 0,
                root.empty() ? 0 : split(root, "/").size(),
                -candidate.source->upload};
    }

    bool isTaken(const SubmittedSource& source) const {
        return std::ranges::any_of(answer_.files, [&](const SourceFile& file) {
            return file.path == source.path && file.attempt >= source.attempt;
        });
    }

    void takeNamed(const std::string& path, const std::vector<Candidate>& all) {
        std::vector<Candidate> candidates = all;
        std::erase_if(candidates, [&](const Candidate& candidate) {
            // A file that a glob lists is there in its own right, whatever its name mentions.
            const bool isOwnFile =
                candidate.fit == NameFit::Mentioned && placeByGlob(*candidate.source).has_value();
            return candidate.wanted != path || isTaken(*candidate.source) || isOwnFile;
        });
        if (candidates.empty()) {
            const auto stub = given_.stubs.find(path);
            const bool isExpected =
                stub != given_.stubs.end() && isSourceFile(path) && !hasMainOrTests(stub->second);
            if (!has(deliverable_.files, path) && !isExpected) return;
            answer_.notes.push_back(isHeaderFile(path) && given_.stubs.contains(path)
                                        ? path + " was not handed in, so the template's was used."
                                        : path + " was not handed in.");
            return;
        }
        // An untouched header in the project beats an edited one in a backup, but does not undo an
        // earlier attempt's work on a part that this one left alone.
        for (Candidate& candidate : candidates) {
            const auto isEarlierWork = [&](const Candidate& other) {
                return !other.isStub && other.source->attempt < candidate.source->attempt;
            };
            if (isHeaderFile(path) && candidate.root() == roots_[0] &&
                (cameWithWork(candidate, all) || std::ranges::none_of(candidates, isEarlierWork)))
                candidate.isStub = false;
        }
        std::ranges::stable_sort(candidates, {}, [&](const Candidate& candidate) {
            const auto nearness = static_cast<int>(sharedBeginning(candidate.root(), roots_[0]));
            return std::tuple(candidate.rivalClass(), -candidate.source->upload, -nearness,
                              candidate.depth(), candidate.fit);
        });
        takeBest(candidates, answer_);
        SourceFile& taken = answer_.files.back();
        if (!has(deliverable_.files, path) && taken.use == Use::Compiled &&
            usesTestFramework(taken.text))
            taken.use = Use::Included;
        addOnce(roots_, candidates[0].root());
    }

    bool isVersionOfKnownFile(const SubmittedSource& source) const {
        const std::string name = baseName(source.path);
        const auto isVersion = [&](const auto& known) {
            return fitOf(name, baseName(known.first)) <= NameFit::Copy;
        };
        return name == rowOf(answer_.language).binding ||
               std::ranges::any_of(given_.provided, isVersion) ||
               std::ranges::any_of(given_.stubs, isVersion) ||
               std::ranges::any_of(deliverable_.files, [&](const std::string& path) {
                   return !isGlob(path) && fitOf(name, baseName(path)) <= NameFit::Copy;
               });
    }

    std::optional<std::string> placeByGlob(const SubmittedSource& source) const {
        const std::string original = renamed_.originalPath(source);
        for (const std::string& root : roots_) {
            auto path = relativeTo(root, original);
            if (!path ||
                (isInBuildFolder(*path) && !isInBuildFolder(join(deliverable_.files, "/"))))
                continue;
            if (deliverable_.lists(*path)) return path;
            for (const std::string& glob : deliverable_.files) {
                const bool isFlattened = isGlob(glob) && !contains(*path, "/") &&
                                         !hasFolder(root, glob.substr(0, glob.find('/')));
                if (auto place = isFlattened ? placeUnder(glob, *path) : std::nullopt) return place;
            }
        }
        return std::nullopt;
    }

    bool hasFolder(const std::string& root, const std::string& folder) const {
        return std::ranges::any_of(submission_.sources, [&](const SubmittedSource& source) {
            return relativeTo(root, source.path).value_or("").starts_with(folder + "/");
        });
    }

    std::optional<std::string> placeOfUnlisted(const SubmittedSource& source) const {
        const std::string name = baseName(source.path);
        if (!isSourceFile(name) || usesTestFramework(source.text) || definesMain(source.text) ||
            languageOfFile(name)->toolkit != rowOf(answer_.language).toolkit ||
            rowOf(answer_.language).references != References::ByInclude)
            return std::nullopt;
        for (const std::string& root : roots_) {
            auto path = relativeTo(root, renamed_.originalPath(source));
            if (path && !isInBuildFolder(*path)) return path;
        }
        return std::nullopt;
    }

    // What the assignment's files mention, and what the answer's do but the listed ones lack.
    std::set<std::string> wantedNames(std::size_t listed) const {
        std::set<std::string> names;
        Strings included;
        for (const SourceFile& file : answer_.files) {
            if (languageOfFile(file.name) == nullptr) continue;
            names.merge(namesIn(file.text));
            for (const Include& include : includesOf(file.text))
                included.push_back(baseName(include.name));
        }
        for (std::size_t index = 0; index < listed; ++index) {
            if (answer_.files[index].use != Use::Compiled) continue;
            for (const std::string& name : externalDefinitionsIn(answer_.files[index].text))
                names.erase(name);
        }
        for (const auto* texts : {&given_.provided, &given_.stubs}) {
            for (const auto& [path, text] : *texts) {
                if (deliverable_.lists(path) || has(included, baseName(path)))
                    names.merge(namesIn(text));
            }
        }
        return names;
    }

    void doubtReplacement(const SubmittedSource& taken, const SubmittedSource& left) {
        if (baseName(taken.path) != baseName(left.path) && taken.text != left.text &&
            !renamed_.surelyReplaces(taken, left))
            addOnce(answer_.flags, Doubt{DoubtKind::RivalFiles, {taken.path, left.path}});
    }

    void doubtNamesakes(const SubmittedSource& older) {
        for (const auto& [name, newer] : others_) {
            if (renamed_.mayReplace(*newer, older))
                answer_.flags.push_back(
                    {DoubtKind::PossibleResubmission, {newer->path, older.path}});
        }
    }

    void takeOthers(
        const std::function<std::optional<std::string>(const SubmittedSource&)>& place) {
        std::vector<const SubmittedSource*> sources;
        sources.reserve(submission_.sources.size());
        for (const SubmittedSource& source : submission_.sources) sources.push_back(&source);
        std::ranges::stable_sort(sources, {}, [&](const SubmittedSource* source) {
            return std::tuple(-static_cast<std::int64_t>(source->attempt), -source->upload,
                              std::ranges::count(source->path, '/'),
                              pathsBeforeRenaming(source->path).size(),
                              renamed_.originalPath(*source) != source->path);
        });
        for (const SubmittedSource* source : sources) {
            const auto path = isTaken(*source) ? std::nullopt : place(*source);
            if (!path || isVersionOfKnownFile(*source)) continue;
            const std::string name = safePath(*path);
            if (findBy(answer_.files, &SourceFile::name, name) != nullptr) {
                if (others_.contains(name)) doubtReplacement(*others_.at(name), *source);
                continue;
            }
            if (answer_.files.size() >= mostFilesInTree) {
                addOnce(answer_.flags,
                        Doubt{DoubtKind::TooManyFiles, {std::to_string(mostFilesInTree)}});
                return;
            }
            doubtNamesakes(*source);
            others_[name] = source;
            if (baseName(*path) != baseName(source->path))
                answer_.notes.push_back(format("Took {} for {}.", source->path, name));
            SourceFile& file = answer_.files.emplace_back(sourceFileOf(*source, name));
            if (file.use == Use::Compiled && hasMainOrTests(file.text))
                file.use = usesTestFramework(file.text) ? Use::Included : Use::IfNeeded;
        }
    }

    const Submission& submission_;
    const Deliverable& deliverable_;
    const TemplateFiles& given_;
    RenamedFiles renamed_;
    Answer answer_;
    std::map<std::string, const SubmittedSource*> others_;  ///< what `takeOthers` took, by name
    Strings roots_;  ///< where the project is in the submission; several, if it came in parts
};

}  // namespace

std::vector<Candidate> candidatesInTree(const Submission& submission,
                                        const Deliverable& deliverable,
                                        const TemplateFiles& given) {
    std::vector<Candidate> candidates;
    for (const std::string& path : namedPaths(deliverable, given))
        append(candidates, candidatesFor(submission, path, deliverable.language, given));
    if (!candidates.empty()) return candidates;
    for (const std::string& glob : deliverable.files) {
        for (const SubmittedSource& source : submission.sources) {
            std::optional<std::string> place;
            for (const std::string& path : pathsBeforeRenaming(source.path)) {
                if (!place && isGlob(glob)) place = placeUnder(glob, path);
            }
            if (place && !given.provided.contains(*place) &&
                !isAnotherFile(source.path, *place, given))
                candidates.push_back(
                    {&source, *place, deliverable.language, NameFit::Exact, false});
        }
    }
    return candidates;
}

Answer findTree(const Submission& submission, const Deliverable& deliverable,
                const TemplateFiles& given) {
    return TreeSearch(submission, deliverable, given).find();
}

}  // namespace assay
