// One map or set, compiled with optimisation; see build/cpp/lookup_tables.hpp.

template class ASSAY_TABLE;
