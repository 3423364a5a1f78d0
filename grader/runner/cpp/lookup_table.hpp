// One map or set, compiled with optimisation; see build/lookup_tables.hpp.

template class ASSAY_TABLE;
