#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"
#include "util/rational.hpp"

namespace assay {

enum class Status { Passed, Partial, Failed, Skipped, Manual, Error };

inline Strings namesOf(Status /*tag*/) {
    return {"passed", "partial", "failed", "skipped", "manual", "error"};
}

enum class Visibility { Visible, Hidden, AfterDueDate, AfterPublished };

inline Strings namesOf(Visibility /*tag*/) {
    return {"visible", "hidden", "after_due_date", "after_published"};
}

/// What the student wrote about their algorithm.
struct Analysis {
    std::string statedBound;
    std::string description;

    void describe(auto& field) {
        field("stated_bound", statedBound);
        field("description", description);
    }
};

/// A mistake that the rubric lists under a manual criterion, and what it costs.
struct ListedDeduction {
    std::string id;
    std::string text;
    Rational points;  ///< taken off, so not negative

    void describe(auto& field) {
        field("id", id);
        field("text", text);
        field("points", points);
    }
};

struct CriterionResult {
    std::string id;
    std::string title;
    Status status = Status::Error;
    Rational score;
    Rational maxScore;
    bool extraCredit = false;
    Visibility visibility = Visibility::Visible;
    Failure failure;  ///< its message also explains a skip, an error or a measurement
    std::string hint;
    std::uint64_t steps = 0;
    int skippedCases = 0;  ///< cases that did not run, to stay within `step_surplus`
    std::optional<Growth> growth;
    std::optional<Growth> referenceGrowth;
    std::optional<Analysis> analysis;
    std::string markedFor;  ///< if the instructor gave the points: the hash of the files marked
    std::string cause;      ///< an earlier criterion, if this one was lost for the same reason

    bool isRequired() const { return !extraCredit && maxScore > 0; }
    bool lostPoints() const { return isRequired() && score < maxScore && status != Status::Manual; }
    /// Whether a criterion passed with cases skipped. One with no points counts too, as others may
    /// require it.
    bool restsOnSomeCases() const {
        return skippedCases > 0 && markedFor.empty() && (score > 0 || status == Status::Passed);
    }

    void describe(auto& field) {
        field("id", id);
        field("title", title);
        field("status", status);
        field("score", score);
        field("max_score", maxScore);
        field.ifSet("extra_credit", extraCredit);
        field("visibility", visibility);
        failure.describe(field);
        field.ifSet("hint", hint);
        field.ifSet("steps", steps);
        field.ifSet("skipped_cases", skippedCases);
        field("growth", growth);
        field("reference_growth", referenceGrowth);
        field("analysis", analysis);
        field.ifSet("marked_for", markedFor);
        field.ifSet("cause", cause);
    }
};

/// The one small edit, or the two, that make an answer fully right.
struct NearMiss {
    std::string file;
    int line = 0;
    std::string edit;  ///< in general words, the same for all who slipped alike; may be withheld
    std::string diff;  ///< lines that start with "-" or "+"; may be withheld
    Rational points;   ///< what it adds to the criteria's scores, as `addUp` works out
    Rational floor;    ///< what it brings `criteria` up to
    Rational earned;   ///< by those, before any was marked by hand
    Strings criteria;
    int skippedCases = 0;               ///< of the edited answer
    Rational share;                     ///< of what the edited answer earns, which makes `floor`
    std::vector<Location> otherPlaces;  ///< of the same slip, or of a second
    bool hasTwoSlips = false;

    void describe(auto& field) {
        field("file", file);
        field("line", line);
        field.ifSet("edit", edit);
        field.ifSet("diff", diff);
        field("points", points);
        field("floor", floor);
        field("earned", earned);
        field("criteria", criteria);
        field.ifSet("skipped_cases", skippedCases);
        field.ifSet("share", share);
        field.ifSet("other_places", otherPlaces);
        field.ifSet("two_slips", hasTwoSlips);
    }
};

struct ProblemResult {
    std::string id;
    std::string title;
    Rational score;
    Rational maxScore;
    Rational hiddenPoints;  ///< of criteria that a kit leaves out; not part of maxScore
    std::string file;
    std::size_t attempt = 0;  ///< from 1, where a student made several
    Language language{};
    std::string obstacle;
    std::vector<Diagnostic> diagnostics;
    std::vector<CriterionResult> criteria;
    std::optional<NearMiss> nearMiss;
    std::vector<Diagnostic> advice;
    std::vector<Diagnostic> comments;  ///< a marker's, on a line or on the whole answer
    Strings notes;
    Doubts flags;
    std::map<std::string, std::string> provenance;
    std::vector<SourceFile> sources;  ///< for pages; not stored

    bool hasError() const;
    /// Adds its criteria up, and what a near miss adds.
    void addUp();

    void describe(auto& field) {
        field("id", id);
        field("title", title);
        field("score", score);
        field("max_score", maxScore);
        field.ifSet("hidden_points", hiddenPoints);
        field.ifSet("file", file);
        field.ifSet("attempt", attempt);
        field("language", language);
        field.ifSet("obstacle", obstacle);
        field.ifSet("diagnostics", diagnostics);
        field("criteria", criteria);
        field("near_miss", nearMiss);
        field.ifSet("advice", advice);
        field.ifSet("comments", comments);
        field.ifSet("notes", notes);
        describeDoubts(field, "flags", flags);
        field.ifSet("provenance", provenance);
    }
};

/// Who a result belongs to, as far as the download and the roster say.
struct Identity {
    std::string key;  ///< unique in the class, and safe as a file name
    std::string name;
    std::string lmsId;
    std::string sisId;
    std::string login;
    std::string email;
    std::string section;

    void describe(auto& field) {
        field.ifSet("student", key);
        field.ifSet("name", name);
        field.ifSet("lms_id", lmsId);
        field.ifSet("sis_id", sisId);
        field.ifSet("login", login);
        field.ifSet("email", email);
        field.ifSet("section", section);
    }
};

/// A change to the total, or with no points a record of one made elsewhere, such as an extension.
struct Adjustment {
    std::string kind;  ///< "late", "extension", "adjustment", "criterion", "excused" or "comment"
    Rational points;
    std::string comment;

    void describe(auto& field) {
        field("kind", kind);
        field("points", points);
        field("comment", comment);
    }
};

enum class Standing { Graded, Missing, Excused, Error };

inline Strings namesOf(Standing /*tag*/) { return {"graded", "missing", "excused", "error"}; }

/// One student's marks. Every output is a rendering of this.
struct Result {
    static constexpr int currentFormat = 1;

    int format = currentFormat;
    std::string title;
    Identity student;
    std::string team;
    Standing standing = Standing::Graded;
    Rational score;
    Rational maxScore;
    Rational hiddenPoints;
    std::string submittedAt;
    std::vector<ProblemResult> problems;
    std::vector<Adjustment> adjustments;
    Strings notes;
    Doubts flags;
    Doubts withheld;    ///< why the mark is not ready to import
    Strings notGraded;  ///< files that were handed in, but are part of no answer
    std::map<std::string, std::string> provenance;

    bool hasError() const;
    /// The distinct reasons for which the grader failed.
    Strings errors() const;
    bool lostPoints() const;
    /// Adds criteria up into problems, and problems and adjustments into the score.
    void addUp();
    /// Why it is withheld, its own flags and its problems'.
    Doubts allFlags() const;

    void describe(auto& field) {
        field("format", format);
        field("title", title);
        student.describe(field);
        field.ifSet("team", team);
        field("status", standing);
        field("score", score);
        field("max_score", maxScore);
        field.ifSet("hidden_points", hiddenPoints);
        field.ifSet("submitted_at", submittedAt);
        field("problems", problems);
        field.ifSet("adjustments", adjustments);
        field.ifSet("notes", notes);
        describeDoubts(field, "flags", flags);
        describeDoubts(field, "withheld", withheld);
        field.ifSet("not_graded", notGraded);
        field.ifSet("provenance", provenance);
    }
};

std::string toJson(const Result& result);
std::optional<Result> resultFromJson(std::string_view text);

/// The whole-number power of n nearest to a measured growth.
int degreeOf(const Growth& growth);
/// Growth of this degree or more is taken for exponential.
constexpr int exponentialDegree = 6;
/// "n^2.0", or "steeper than n^5".
std::string growthText(const Growth& growth);

}  // namespace assay
