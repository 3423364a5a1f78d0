#pragma once

#include "toolchain/installation.hpp"
#include "util/text.hpp"
#include "web/messages.hpp"

namespace assay {

/// Assay's own scripts, or its styles, joined into one file.
inline WebReply bundleOf(const Strings& files) {
    WebReply reply{"", files.at(0).ends_with(".js") ? "text/javascript; charset=utf-8"
                                                    : "text/css; charset=utf-8"};
    for (const std::string& file : files)
        reply.body.append(readFile(installation::shared(file))).append("\n");
    return reply;
}

}  // namespace assay
