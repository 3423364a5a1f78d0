#pragma once

#include "course/manifest.hpp"
#include "intake/archive.hpp"

/// Feedback in the forms that each LMS takes in bulk. All of it is made from the student's view of
/// a result, so none shows a hidden input.
namespace assay {

/// Files for the whole class, by name.
using ClassFiles = std::map<std::string, std::string>;

/// An entry of an LMS's feedback zip.
struct FeedbackEntry {
    Lms lms = Lms::None;
    PackedFile file;
};

/// What the class's files need of one student, beside the result.
struct Delivery {
    LmsRecord held;
    bool isStranger = false;  ///< there is a roster, and they are not on it
    bool isAnonymous = false;
    std::string summary;  ///< plain text; empty unless the mark is ready
    std::vector<FeedbackEntry> entries;
};

/// `view` is the result as its student may see it, and `page` that as HTML.
Delivery deliveryFor(const Student& student, const Result& result, const Result& view,
                     const std::string& page, const Manifest& manifest);

/// An LMS's comment, as HTML, with a summary in place of any earlier one. The rest is kept.
std::string commentWith(const std::string& comment, const std::string& summary);

/// The zips that apply, and mail-merge.csv.
ClassFiles renderFeedbackFiles(const std::vector<Result>& results,
                               const std::vector<Delivery>& deliveries, const Manifest& manifest,
                               Strings& notices);

}  // namespace assay
