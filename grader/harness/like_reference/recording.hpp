#pragma once

#include <map>

#include "util/text.hpp"

/// Checks that compare a Java answer with the reference, by random sequences of operations. The
/// reference's runner makes and records them. A student's runner is sent one operation at a time,
/// and never what was expected of it. These structs are the messages of runner/java/assay/.
namespace assay::sequences {

struct Specification {
    Strings studentsFiles, providedFiles;  ///< without their folders
    Strings without, anyOrder;
    Strings documented;  ///< each a check's name, a space, and an exception that its Javadoc names
    Strings promises;    ///< each a check's name, a space, and what promises.hpp finds of it
    std::map<std::string, Strings> values;
};

struct Question {
    Specification specification;
    Strings checks;  ///< empty for all
    std::uint64_t seed = 0;
    std::int64_t cases = 0;
};

/// What is compared after a call.
enum class Effect { Nothing, Result, Sign, Arguments, Output, SameHash };

/// A method, constructor or field.
struct Member {
    std::string name;  ///< that of its check, which overloads share
    bool isChecked = false;
    Effect effect = Effect::Result;
    std::string signature;  ///< for a runner
};

/// What it takes to be fair to another right method.
struct Leeway {
    Strings alternatives;    ///< results that break a tie another way
    std::uint64_t size = 0;  ///< of the arguments, and of those that built the objects
};

/// An operation, and what the reference made of it.
struct Step {
    int member = 0;
    std::string operation;  ///< for a runner
    std::string statement;
    std::string result;
    std::string thrown;
    std::uint64_t steps = 0;
    bool isJudged = true;
    bool changes = false;  ///< later steps may depend on it
    int shows = -1;        ///< the member whose work on an object its result shows, if any
    Leeway leeway;
};

using Sequence = std::vector<Step>;

/// The same members and sequences, with all required that the reference does. See
/// StrictReading.java.
struct StrictReading {
    Strings signatures;
    std::vector<Sequence> sequences;  ///< empty where one would show nothing more
};

struct Recording {
    std::vector<Member> members;
    std::vector<Sequence> sequences;
    StrictReading strict;
    Strings unchecked;  ///< each a name, a colon, and the reason
    Strings remarks;    ///< each a check's name and what an instructor should know of it
    Strings questions;  ///< likewise, what they must settle in its comment
    Strings faults;     ///< of the rubric's settings
};

struct ShrinkOrder {
    Specification specification;
    Strings signatures;
    std::vector<std::pair<int, std::string>> operations;
    int first = 0;  ///< of the candidates
};

struct ShrinkReply {
    std::vector<Sequence> candidates;
    int next = 0;  ///< 0 after the last
};

/// Whether two results agree. Floating-point numbers need only be close.
bool isSameResult(std::string_view expected, std::string_view actual);
/// Whether two results have the same elements, in whatever order.
bool hasSameElements(const std::string& expected, const std::string& actual);
/// Whether the result's values are just those of the call, so that their order is all its work.
bool onlyRearranges(const Step& step);
/// Fit for a report.
std::string shownResult(const std::string& result);

/// A line for each statement.
std::string textOf(const Sequence& sequence);

}  // namespace assay::sequences
