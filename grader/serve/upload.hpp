#pragma once

#include "rubric/rubric.hpp"
#include "serve/class_book.hpp"
#include "web/messages.hpp"

namespace assay {

/// Why an upload was not kept, in words for the student.
class RefusedUpload : public std::runtime_error {
public:
    RefusedUpload(int httpStatus, const std::string& reason)
        : std::runtime_error(reason), status(httpStatus) {}

    int status;
};

/// Makes an attempt of a request's files, which must lie in a scratch folder of the inbox. It is on
/// disk when this returns. Empty if the files are just those of the last attempt.
std::optional<Receipt> keepUpload(const WebRequest& request, const StudentEntry& sender,
                                  const Rubric& rubric, const ServeOptions& options);

}  // namespace assay
