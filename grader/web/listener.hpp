#pragma once

#include <string>

#include "util/descriptor.hpp"

namespace assay {

/// A socket that listens there. An address that is unknown or taken is an InputError.
Descriptor listenOn(const std::string& host, int port);
int portOf(const Descriptor& socket);

}  // namespace assay
