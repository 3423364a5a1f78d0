#pragma once

#include "course/pages/template.hpp"
#include "model/result.hpp"

namespace assay {

/// The failure's own pictures. If its check drew none, the grids among the call's arguments.
std::vector<Picture> picturesOf(const Failure& failure);

/// For picture.html.
View pictureView(const Picture& picture);

/// For plot.html.
View plotView(const Growth& growth, const std::optional<Growth>& reference);

}  // namespace assay
