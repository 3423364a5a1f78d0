#include "engine/examiner.hpp"

#include <set>

#include "assignment/command_files.hpp"
#include "harness/race_check.hpp"
#include "toolchain/bindings.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

std::string describeFault(const CheckOutcome& outcome, bool isInShell) {
    if (outcome.verdict == Verdict::Error) return outcome.failure.message;
    const Failure& failure = outcome.failure;
    std::string advice;
    if (isInShell) {
        advice = failure.output.empty() ? "" : "; it printed:\n" + failure.output;
    } else if (failure.kind == FailureKind::Exception && !failure.counterexample.empty()) {
        advice = "; if it should, use EXPECT_THROW, not try and catch";
    }
    const std::string input =
        failure.counterexample.empty() ? "" : " on " + shorten(failure.counterexample, 200);
    return format("the reference fails check {}{}: {}{}", outcome.name, input, failure.message,
                  advice);
}

bool hasError(const Evidence& evidence) {
    return findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Error) != nullptr;
}

bool wasRun(const CheckOutcome& outcome) { return outcome.skip == Skip::None; }

Strings checksOutOfTime(const Evidence& evidence) {
    Strings names;
    for (const CheckOutcome& outcome : evidence.checks) {
        if (outcome.skip == Skip::OutOfTime) names.push_back(outcome.name);
    }
    return names;
}

Evidence continued(Evidence earlier, const Evidence& later) {
    for (CheckOutcome& outcome : earlier.checks) {
        if (const CheckOutcome* again = findBy(later.checks, &CheckOutcome::name, outcome.name))
            outcome = *again;
    }
    for (const Doubt& flag : later.flags) addOnce(earlier.flags, flag);
    return earlier;
}

// Thrown to keep a faulty calibration out of the cache, so that the next run tries again.
struct FaultyCalibration {
    Evidence evidence;
};

fs::path preparedCalibration(const Problem& problem, Language language) {
    return fs::path(Assignment::preparedFolder) /
           format("{}.{}.json", problem.id, nameOf(language));
}

// An obstacle to one harness, such as a failed build, fails only that harness's checks. It becomes
// the whole problem's obstacle only if every harness has one.
void addEvidence(Evidence& all, Evidence part, const Strings& checks) {
    const bool isFirst = all.provenance.empty();
    if (isFirst || part.obstacle.empty()) all.obstacle = part.obstacle;
    for (const std::string& name : checks) {
        if (findBy(part.checks, &CheckOutcome::name, name) == nullptr)
            part.checks.push_back({name, Verdict::Failed, {.message = part.obstacle}});
    }
    append(all.checks, part.checks);
    for (const Diagnostic& diagnostic : part.diagnostics) addOnce(all.diagnostics, diagnostic);
    for (const std::string& note : part.notes) addOnce(all.notes, note);
    for (const Duplicate& duplicate : part.duplicates) addOnce(all.duplicates, duplicate);
    for (const Diagnostic& use : part.forbidden) addOnce(all.forbidden, use);
    for (const Doubt& flag : part.flags) addOnce(all.flags, flag);
    all.provenance.merge(part.provenance);
}

}  // namespace

Examiner::Examiner(const HarnessParts& parts, std::uint64_t seed)
    : assignment_(parts.assignment),
      machine_(parts.machine),
      toolkits_(parts.toolkits),
      seed_(seed),
      data_(parts.assignment, parts.machine.cache()) {
    for (const auto make : harnessMakers) harnesses_.push_back(make(parts));
}

std::vector<OfferedCheck> Examiner::checksOf(const Problem& problem) const {
    std::vector<OfferedCheck> names;
    for (const auto& harness : harnesses_) append(names, harness->checksOf(problem));
    return names;
}

std::vector<Examiner::CheckSet> Examiner::checkSetsOf(const Problem& problem) const {
    std::vector<CheckSet> checkSets;
    Strings left = problem.checks();
    for (const auto& harness : harnesses_) {
        if (left.empty()) break;
        std::set<std::string> offered;
        for (const OfferedCheck& check : harness->checksOf(problem)) offered.insert(check.name);
        std::map<Visibility, Strings> groups;
        std::erase_if(left, [&](const std::string& name) {
            if (!offered.contains(name)) return false;
            groups[harness->runsBesideAnswer() ? problem.visibilityOf(name) : Visibility::Visible]
                .push_back(name);
            return true;
        });
        for (const auto& [visibility, checks] : groups)
            checkSets.push_back({harness.get(), checks});
    }
    return checkSets;
}

Examiner::CheckSet Examiner::checkSetWith(const Problem& problem, const std::string& check) const {
    const std::vector<CheckSet> checkSets = checkSetsOf(problem);
    return *std::ranges::find_if(checkSets,
                                 [&](const CheckSet& one) { return has(one.checks, check); });
}

void Examiner::refuseUnseenLeaks(const Problem& problem) const {
    for (const Criterion& criterion : problem.criteria) {
        for (const std::string& check : criterion.noLeaks ? criterion.checks : Strings()) {
            if (!checkSetWith(problem, check).harness->runsInShell(problem)) continue;
            refuseLine(
                assignment_.rubric().path, criterion.checksPosition,
                format("'no_leaks' needs Assay's own build and runner, and a shell runs {}; "
                       "write a command that runs valgrind --error-exitcode=1 --leak-check=full",
                       check));
        }
    }
}

std::string Examiner::hashFor(const Problem& problem) const {
    Strings hashes;
    for (const auto& [harness, checks] : checkSetsOf(problem))
        hashes.push_back(harness->hashFor(problem, checks));
    if (const std::string data = data_.hashFor(problem); !data.empty()) hashes.push_back(data);
    return hashes.size() == 1 ? hashes[0] : Hasher().add(hashes).hex();
}

void Examiner::prepare(const Problem& problem) {
    try {
        if (problem.hasCommands()) return;
        const Answer nothing{problem.deliverables[0].language};
        const auto binding =
            readIfPresent(assignment_.root() / Assignment::bindingOf(problem, nothing.language));
        if (bindsClasses(binding.value_or(""))) return;
        toolkits_.of(nothing.language)
            .prepare(problem, projectFor(problem, nothing, Swap::None, {harnesses_[0].get(), {}}));
    } catch (const std::exception&) {
        // The same error comes up again, and is reported, when an answer is examined.
    }
}

Project Examiner::projectFor(const Problem& problem, const Answer& answer, Swap swap,
                             const CheckSet& checkSet) {
    Harness& harness = *checkSet.harness;
    Project project = assignment_.projectOf(problem, answer, swap);
    const std::string key =
        format("{} {} {}", problem.id, nameOf(answer.language), static_cast<const void*>(&harness));
    append(project.files,
           harnessFiles_.get(key, [&] { return harness.filesFor(problem, answer.language); }));
    project.runsInShell = harness.runsInShell(problem);
    harness.adapt(problem, checkSet.checks, project);
    return project;
}

fs::path Examiner::dataFor(const Problem& problem, const Answer& answer, const CheckSet& checkSet) {
    return data_.of(problem, answer,
                    checkSet.harness->runsBesideAnswer() ? problem.visibilityOf(checkSet.checks[0])
                                                         : Visibility::Visible);
}

CheckerJob Examiner::jobFor(const Problem& problem, const Answer& answer,
                            const CheckSet& checkSet) {
    CheckerJob job;
    job.checks = checkSet.checks;
    job.seed = seed_;
    job.limits = machine_.limits();
    job.data = dataFor(problem, answer, checkSet);
    return job;
}

Strings Examiner::keyFor(const Problem& problem, const Project& project, const CheckSet& checkSet,
                         const CheckerJob& job) {
    const auto shared = [&] {
        Hasher hasher;
        hasher.add({machine_.identity(), problem.id, std::to_string(seed_),
                    checkSet.harness->identityFor(problem, checkSet.checks),
                    toolkits_.of(project).prepare(problem, project)});
        for (const auto& [language, standard] : problem.compile.standards) hasher.add(standard);
        return hasher.add(problem.compile.flags)
            .add(problem.forbidden.headers)
            .add(problem.forbidden.functions)
            .add(problem.deliverableIn(project.language)->files)
            .add(checkSet.checks)
            .hex();
    };
    Strings key = {
        checkSetKeys_.get(join({problem.id, nameOf(project.language), checkSet.checks[0]}, " "),
                          shared),
        fs::path(job.data).parent_path().filename(),
        project.framework ? project.framework->hash : ""};
    for (const ProjectFile& file : project.files) {
        append(key, {file.path, file.text,
                     format("{} {} {}", static_cast<int>(file.owner), static_cast<int>(file.use),
                            file.isSecret)});
    }
    return key;
}

fs::path Examiner::calibrationFile(const Problem& problem, Language language) {
    return calibrations_.get(problem.id + " " + nameOf(language),
                             [&] { return calibrate(problem, language, Purpose::Grading); });
}

std::vector<CheckOutcome> Examiner::referenceOutcomes(const Problem& problem) {
    std::vector<CheckOutcome> outcomes =
        calibrationOf({.calibration = calibrationFile(problem, problem.deliverables[0].language)});
    // A calibration may also hold runs that only the search for a near miss uses.
    const Strings checks = problem.checks();
    std::erase_if(outcomes, [&](const CheckOutcome& one) { return !has(checks, one.name); });
    return outcomes;
}

fs::path Examiner::calibrate(const Problem& problem, Language language, Purpose purpose) {
    fs::path prepared = assignment_.root() / preparedCalibration(problem, language);
    if (fs::exists(prepared)) return prepared;
    const Deliverable& first = problem.deliverables[0];
    const Answer reference = assignment_.ownAnswer(Assignment::referenceFolder, problem, language);
    if (reference.files.empty() && language != first.language)
        return calibrationFile(problem, first.language);
    if (reference.files.empty() && problem.program && !assignment_.isPrepared() &&
        !fs::exists(assignment_.root() / Assignment::bindingOf(problem, language))) {
        // Stored cases need no reference. An empty calibration gives every run the same budget.
        return machine_.cache().obtain("calibration", {}, [](const fs::path& folder) {
            writeFile(folder / "calibration.json", json::write(Evidence()));
        }) / "calibration.json";
    }
    if (reference.files.empty()) {
        if (assignment_.isPrepared()) {
            throw GraderError(format("this kit was not made for {}; ask for the right one",
                                     rowOf(language).title));
        }
        const fs::path home = assignment_.homeOf(Assignment::referenceFolder, language);
        throw InputError(
            format("{} is missing; write it, or correct the id or file of {} in the rubric",
                   (assignment_.root() / home / first.files[0]).string(), problem.id));
    }
    const std::vector<CheckSet> checkSets = checkSetsOf(problem);
    const auto projectOf = [&](const CheckSet& checkSet) {
        return projectFor(problem, reference, Swap::None, checkSet);
    };
    Strings key = {purpose == Purpose::Packing ? "small cases" : ""};
    for (const CheckSet& checkSet : checkSets)
        append(key, keyFor(problem, projectOf(checkSet), checkSet,
                           jobFor(problem, reference, checkSet)));
    const auto make = [&](const fs::path& folder) {
        Evidence all;
        for (const CheckSet& checkSet : checkSets) {
            CheckerJob job = jobFor(problem, reference, checkSet);
            job.subject = Subject::Reference;
            job.recordsSmallCases = purpose == Purpose::Packing;
            const Evidence part =
                runWithRaceCheck(*checkSet.harness, problem, projectOf(checkSet), job);
            if (!part.obstacle.empty() || !part.diagnostics.empty()) {
                const std::string cause =
                    part.diagnostics.empty() ? "" : ": " + part.diagnostics[0].message;
                throw GraderError(
                    "in the reference, " +
                    (part.obstacle.empty() ? "something does not build" : part.obstacle) + cause);
            }
            for (CheckOutcome outcome : part.checks) {
                if (outcome.verdict != Verdict::Passed) {
                    outcome.failure.message =
                        describeFault(outcome, checkSet.harness->runsInShell(problem));
                    outcome.verdict = Verdict::Error;
                }
                all.checks.push_back(std::move(outcome));
            }
        }
        if (hasError(all)) throw FaultyCalibration{all};
        writeFile(folder / "calibration.json", json::write(all));
    };
    try {
        return machine_.cache().obtain("calibration", key, make) / "calibration.json";
    } catch (const FaultyCalibration& faulty) {
        const std::string text = json::write(faulty.evidence);
        return machine_.cache().obtain("faulty", {text}, [&](const fs::path& folder) {
            writeFile(folder / "calibration.json", text);
        }) / "calibration.json";
    }
}

Evidence Examiner::knownSoFar(const Strings& key, const Strings& checks) const {
    if (drafting_ && drafting_->first == key) return drafting_->second;
    if (incomplete_.contains(key)) return incomplete_.at(key);
    Evidence nothing;
    for (const std::string& name : checks)
        nothing.checks.push_back(skippedCheck(name, Skip::OutOfTime));
    return nothing;
}

Evidence Examiner::examineCheckSet(const Problem& problem, const Answer& answer, Swap swap,
                                   Purpose purpose, const CheckSet& checkSet) {
    const fs::path calibration = calibrationFile(problem, answer.language);
    const Project project = projectFor(problem, answer, swap, checkSet);
    CheckerJob job = jobFor(problem, answer, checkSet);
    job.calibration = calibration;
    job.recordCalls = purpose == Purpose::Debugging;
    Strings key = keyFor(problem, project, checkSet, job);
    append(key, {calibration.parent_path().filename(), identityOf(calibration),
                 job.recordCalls ? "calls" : ""});
    const auto cached = [&]() -> std::optional<Evidence> {
        const auto note = machine_.cache().readNote("note", key);
        return note ? json::read<Evidence>(*note) : std::nullopt;
    };
    if (auto known = cached()) return std::move(*known);
    if (drafting_) return knownSoFar(key, checkSet.checks);
    // Another problem may require this one, and be asking for the same at this moment.
    const FileLock examining = machine_.cache().lock("note", key);
    if (auto known = cached()) return std::move(*known);
    const auto earlier = incomplete_.find(key);
    if (turn_) job.deadline = turn_->deadline;
    if (earlier != incomplete_.end()) {
        job.checks = checksOutOfTime(earlier->second);
        if (job.checks.empty() || !turn_ || turn_->problem != problem.id) return earlier->second;
    }
    const auto whole = [&](Evidence evidence) {
        if (earlier != incomplete_.end()) evidence = continued(earlier->second, evidence);
        evidence.provenance = {{"compiler", toolkits_.of(project).version()},
                               {"checks", hashFor(problem)}};
        return evidence;
    };
    if (turn_ && turn_->draft) {
        job.reportEarned = [&, draft = turn_->draft](Evidence earned) {
            drafting_ = {key, whole(std::move(earned))};
            try {
                draft(problem);
            } catch (...) {
                drafting_.reset();
                throw;
            }
            drafting_.reset();
        };
    }
    Evidence evidence = whole(runWithRaceCheck(*checkSet.harness, problem, project, job));
    if (turn_) incomplete_.erase(key);
    if (!std::ranges::all_of(evidence.checks, wasRun)) return incomplete_[key] = evidence;
    if (!hasError(evidence)) machine_.cache().writeNote("note", key, json::write(evidence));
    return evidence;
}

Evidence Examiner::examine(const Problem& problem, const Answer& answer, Swap swap,
                           Purpose purpose) {
    Evidence evidence;
    try {
        for (const CheckSet& checkSet : checkSetsOf(problem)) {
            Evidence part = examineCheckSet(problem, answer, swap, purpose, checkSet);
            for (CheckOutcome& outcome : part.checks)
                outcome.isNamed = checkSet.harness->namesItsChecks();
            addEvidence(evidence, std::move(part), checkSet.checks);
        }
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        evidence = {};
        evidence.error = error.what();
    }
    return evidence;
}

void Examiner::pack(const Problem& problem, Language language, const fs::path& target) {
    const std::vector<CheckSet> checkSets = checkSetsOf(problem);
    if (checkSets.empty()) return;
    for (const CheckSet& checkSet : checkSets) {
        const Project project = projectFor(problem, {language}, Swap::None, checkSet);
        checkSet.harness->pack(problem, project, target);
        if (!project.runsInShell) continue;
        for (const auto& [path, file] : givenFilesOf(assignment_, problem, language))
            copyFile(assignment_.root() / file, target / file);
    }
    auto evidence = json::read<Evidence>(readFile(calibrationFile(problem, language))).value();
    if (!std::ranges::all_of(evidence.checks, &RecordedAnswers::empty, &CheckOutcome::answers))
        evidence =
            json::read<Evidence>(readFile(calibrate(problem, language, Purpose::Packing))).value();
    if (const auto* faulty = findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Error))
        throw GraderError(faulty->failure.message + "; see `assay verify`");
    writeFile(target / preparedCalibration(problem, language), json::write(evidence));
}

Strings Examiner::buildForDebugging(const Problem& problem, const Answer& answer,
                                    const std::string& check,
                                    const std::vector<RecordedCall>& calls,
                                    const fs::path& folder) {
    const CheckSet checkSet = checkSetWith(problem, check);
    if (const fs::path data = dataFor(problem, answer, checkSet); !data.empty())
        copyFolder(data, folder);
    const Project project = projectFor(problem, answer, Swap::None, checkSet);
    return toolkits_.of(project).buildForDebugging(problem, project, calls, folder);
}

}  // namespace assay
