#pragma once

#include <sys/random.h>

#include <string>

#include "util/error.hpp"
#include "util/hash.hpp"

namespace assay {

/// This many bytes from the kernel's generator, in hex.
inline std::string randomId(std::size_t bytes) {
    std::string random(bytes, '\0');
    if (::getrandom(random.data(), bytes, 0) != static_cast<ssize_t>(bytes))
        throwSystemError("get random bytes");
    return toHex(random);
}

}  // namespace assay
