#pragma once

#include "course/download.hpp"

/// The ways in which one name is written by a roster, a download and a student.
namespace assay {

/// "Doe, Jane", "Jane Doe", "jane-doe" and Canvas's "doejane" share a spelling.
Strings spellingsOf(const std::string& name);
bool namesAgree(const std::string& given, const std::string& listed);
/// A team's name is typed once for each member, and not always alike.
std::string teamKeyOf(const std::string& name);

/// A run of whole words of a name, and what stands on either side.
struct NameSpan {
    std::string before, text, after;
};

std::vector<NameSpan> spansOf(const Sender& sender);

}  // namespace assay
