#pragma once

#define ASSAY_BIND_AS(function, spelling) \
    namespace student {                   \
    using ::function;                     \
    }                                     \
    static_assert(true)
#define ASSAY_BIND(function) ASSAY_BIND_AS(function, "")
