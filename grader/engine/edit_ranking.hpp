#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "engine/near_miss.hpp"

/// Which edits a search for a near miss tries first.
namespace assay {

using EditQueue = std::vector<edits::Edit>;

// Rarities of an edit; the lower, the sooner it is tried.
constexpr int commonSlip = 20;
constexpr int evidentSlip = 9;  // Code with one of these is seldom right.

/// How far a variant got: the checks that it passed, and how like the right one its wrong output
/// is.
using Headway = std::pair<int, int>;

/// An edit that did not make the answer right, and how far it got.
struct Lead {
    Headway headway;
    edits::Edit edit;
    bool passesChecks = false;  ///< and differs from the reference only on varied inputs
};

/// What the edits that were tried have shown, for the search for a second edit.
class Leads {
public:
    Headway unedited;

    void add(Lead lead) { all_.push_back(std::move(lead)); }
    void noteOutcome(const WrongAnswer& wrong, const CheckOutcome& outcome,
                     const edits::Edit& edit);

    bool empty() const { return all_.empty(); }
    bool hasStrongOne() const;
    /// The best first, and no two in one place.
    std::vector<Lead> best() const;
    /// To add to an edit's rarity, by whether it did good or harm alone.
    int hindsightOn(const edits::Edit& edit) const;

private:
    using Key = std::tuple<std::size_t, std::size_t, std::size_t, std::string, std::size_t>;

    static Key keyOf(const edits::Edit& edit);
    bool isStrong(const Lead& lead) const;

    std::vector<Lead> all_;
    std::map<Key, int> hindsight_;
};

/// What the search for a first edit leaves to the search for a second.
struct FirstEdit {
    const edits::Edit& edit;
    const Leads& leads;
};

bool isSameSlip(const edits::Edit& one, const edits::Edit& other);

using EditMaker = std::function<EditQueue(const std::string& text, const edits::Context& context)>;

/// The edits that `make` gives for each of the answer's files, the likeliest first. `earlier` made
/// the answer, in a search for a second edit; otherwise it is null.
EditQueue rankedEdits(const WrongAnswer& wrong, const FirstEdit* earlier, const EditMaker& make);

}  // namespace assay
